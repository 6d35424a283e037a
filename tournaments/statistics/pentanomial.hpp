#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace zeno::tournaments {

/// How many pairs of games gave a player 0, 1/2, 1, 3/2 and 2 points. The two games of a pair
/// share an opening, so its bias cancels, and they are not independent as single games would be.
struct Pentanomial {
    std::array<std::uint64_t, 5> counts{};

    /// `half_points` is from 0 to 4: two for each win and one for each draw.
    void add(int half_points) { ++counts.at(half_points); }
    [[nodiscard]] std::uint64_t pairs() const;
    /// The share of the points; a half if there is no pair.
    [[nodiscard]] double score() const;
    /// The log-likelihood of the counts under the likeliest distribution whose mean score is
    /// `expected`, which lies strictly between 0 and 1. It is 0 at the observed score.
    [[nodiscard]] double log_likelihood(double expected) const;
};

/// Logistic Elo. Scores of 0 and 1 are infinitely far away.
[[nodiscard]] double elo_of_score(double score);
[[nodiscard]] double score_of_elo(double elo);

/// A difference in Elo and its 95% interval. After nothing but wins, or nothing but losses, the
/// value and one end are infinite.
struct EloEstimate {
    double elo = 0;
    double low = 0;
    double high = 0;
};

/// The interval is a likelihood-ratio one, so it keeps a width when all pairs end alike.
[[nodiscard]] EloEstimate estimate_elo(const Pentanomial& pairs);
/// Such as "+35 [+12, +58]", or "above +310" where there is only a bound.
[[nodiscard]] std::string elo_text(const EloEstimate& estimate);

}  // namespace zeno::tournaments
