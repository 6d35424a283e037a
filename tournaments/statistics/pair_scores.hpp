#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>

namespace zeno::tournaments {

/// A player's results against one opponent. The unit of evidence is the opening, with its mean
/// score: the two games of a pair share its bias, and further pairs from it may be the same games.
class PairScores {
public:
    /// `half_points` is from 0 to 4: two for each win and one for each draw.
    void add(std::uint64_t opening, int half_points);

    /// How many pairs gave 0, 1/2, 1, 3/2 and 2 points.
    [[nodiscard]] const std::array<std::uint64_t, 5>& counts() const { return counts_; }
    [[nodiscard]] std::uint64_t pairs() const;
    [[nodiscard]] std::uint64_t openings() const { return sums_.size(); }
    /// The mean of the openings' scores; a half if there is none.
    [[nodiscard]] double score() const;
    /// The log-likelihood of the openings' scores under the likeliest distribution whose mean is
    /// `expected`, which lies strictly between 0 and 1. It is 0 at the observed score.
    [[nodiscard]] double log_likelihood(double expected) const;

private:
    struct Sum {
        std::uint32_t half_points = 0;
        std::uint32_t pairs = 0;

        [[nodiscard]] double score() const { return half_points / (4.0 * pairs); }
        bool operator<(const Sum& other) const {
            return std::tie(half_points, pairs) < std::tie(other.half_points, other.pairs);
        }
    };

    std::array<std::uint64_t, 5> counts_{};
    std::unordered_map<std::uint64_t, Sum> sums_;
    std::map<Sum, std::uint64_t> openings_by_sum_;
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

    [[nodiscard]] bool is_unknown() const { return std::isinf(low) && std::isinf(high); }
};

/// The interval is a likelihood-ratio one, so it keeps a width when all pairs end alike.
[[nodiscard]] EloEstimate estimate_elo(const PairScores& pairs);
/// Such as "+35 [+12, +58]", or "above +310" where there is only a bound.
[[nodiscard]] std::string elo_text(const EloEstimate& estimate);
/// The estimate's text, and the number of openings if there are fewer of them than pairs.
[[nodiscard]] std::string elo_text(const PairScores& pairs);

}  // namespace zeno::tournaments
