#include "core/search/early_stop.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"

namespace zeno {
namespace {

/// The rating after this part of the target is the one that it may fall from.
constexpr int early_part = 12;
constexpr Rating most_rise{50};
constexpr Rating most_fall{200};
constexpr Rating level_rating{40};
constexpr Rating most_unevenness = 2 * rating_logit;
/// A game that gets this far is mostly level, and its end comes no nearer with more stones.
constexpr int most_stones = 60;
constexpr Log most_saving = 3 * doubling;

std::uint64_t open_effort(std::span<const Child> moves) {
    std::uint64_t effort = 1;
    for (const Child& move : moves) {
        effort += move.score.is_proved() ? 0 : move.effort;
    }
    return effort;
}

/// Over the second open move, from nothing to one logit.
Rating lead_of_best(std::span<const Child> moves) {
    const auto second = std::ranges::find_if(
        moves.subspan(1), [](const Child& move) { return !move.score.is_proved(); });
    return second == moves.end() ? rating_logit
                                 : std::clamp(moves.front().score.rating() - second->score.rating(),
                                              Rating{}, rating_logit);
}

}  // namespace

EarlyStop::EarlyStop(const TimeBudget& budget, const Tuning& tuning, const Position& position)
    : target_(budget.target),
      tuning_(tuning),
      stones_(position.stone_count()),
      is_crowded_(3 * stones_ >= position.size().area()) {}

bool EarlyStop::is_due(std::span<const Child> moves, Clock::duration elapsed) {
    if (!inherited_effort_) {
        inherited_effort_ = open_effort(moves);
    }
    if (elapsed < target_ / early_part) {
        return false;
    }
    const Rating rating = moves.front().score.rating();
    early_rating_ = early_rating_.value_or(rating);
    const Log stretch =
        std::max(Log{tuning_.clock_base} + stakes(rating) + doubt(moves), -most_saving);
    const auto ticks = [](Clock::duration time) {
        return fixed_log(static_cast<std::uint64_t>(time.count()) + 1);
    };
    return ticks(elapsed) >= ticks(target_) + stretch;
}

Log EarlyStop::stakes(Rating rating) const {
    const Rating unevenness = std::min(std::max(rating, -rating), most_unevenness);
    const bool is_dead = is_crowded_ && unevenness <= level_rating;
    return Log{2 * tuning_.clock_stones * std::min(stones_, most_stones) / most_stones -
               (is_dead ? tuning_.clock_dead : 0)} +
           unevenness * Log{tuning_.clock_uneven} / rating_logit;
}

Log EarlyStop::doubt(std::span<const Child> moves) const {
    const Child& best = moves.front();
    const std::uint64_t effort = open_effort(moves);
    const auto others_percent =
        static_cast<int>(100 - 100 * std::min(best.effort, effort) / effort);
    const Rating rating = best.score.rating();
    const Rating fall = std::clamp(early_rating_.value_or(rating) - rating, -most_rise, most_fall);
    const std::uint64_t new_effort = effort - std::min(inherited_effort_.value_or(0), effort / 2);
    return Log{tuning_.clock_share * (others_percent - 50) / 50} +
           power(best.uncertainty, tuning_.clock_uncertain) +
           fall * Log{tuning_.clock_fall} / rating_logit -
           lead_of_best(moves) * Log{tuning_.clock_gap} / rating_logit -
           power(fixed_log(effort) - fixed_log(new_effort), tuning_.clock_inherited);
}

}  // namespace zeno
