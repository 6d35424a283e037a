#include "core/search/early_stop.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"

namespace zeno {
namespace {

/// The rating after this part of the target is the one that it may fall from.
constexpr int early_part = 16;
constexpr Rating most_rise{50};
constexpr Rating most_fall{200};
constexpr Rating level_rating{40};
constexpr Log most_stretch = 3 * doubling;

}  // namespace

EarlyStop::EarlyStop(const TimeBudget& budget, const Tuning& tuning, const Position& position)
    : target_(budget.target),
      tuning_(tuning),
      is_crowded_(3 * position.stone_count() >= position.size().area()) {}

bool EarlyStop::is_due(std::span<const Child> moves, Clock::duration elapsed) {
    if (moves.front().cell != best_) {
        best_ = moves.front().cell;
        best_since_ = elapsed;
    }
    if (elapsed < target_ / early_part) {
        return false;
    }
    early_rating_ = early_rating_.value_or(moves.front().score.rating());
    const Log factor = std::clamp(stretch(moves, elapsed), -most_stretch, most_stretch);
    const auto ticks = [](Clock::duration time) {
        return fixed_log(static_cast<std::uint64_t>(time.count()) + 1);
    };
    return ticks(elapsed) >= ticks(target_) + factor;
}

Log EarlyStop::stretch(std::span<const Child> moves, Clock::duration elapsed) const {
    const Child& best = moves.front();
    std::uint64_t effort = 1;
    for (const Child& move : moves) {
        effort += move.score.is_proved() ? 0 : move.effort;
    }
    const auto others_percent =
        static_cast<int>(100 - 100 * std::min(best.effort, effort) / effort);
    const Rating rating = best.score.rating();
    const Rating fall = std::clamp(early_rating_.value_or(rating) - rating, -most_rise, most_fall);
    const bool is_dead = is_crowded_ && std::max(rating, -rating) <= level_rating;
    return Log{tuning_.clock_base + tuning_.clock_share * (others_percent - 50) / 50 +
               (best_since_ > elapsed / 2 ? tuning_.clock_unsettled : 0) -
               (is_dead ? tuning_.clock_dead : 0)} +
           fall * Log{tuning_.clock_fall} / rating_logit;
}

}  // namespace zeno
