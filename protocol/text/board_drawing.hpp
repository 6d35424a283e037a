#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/game/position.hpp"

namespace zeno {

[[nodiscard]] std::string_view side_name(Side side);

/// The board in plain ASCII with its columns and rows named: X is Black, O White, # a dead stone.
/// The `marked` point stands in brackets.
[[nodiscard]] std::string draw_board(const Position& position, std::optional<Point> marked = {});

}  // namespace zeno
