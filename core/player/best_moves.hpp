#pragma once

#include <functional>
#include <vector>

#include "core/player/budget.hpp"

namespace zeno {

struct Analysis {
    /// Its first moves are those of `lines`, and its counts are those of all searches together.
    Report report;
    std::vector<std::vector<Point>> lines;  ///< The main line of each of the best moves.
};

/// Searches the `count` best moves with equal care, or all if there are fewer. `on_progress` takes
/// the place of the limits' own, and is called no more often than their interval.
[[nodiscard]] Analysis best_moves(Engine& engine, const Position& position, const Limits& limits,
                                  int count,
                                  const std::function<void(const Analysis&)>& on_progress = {});

/// Up to `count` searches of so many positions each, best first. Each bars the moves found before
/// it and their `equals`, since one search would give the later ranks almost nothing.
[[nodiscard]] std::vector<Report> ranked_searches(
    Budget& budget, const Position& position, std::vector<Point> barred, int count,
    std::uint64_t positions, const std::function<std::vector<Point>(Point)>& equals);

}  // namespace zeno
