#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/position/position.hpp"

namespace zeno::protocol {

// Moves are written like `h8`: columns a to z and then aa to af, rows from 1 at the top.
// The parsers take any letter case, and throw std::invalid_argument with the cause.

[[nodiscard]] std::string column_name(int x);
[[nodiscard]] std::string move_name(Point point);
[[nodiscard]] std::string move_names(std::span<const Point> moves, std::string_view separator = "");

/// Moves run together (`h8i9`), or split by spaces or commas.
[[nodiscard]] std::vector<Point> parse_moves(std::string_view text);
/// The position after the moves, Black first. Refuses a point that is taken or off the board.
[[nodiscard]] Position position_after(Size size, Rule rule, std::span<const Point> moves);

/// A rule's number, or freestyle, standard, renju, caro (9) or caro-overline (8).
[[nodiscard]] Rule parse_rule(std::string_view text);
[[nodiscard]] std::string_view rule_name(Rule rule);

/// `15`, or `20x15` for width and height.
[[nodiscard]] Size parse_size(std::string_view text);
/// `renju on 15x15`.
[[nodiscard]] std::string game_name(Size size, Rule rule);

}  // namespace zeno::protocol
