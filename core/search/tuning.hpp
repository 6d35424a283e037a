#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/proof/prover_tuning.hpp"

namespace zeno {

/// How a position shares its effort among its moves.
enum class Allocation : std::uint8_t {
    tapered,  ///< By rank, by each move's rating gap to the best, and by its policy.
    halving,  ///< By rank alone: 1/2, 1/4, 1/8 and so on.
    squared,  ///< By the square of each move's chance to win.
};

/// The constants that are tuned by games: the builder's, and the prover's. Efforts and factors are
/// logarithms, with 256 for a doubling, and powers are in 256ths.
struct Tuning : ProverTuning {
    // Sharing effort.
    int rank_cost = 62;         ///< Each rank gets less than the one before by this factor.
    int rank_rating = 118;      ///< That factor grows by this for each logit of the best rating,
    int rank_lead = 243;        ///< by this for each logit that the opponent has conceded,
    int rank_threatened = 153;  ///< and by this against a three or a four-three.
    int rank_uncertain = 134;   ///< It falls with the best move's uncertainty to this power.
    int share_uncertain = 259;  ///< A share grows with the move's uncertainty to this power.
    int share_policy = 304;     ///< It shrinks by this for each logit of policy it lacks,
    int gap_scale = 90;         ///< and by 1 + gap / gap_scale,
    int gap_power = 498;        ///< to this power.
    int gap_effort = 60;        ///< A gap counts more with the move's effort to this power,
    int gap_uncertain = 108;    ///< and less with its uncertainty to this.
    int grant_power = 197;      ///< A move gets its effort to this power at one time.

    // The effort at which a position rates one more move.
    int open_base = -300;       ///< For the second move.
    int open_power = 783;       ///< It grows with the number of open moves to this power,
    int open_policy = 180;      ///< by this factor for each logit of policy below the best
    int open_late = 59;         ///< (and that factor by this each time the open moves double),
    int open_uncertain = 653;   ///< with the position's uncertainty to this power,
    int open_threatened = 212;  ///< by this against a three or a four-three,
    int open_lead = 167;        ///< and by this for each logit that the opponent has conceded.
    int open_surprise = 1003;   ///< It falls by this for each logit that the moves disappoint,
    int open_root = 353;        ///< and by this at the root.

    // What changes with each doubling of a position's effort, from 64 to 16,384.
    int mature_gap = 15;    ///< gap_power grows by this,
    int mature_policy = 9;  ///< share_policy falls by this,
    int mature_open = 35;   ///< and so does the effort for one more move.

    // The tail, which gives every move a look in a long search.
    int tail_from = 3072;    ///< The effort at which a position gets one.
    int tail_cost = 2000;    ///< A share is then at least 1 / rank, less this factor,
    int tail_forcing = 450;  ///< and more by this for a four or an open three.
    int tail_open = 1700;    ///< So much effort for each open move rates one more.
    int tail_refute = 512;   ///< After the move to be played, the tail is thicker by this factor.

    // The points that a leaf's side to move loses, so that sharp moves get a second look.
    int leaf_threatened = 55;  ///< Against a three or a four-three,
    int leaf_rating = 17;      ///< and there this for each logit of its rating.
    int leaf_attack = 16;      ///< Otherwise, for each side that has a double three or a chain.

    // Backing up: a position's rating is a weighted mean of its moves' and of its static one.
    int mean_power = 182;         ///< A move weighs its effort to this power,
    int mean_gap = 690;           ///< less this factor for each logit below the best,
    int mean_uncertain = 90;      ///< and that falls with the best one's uncertainty to this power.
    int static_weight = 130;      ///< The static rating weighs more than a leaf by this factor,
    int static_uncertain = 214;   ///< more with its uncertainty to this power,
    int static_threatened = 800;  ///< and less by this against a three or a four-three.
    int static_bonus = 38;        ///< Against neither, it counts as so many points higher.
    int mean_refuted = 28;        ///< The points lost when the policy's first move is refuted.

    // What a search learns about its policy.
    int history_rate = 70;  ///< In 512ths of a logit: the shift for a wholly unexpected best move.
    int history_decay = 4;  ///< In 256ths: how much of a move's shift fades at each update.

    // Nodes for the search by threats.
    int probe_from = 1705;           ///< The effort at which a position is first probed,
    int probe_uncertain = 334;       ///< times its uncertainty to this power.
    int probe_cost = -300;           ///< That probe is smaller than the effort by this factor,
    int probe_power = 230;           ///< and later ones grow with the effort to this power.
    int probe_rating = 0;            ///< All grow by this factor for each logit of rating.
    int probe_root_cost = -509;      ///< At the root, every probe is smaller by this factor.
    int probe_lost = 6;              ///< With so many lost moves for each open one, a new move
    int probe_lost_nodes = 1000;     ///< is probed at once, with so many nodes.
    int probe_sure = 2053;           ///< So is a new position with this rating,
    int probe_sure_uncertain = 546;  ///< less this for each doubling of its uncertainty,
    int probe_sure_nodes = 250;      ///< with so many.
    int probe_work = -1152;          ///< A probe gives up at this work,
    int probe_work_power = 435;      ///< times its nodes to this power.

    // Nodes for the complete search by fours.
    int fours_from = 2300;        ///< The effort at which a position below the root gets one.
    int fours_cost = 512;         ///< It is smaller than the effort by this factor,
    int fours_root_cost = -1024;  ///< and at the root by this.

    // Factors on a move's time under a game clock.
    int clock_base = 0;         ///< For every move.
    int clock_stones = 178;     ///< More by this for each 30 stones, up to 60,
    int clock_uneven = 225;     ///< by this for each logit of unevenness, up to two,
    int clock_uncertain = 256;  ///< with the best move's uncertainty to this power,
    int clock_fall = 810;       ///< and by this for each logit that the rating has fallen.
    int clock_share = 470;      ///< Less by this if the best move has all the effort, not half,
    int clock_gap = 246;        ///< by this if it leads the second by a logit,
    int clock_inherited = 278;  ///< by this if half the effort is from earlier searches,
    int clock_dead = 290;       ///< and by this in a level position on a crowded board.

    // Playing.
    int trust_cost = 1031;  ///< A move with this factor less effort than another is not trusted.
    int trust_points = 22;  ///< Twice the effort counts for so many points.
};

/// One constant as a tuner sees it.
struct Tunable {
    std::string_view name;
    int Tuning::*value;
    int min;
    int max;
    int step;  ///< A change just large enough to show in games.
    std::string_view
        meaning;  ///< For `pbrain-zeno constants`. "It" is the subject of the row above.
};

[[nodiscard]] std::span<const Tunable> tunables();

}  // namespace zeno
