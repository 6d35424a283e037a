#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/text/notation.hpp"

namespace zeno::protocol {

[[nodiscard]] std::string_view side_name(Side side);

[[nodiscard]] char stone_symbol(Stone stone);

/// Columns and rows with their names. `cell` gives three characters for each point.
[[nodiscard]] std::string draw_grid(Size size, const std::function<std::string(Point)>& cell,
                                    Rows rows = Rows::top);

/// The board in plain ASCII with its columns and rows named: X is Black, O White, # a dead stone.
/// The `marked` point stands in brackets.
[[nodiscard]] std::string draw_board(const Position& position, std::optional<Point> marked = {},
                                     Rows rows = Rows::top);

}  // namespace zeno::protocol
