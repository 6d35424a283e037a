#pragma once

#include <chrono>
#include <optional>

#include "core/position/position.hpp"

namespace zeno {

using Clock = std::chrono::steady_clock;

/// How long one move may take.
struct TimeBudget {
    /// Where a search ends in a usual position.
    std::chrono::microseconds target{};
    /// Where it ends in any case.
    std::chrono::microseconds limit{};
};

/// What a manager allows. An absent value is no limit; zero or less means "move now".
struct GameClock {
    std::optional<std::chrono::milliseconds> per_move;
    std::optional<std::chrono::milliseconds> left_in_game;
};

/// The time for the next move, less a reserve for answering. Nothing if the clock sets no limit.
[[nodiscard]] std::optional<TimeBudget> plan_time(const GameClock& clock, const Position& position);

}  // namespace zeno
