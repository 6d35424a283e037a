#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/engine.hpp"
#include "tournaments/training/data/records.hpp"

namespace zeno::tournaments {

/// What a move may cost. A search ends at the first limit that it meets.
struct Pace {
    std::optional<std::uint64_t> positions;
    std::optional<std::chrono::microseconds> time;
};

/// An engine, its limits, and what it has spent so far.
struct Contestant {
    struct Spent {
        std::uint64_t moves = 0;
        std::uint64_t positions = 0;
        std::chrono::microseconds time{};
    };
    Engine engine;
    Pace pace;
    Spent spent;
};

/// Plays on from the opening of `game`, with clear tables, until a win or a draw is proved or the
/// game is dead. One contestant may take both sides, and then rates even its only moves, as
/// training needs. Returns nothing if `stop` was set.
[[nodiscard]] std::optional<SelfPlayGame> play_out(SelfPlayGame game, Contestant& black,
                                                   Contestant& white,
                                                   const std::atomic<bool>& stop);

/// The half points of `first`, from 0 to 4, after a game with each colour.
[[nodiscard]] std::optional<int> play_both_colours(const SelfPlayGame& start, Contestant& first,
                                                   Contestant& second,
                                                   const std::atomic<bool>& stop);

}  // namespace zeno::tournaments
