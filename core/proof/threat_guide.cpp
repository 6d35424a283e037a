#include "core/proof/threat_guide.hpp"

#include <algorithm>
#include <array>

#include "core/position/fixed_log.hpp"
#include "core/proof/attacks.hpp"

namespace zeno {
namespace {

/// The unit of costs and first estimates.
constexpr int unit_work = 4;

int work_for(Log log) {
    return static_cast<int>(
        fixed_exp(std::clamp(fixed_log(unit_work) + log, Log{}, 11 * doubling)));
}

}  // namespace

ThreatGuide::ThreatGuide(Board& board, const ProverTuning& tuning)
    : board_(board), tuning_(tuning), records_(index(board.area(), Side::black)) {}

int ThreatGuide::attack_work(Rating rating) const {
    return work_for(Log{tuning_.threat_first} - rating * Log{tuning_.threat_rating} / rating_logit);
}

int ThreatGuide::defence_work(Cell move, Rating rating, std::span<const Cell> plan) const {
    const Side attacker = opponent(board_.side_to_move());
    const bool has_held = !plan.empty() && records_[index(plan.back(), attacker)].defence == move;
    return work_for(Log{tuning_.defence_first + (has_held ? tuning_.defence_held : 0)} -
                    rating * Log{tuning_.defence_rating} / rating_logit);
}

int ThreatGuide::attack_cost(Cell move, Policy policy_gap, std::span<const Cell> plan) const {
    const Record& record = records_[index(move, board_.side_to_move())];
    const Log record_cost{(tuning_.threat_tries * fixed_log(record.tries) -
                           tuning_.threat_wins * fixed_log(record.wins))
                              .count() /
                          doubling.count()};
    return work_for(Log{tuning_.threat_toll} +
                    policy_gap * Log{tuning_.threat_policy} / policy_logit + shape_cost(move) +
                    plan_cost(move, plan) + record_cost);
}

int ThreatGuide::hidden_search_cost() const {
    return work_for(Log{tuning_.hidden_search});
}

int ThreatGuide::hidden_cost() const {
    return work_for(Log{tuning_.hidden_cost});
}

void ThreatGuide::record_defence(Cell defence, std::span<const Cell> plan) {
    if (!plan.empty()) {
        records_[index(plan.back(), opponent(board_.side_to_move()))].defence = defence;
    }
}

Log ThreatGuide::shape_cost(Cell move) const {
    const Side attacker = board_.side_to_move();
    const Pattern pattern = board_.pattern(move, attacker);
    const int open_twos = pattern.count_if(is_open_two);
    const unsigned threes = pattern.bits() & Pattern::three_bits;
    // Products, because branches here could not be foreseen.
    const int plain = is_plain_threat(board_, move) ? 1 : 0;
    const int bare = (open_twos | (threes & (threes - 1))) == 0 ? plain : 0;
    const int blocks = (board_.threats(move, opponent(attacker)) & threat::four) != 0 ? 1 : 0;
    return Log{(1 - plain) * tuning_.threat_closed + bare * tuning_.threat_bare -
               open_twos * tuning_.threat_two - blocks * tuning_.threat_block};
}

Log ThreatGuide::plan_cost(Cell move, std::span<const Cell> plan) const {
    if (plan.empty()) {
        return Log{tuning_.threat_start};
    }
    const Lines& lines = board_.lines();
    const Cell before_last = plan[plan.size() > 1 ? plan.size() - 2 : 0];
    const std::array costs{tuning_.threat_idle, tuning_.threat_aside, 0, 0};
    return Log{costs[(lines.direction_bit(move, plan.back()) != 0 ? 2 : 0) +
                     (lines.direction_bit(move, before_last) != 0 ? 1 : 0)]};
}

}  // namespace zeno
