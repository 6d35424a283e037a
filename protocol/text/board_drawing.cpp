#include "protocol/text/board_drawing.hpp"

#include <fmt/format.h>

#include "protocol/text/notation.hpp"

namespace zeno {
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

std::string draw_board(const Position& position, std::optional<Point> marked) {
    const Size size = position.size();
    std::string heading = "   ";
    for (int x = 0; x < size.width; ++x) {
        heading += fmt::format("{:>2} ", column_name(x));
    }
    std::string drawing = as_line(heading);
    for (int y = 0; y < size.height; ++y) {
        std::string row = fmt::format("{:>2} ", y + 1);
        for (int x = 0; x < size.width; ++x) {
            const char symbol = stone_symbols[static_cast<std::size_t>(position.at({x, y}))];
            row += marked == Point{x, y} ? std::string{'[', symbol, ']'}
                                         : std::string{' ', symbol, ' '};
        }
        drawing += as_line(row);
    }
    return drawing;
}

}  // namespace zeno
