#include "core/time/time_budget.hpp"

#include <algorithm>

#include "core/game/game.hpp"

namespace zeno {
namespace {

using std::chrono::microseconds;
using namespace std::chrono_literals;

/// Keeps the arithmetic and the deadline far from overflow.
constexpr std::chrono::milliseconds longest_clock = 24h * 365;
/// How many times its even share a move may take while its answer is in doubt.
constexpr int unsettled_factor = 4;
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

/// One's own moves until the game is likely to be decided. A game that has lasted long is mostly
/// level, and lasts longer.
int moves_to_plan_for(const Position& position) {
    const int stones = position.stone_count();
    const int draw = stones_for_a_draw(position.size(), position.rule());
    // Not every manager calls renju a draw before the board is full.
    const int end = stones < draw ? draw : position.size().area();
    return std::min({15 + stones / 8, 30, (end - stones) / 2 + 1});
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
    // A clock that was short from the start still buys a glance at each move.
    const microseconds usable = std::max(left - kept, left / 32);
    const microseconds share =
        usable / moves_to_plan_for(position) / (position.stone_count() == 0 ? empty_board_part : 1);
    return TimeBudget{std::min(share, turn), std::min({share * unsettled_factor, usable, turn})};
}

}  // namespace zeno
