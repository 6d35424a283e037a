#pragma once

#include <vector>

#include "core/engine.hpp"

namespace zeno {

struct RatedLine {
    std::vector<Point> moves;
    int rating = 0;  ///< After the moves, for the side that plays the first.
};

/// The one among the lines that leaves a rating nearest to `target`. All get a short search, and
/// then the better half a longer one, until one is left. There must be a line; none may end the
/// game.
[[nodiscard]] RatedLine most_balanced(Engine& engine, const Position& position,
                                      const Limits& limits, std::vector<RatedLine> lines,
                                      int target);

/// The same among all single moves that are not barred and let the game go on, or the best move
/// if there is none such.
[[nodiscard]] RatedLine balancing_move(Engine& engine, const Position& position,
                                       const Limits& limits, int target);

}  // namespace zeno
