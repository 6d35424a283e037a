#include "core/proof/threat_guide.hpp"

#include <algorithm>
#include <array>

#include "core/position/fixed_log.hpp"
#include "core/position/score.hpp"
#include "core/proof/attacks.hpp"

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
    const Pattern pattern = board_.pattern(move, attacker);
    const int open_twos = pattern.count_if(is_open_two);
    const unsigned threes = pattern.bits() & Pattern::three_bits;
    // Products, because branches here could not be foreseen.
    const int plain = is_plain_threat(board_, move) ? 1 : 0;
    const int bare = (open_twos | (threes & (threes - 1))) == 0 ? plain : 0;
    const int blocks = (board_.threats(move, opponent(attacker)) & threat::four) != 0 ? 1 : 0;
    return (1 - plain) * tuning_.threat_closed + bare * tuning_.threat_bare -
           open_twos * tuning_.threat_two - blocks * tuning_.threat_block;
}

int ThreatGuide::plan_cost(Cell move, std::span<const Cell> plan) const {
    if (plan.empty()) {
        return tuning_.threat_start;
    }
    const Lines& lines = board_.lines();
    const Cell before_last = plan[plan.size() > 1 ? plan.size() - 2 : 0];
    const std::array costs{tuning_.threat_idle, tuning_.threat_aside, 0, 0};
    return costs[(lines.direction_bit(move, plan.back()) != 0 ? 2 : 0) +
                 (lines.direction_bit(move, before_last) != 0 ? 1 : 0)];
}

}  // namespace zeno
