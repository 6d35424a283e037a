#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tournaments/statistics/pair_scores.hpp"

namespace zeno::tournaments {

/// Two games of two engines, one with each colour.
struct PairResult {
    std::uint64_t opening = 0;
    int first = 0;
    int second = 0;
    int half_points = 0;  ///< Of the first.
};

struct RatingAnchor {
    int engine = 0;
    double elo = 0;
};

struct JointRating {
    /// After a perfect score one end is infinite, and the value is that of half a point less.
    EloEstimate estimate;
    /// The lowest index among the engines that games link it to. Only those share its scale.
    int group = 0;
};

/// The fit takes time in the cube of the number of engines.
constexpr int max_rated_engines = 500;

/// The logistic ratings under which each engine's expected score is the one that it has. They and
/// their intervals are measured from the anchor, and in a group without one from the group's mean.
/// Throws std::invalid_argument for too many engines.
[[nodiscard]] std::vector<JointRating> fit_ratings(std::vector<PairResult> pairs, int engines,
                                                   std::optional<RatingAnchor> anchor = {});

}  // namespace zeno::tournaments
