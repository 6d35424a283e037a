#include "core/time/time_budget.hpp"

#include <algorithm>

#include "core/game/game.hpp"

namespace zeno {
namespace {

using std::chrono::microseconds;
using namespace std::chrono_literals;

/// Keeps the arithmetic and the deadline far from overflow.
constexpr std::chrono::milliseconds longest_clock = 24h * 365;
/// A move's share is this part of what is left, so a clock never runs out. `EarlyStop` makes it
/// larger where the game is likely to end sooner.
constexpr int usual_moves_left = 16;
/// How many times its share a move may take while its answer is in doubt.
constexpr int unsettled_factor = 6;
/// A clock that is all reserve still buys a glance at each move: this part of it, or twice that.
constexpr int glance_part = 512;
/// The first stone goes to the centre whatever the search says, so it gets this part of a share.
constexpr int empty_board_part = 8;
/// Each move that may yet be needed costs about this much in pipes and scheduling.
constexpr microseconds overhead_per_move = 1500us;
/// On a busy machine any move may be held up for tens of milliseconds, even one made at once.
constexpr microseconds kept_for_stalls = 500ms;

microseconds clamped(std::chrono::milliseconds time) {
    return std::clamp(time, 0ms, longest_clock);
}

microseconds less_reserve(microseconds time) {
    const microseconds reserve = std::min<microseconds>(1ms + time / 25, 60ms);
    return std::max(time - reserve, 0us);
}

int moves_to_plan_for(const Position& position) {
    const int stones = position.stone_count();
    const int draw = stones_for_a_draw(position.size(), position.rule());
    // Not every manager calls renju a draw before the board is full.
    const int end = stones < draw ? draw : position.size().area();
    return std::min(usual_moves_left, (end - stones) / 2 + 1);
}

}  // namespace

std::optional<TimeBudget> plan_time(const GameClock& clock, const Position& position) {
    if (!clock.per_move && !clock.left_in_game) {
        return std::nullopt;
    }
    const microseconds turn = less_reserve(clamped(clock.per_move.value_or(longest_clock)));
    if (!clock.left_in_game) {
        return TimeBudget{turn, turn};
    }
    const int own_moves_left = (position.size().area() - position.stone_count()) / 2 + 1;
    const microseconds left = less_reserve(clamped(*clock.left_in_game));
    const microseconds kept = kept_for_stalls + overhead_per_move * own_moves_left;
    const microseconds usable = left - kept;
    const microseconds share =
        usable / moves_to_plan_for(position) / (position.stone_count() == 0 ? empty_board_part : 1);
    const microseconds limit = std::min(share * unsettled_factor, usable);
    const microseconds glance = left / glance_part;
    return TimeBudget{std::min(std::max(share, glance), turn),
                      std::min(std::max(limit, 2 * glance), turn)};
}

}  // namespace zeno
