#include "core/search/threat_guide.hpp"

#include <algorithm>
#include <bit>

#include "core/proof/attacks.hpp"
#include "core/rating/fixed_log.hpp"
#include "core/search/report.hpp"

namespace zeno {
namespace {

/// The unit of tolls and first estimates.
constexpr int unit_work = 4;

int work_for(int log) {
    return static_cast<int>(fixed_exp(std::clamp(fixed_log(unit_work) + log, 0, 11 * doubling)));
}

}  // namespace

ThreatGuide::ThreatGuide(Board& board, const Tuning& tuning)
    : board_(board), tuning_(tuning), records_(index(board.area(), Side::black)) {}

int ThreatGuide::attack_work(int rating) const {
    return work_for(tuning_.threat_first - rating * tuning_.threat_rating / points_per_logit);
}

int ThreatGuide::defence_work(Cell move, int rating, std::span<const Cell> plan) const {
    const Side attacker = opponent(board_.side_to_move());
    const bool has_held = !plan.empty() && records_[index(plan.back(), attacker)].defence == move;
    return work_for(tuning_.defence_first - rating * tuning_.defence_rating / points_per_logit +
                    (has_held ? tuning_.defence_held : 0));
}

int ThreatGuide::toll(Cell move, int policy_gap, std::span<const Cell> plan) const {
    const Record& record = records_[index(move, board_.side_to_move())];
    const int record_cost = (fixed_log(record.tries) * tuning_.threat_tries -
                             fixed_log(record.wins) * tuning_.threat_wins) /
                            doubling;
    return work_for(tuning_.threat_toll + policy_gap * tuning_.threat_policy / policy_per_logit +
                    shape_cost(move) + plan_cost(move, plan) + record_cost);
}

void ThreatGuide::note_hold(Cell defence, std::span<const Cell> plan) {
    if (!plan.empty()) {
        records_[index(plan.back(), opponent(board_.side_to_move()))].defence = defence;
    }
}

int ThreatGuide::shape_cost(Cell move) const {
    const Side attacker = board_.side_to_move();
    const Cross cross = board_.cross(move, attacker);
    const int open_twos = cross.count_if(is_open_two);
    int cost = -open_twos * tuning_.threat_two;
    if (!is_plain_threat(board_, move)) {
        cost += tuning_.threat_closed;
    } else if (open_twos == 0 && std::has_single_bit(cross.bits() & Cross::three_bits)) {
        cost += tuning_.threat_bare;
    }
    if ((board_.threats(move, opponent(attacker)) & threat::four) != 0) {
        cost -= tuning_.threat_block;
    }
    return cost;
}

int ThreatGuide::plan_cost(Cell move, std::span<const Cell> plan) const {
    if (plan.empty()) {
        return tuning_.threat_start;
    }
    const auto is_in_line = [&](std::size_t threats_ago) {
        return threats_ago <= plan.size() &&
               board_.lines().direction_bit(move, plan[plan.size() - threats_ago]) != 0;
    };
    if (is_in_line(1)) {
        return 0;
    }
    return is_in_line(2) ? tuning_.threat_aside : tuning_.threat_idle;
}

}  // namespace zeno
