#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "tournaments/statistics/pair_scores.hpp"

namespace zeno::tournaments {

enum class SprtVerdict : std::uint8_t { undecided, passed, failed };

[[nodiscard]] constexpr const char* verdict_name(SprtVerdict verdict) {
    return std::array{"undecided", "passed", "failed"}.at(static_cast<std::size_t>(verdict));
}

/// A sequential test of "the difference is `elo1`" against "it is `elo0`", in logistic Elo. It is
/// Wald's test with the unknown spread of the openings set to its likeliest value on each side.
struct Sprt {
    double elo0 = 0;
    double elo1 = 20;
    double alpha = 0.05;  ///< The chance of passing at `elo0`.
    double beta = 0.05;   ///< The chance of failing at `elo1`.

    [[nodiscard]] double log_likelihood_ratio(const PairScores& pairs) const;
    [[nodiscard]] double lower_bound() const;
    [[nodiscard]] double upper_bound() const;

    friend bool operator==(const Sprt&, const Sprt&) = default;
};

/// A test under way. Once it is over, further pairs change nothing.
class SequentialTest {
public:
    /// By then the openings' mean scores have settled, and further games add next to nothing.
    static constexpr std::uint64_t max_pairs_per_opening = 8;

    /// `listed_openings` is 0 if they are made as the games go. A test that sees only a part of
    /// the games, as in a shard, is not `whole` and never ends.
    SequentialTest(const Sprt& sprt, std::uint64_t listed_openings, bool is_whole = true)
        : sprt_(sprt), listed_openings_(listed_openings), is_whole_(is_whole) {}

    /// `forfeits` of the pair's games were won by a fault of the opponent. The test passes only if
    /// it would with those games lost, and fails only if it does with them won.
    void add(std::uint64_t opening, int half_points, int forfeits = 0);

    [[nodiscard]] bool is_over() const {
        return verdict_ != SprtVerdict::undecided || !undecided_because_.empty();
    }
    [[nodiscard]] SprtVerdict verdict() const { return verdict_; }
    [[nodiscard]] std::uint64_t pairs() const { return as_played_.pairs(); }
    [[nodiscard]] double log_likelihood_ratio() const { return ratio_; }
    /// Empty unless it has ended without a verdict.
    [[nodiscard]] const std::string& undecided_because() const { return undecided_because_; }
    /// A sentence or two for the summary.
    [[nodiscard]] std::string text() const;

private:
    Sprt sprt_;
    std::uint64_t listed_openings_;
    bool is_whole_;
    PairScores as_played_;
    PairScores forfeits_lost_;
    int forfeits_ = 0;
    double ratio_ = 0;
    double ratio_with_forfeits_lost_ = 0;
    SprtVerdict verdict_ = SprtVerdict::undecided;
    std::string undecided_because_;
};

}  // namespace zeno::tournaments
