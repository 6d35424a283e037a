#pragma once

#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/session/manager_board.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::test {

using Lines = std::vector<std::string>;

/// Too even for a search of a test's length to solve, so that it runs until it is stopped.
constexpr std::string_view quiet_opening = "c3d4f3e6";

inline Lines lines_of(const std::string& text) {
    Lines lines;
    std::istringstream stream{text};
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    return lines;
}

/// The lines that a manager would take for replies.
inline Lines replies_in(const std::string& text) {
    Lines lines = lines_of(text);
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("MESSAGE "); });
    return lines;
}

/// The lines that set up the position after moves like `h8i9`.
inline std::string board_command(std::string_view moves, const std::string& name = "BOARD") {
    const std::vector<Point> points = protocol::parse_moves(moves);
    std::string text = name + '\n';
    for (std::size_t i = 0; i < points.size(); ++i) {
        text += protocol::point_text(points[i]) + ((points.size() - i) % 2 == 0 ? ",1\n" : ",2\n");
    }
    return text + "DONE\n";
}

/// The count that a move's MESSAGE gives.
inline int positions_in(const std::string& message) {
    constexpr std::string_view label = "positions ";
    return std::stoi(message.substr(message.find(label) + label.size()));
}

}  // namespace zeno::test
