#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/position/position.hpp"

namespace zeno::protocol {

// Moves are written like `h8`: columns a to z and then aa to af, and rows from 1.
// The parsers take any letter case, and throw std::invalid_argument with the cause.

/// Stands for a pass in a list of moves.
constexpr Point pass_move{-1, -1};

/// The edge at which row 1 lies.
enum class Rows : std::uint8_t { top, bottom };

/// How the points of one board are named. By default, from the top.
struct Notation {
    Rows rows = Rows::top;
    Size size;

    [[nodiscard]] int row_of(int y) const { return rows == Rows::top ? y + 1 : size.height - y; }
    [[nodiscard]] int y_of(int row) const {
        return rows == Rows::top ? row - 1 : size.height - row;
    }
};

/// `top` or `bottom`.
[[nodiscard]] Rows parse_rows(std::string_view text);
[[nodiscard]] std::string_view rows_name(Rows rows);

[[nodiscard]] std::string column_name(int x);
[[nodiscard]] std::string move_name(Point point, Notation notation = {});
[[nodiscard]] std::string move_names(std::span<const Point> moves, std::string_view separator = "",
                                     Notation notation = {});

/// Stones run together (`h8i9`), or split by spaces or commas. They may be off the board.
[[nodiscard]] std::vector<Point> parse_moves(std::string_view text, Notation notation = {});
/// The same, and the word `pass`.
[[nodiscard]] std::vector<Point> parse_moves_and_passes(std::string_view text,
                                                        Notation notation = {});
/// The position after the moves, Black first. Refuses a point that is taken or off the board.
[[nodiscard]] Position position_after(Size size, Rule rule, std::span<const Point> moves,
                                      Rows rows = Rows::top);

/// A rule's number, or freestyle, standard, renju, caro (9) or caro-overline (8).
[[nodiscard]] Rule parse_rule(std::string_view text);
[[nodiscard]] std::string_view rule_name(Rule rule);

/// `15`, or `20x15` for width and height.
[[nodiscard]] Size parse_size(std::string_view text);
/// `renju on 15x15`.
[[nodiscard]] std::string game_name(Size size, Rule rule);

}  // namespace zeno::protocol
