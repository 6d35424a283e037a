#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace zeno {

/// How a position shares its effort among its moves.
enum class Allocation : std::uint8_t {
    tapered,  ///< By rank, cut further by each move's rating gap to the best.
    halving,  ///< By rank alone: 1/2, 1/4, 1/8 and so on.
    squared,  ///< By the square of each move's chance to win.
};

/// The builder's constants. Factors are logarithms, with 256 for a doubling; exponents are in
/// 256ths too. A move's doubt is 1 as a leaf and shrinks with its effort.
struct Tuning {
    // Ranking: moves stand by rating, plus these points times their doubt.
    int optimism = 120;
    int policy_points = 25;  ///< Taken off for each logit of policy below the best.
    int doubt_decay = 90;    ///< Doubt is effort to the minus this.

    // Sharing effort.
    int rank_cost = 256;  ///< Each rank gets less than the one before by this factor.
    int gap_scale = 100;  ///< The share also shrinks by (1 + gap / gap_scale) ...
    int gap_power = 400;  ///< ... to this power.

    // Opening one more move, which happens when the position's effort reaches a threshold.
    int open_base = 0;        ///< The threshold for the second move.
    int open_power = 380;     ///< It grows with the number of open moves to this power,
    int open_policy = 130;    ///< and by this factor for each logit of policy below the best.
    int open_surprise = 200;  ///< It falls by this for each logit that the moves disappoint.
    int open_root = 512;      ///< It is lower by this at the root.

    // Backing up: a position's rating is a weighted mean of its moves' and of its static one.
    int mean_power = 200;   ///< A move weighs its effort to this power,
    int mean_gap = 600;     ///< less this factor for each logit below the best.
    int static_cost = 256;  ///< The static rating weighs less than a leaf by this factor.

    // Sending a budget down.
    int grant_power = 190;  ///< A move gets its effort to this power at one time.

    // Playing.
    int trust_cost = 400;  ///< A move with this factor less effort than another is not trusted.
};

/// One constant as a tuner sees it.
struct Tunable {
    std::string_view name;
    int Tuning::*value;
    int min;
    int max;
    int step;  ///< A change just large enough to show in games.
};

[[nodiscard]] std::span<const Tunable> tunables();

}  // namespace zeno
