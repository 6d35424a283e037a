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

/// The builder's constants, tuned by games. Efforts and factors are logarithms, with 256 for a
/// doubling, and powers are in 256ths.
struct Tuning {
    // Sharing effort.
    int rank_cost = 244;    ///< Each rank gets less than the one before by this factor.
    int gap_scale = 100;    ///< The share also shrinks by 1 + gap / gap_scale,
    int gap_power = 898;    ///< to this power.
    int grant_power = 211;  ///< A move gets its effort to this power at one time.

    // The effort at which a position rates one more move.
    int open_base = -284;     ///< For the second move.
    int open_power = 503;     ///< It grows with the number of open moves to this power,
    int open_policy = 118;    ///< by this factor for each logit of policy below the best,
    int open_lead = 166;      ///< and by this for each logit that the opponent has conceded.
    int open_surprise = 462;  ///< It falls by this for each logit that the moves disappoint,
    int open_root = 263;      ///< and by this at the root.

    // Backing up: a position's rating is a weighted mean of its moves' and of its static one.
    int mean_power = 259;      ///< A move weighs its effort to this power,
    int mean_gap = 1302;       ///< less this factor for each logit below the best.
    int static_weight = 1027;  ///< The static rating weighs more than a leaf by this factor.

    // Nodes for the search by threats.
    int probe_from = 1662;      ///< The effort at which a position is first probed.
    int probe_cost = -66;       ///< That probe is smaller than the effort by this factor,
    int probe_power = 170;      ///< and later ones grow with the effort to this power.
    int probe_rating = 300;     ///< All grow by this factor for each logit of rating.
    int probe_root_cost = 300;  ///< At the root, every probe is smaller by this factor.
    int probe_lost = 8;         ///< With so many lost moves for each open one, a new move
    int probe_lost_nodes = 42;  ///< is probed at once, with so many nodes.

    // Estimates of work in the search by threats.
    int threat_first = -150;  ///< For an untried move,
    int threat_rating = 250;  ///< less this factor for each logit of the attacker's rating.
    int threat_closed = 540;  ///< The toll on a closed three, against that on other threats.
    int threat_policy = 163;  ///< It grows by this for each logit of policy below the best,
    int threat_idle = 850;    ///< and by this away from the lines of the last two attacks.
    int threat_stay = 152;    ///< In 256ths: how far an attack may pass the runner-up.

    // Playing.
    int trust_cost = 575;  ///< A move with this factor less effort than another is not trusted.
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
