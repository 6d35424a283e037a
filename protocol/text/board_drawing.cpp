#include "protocol/text/board_drawing.hpp"

#include <fmt/format.h>

namespace zeno::protocol {
namespace {

constexpr std::string_view stone_symbols = ".XO#";

std::string as_line(std::string text) {
    text.erase(text.find_last_not_of(' ') + 1);
    return text + '\n';
}

}  // namespace

std::string_view side_name(Side side) {
    return side == Side::black ? "Black" : "White";
}

char stone_symbol(Stone stone) {
    return stone_symbols[static_cast<std::size_t>(stone)];
}

std::string draw_grid(Size size, const std::function<std::string(Point)>& cell, Rows rows) {
    std::string heading = "   ";
    for (int x = 0; x < size.width; ++x) {
        heading += fmt::format("{:>2} ", column_name(x));
    }
    std::string drawing = as_line(heading);
    for (int y = 0; y < size.height; ++y) {
        std::string row = fmt::format("{:>2} ", Notation{rows, size}.row_of(y));
        for (int x = 0; x < size.width; ++x) {
            row += cell({x, y});
        }
        drawing += as_line(row);
    }
    return drawing;
}

std::string draw_board(const Position& position, std::optional<Point> marked, Rows rows) {
    return draw_grid(
        position.size(),
        [&](Point point) {
            const char symbol = stone_symbol(position.at(point));
            return marked == point ? std::string{'[', symbol, ']'} : std::string{' ', symbol, ' '};
        },
        rows);
}

}  // namespace zeno::protocol
