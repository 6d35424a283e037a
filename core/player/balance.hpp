#pragma once

#include <vector>

#include "core/engine.hpp"

namespace zeno {

struct RatedLine {
    std::vector<Point> moves;
    int rating = 0;  ///< After the moves, for the side that plays the first.
};

/// The move that leaves the rating nearest to `target`, among those that are not barred and let the
/// game go on. If there is none such, the best move.
[[nodiscard]] RatedLine balancing_move(Engine& engine, const Position& position,
                                       const Limits& limits, int target);

/// Such a move, and a reply that comes nearer still. There is no reply if the game is over.
[[nodiscard]] RatedLine balancing_pair(Engine& engine, const Position& position,
                                       const Limits& limits, int target);

}  // namespace zeno
