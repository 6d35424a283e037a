#pragma once

#include <functional>
#include <vector>

#include "core/engine.hpp"

namespace zeno {

/// Reports on the `count` best moves, best first, or on all if there are fewer. Each is searched
/// with the better ones barred, since one search would give the later ranks almost nothing.
/// `on_round` gets the standing each time that the effort has doubled.
[[nodiscard]] std::vector<Report> best_moves(
    Engine& engine, const Position& position, const Limits& limits, int count,
    const std::function<void(const std::vector<Report>&)>& on_round = {});

}  // namespace zeno
