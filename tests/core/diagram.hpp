#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "core/position/position.hpp"

namespace zeno::test {

/// A position drawn with X for Black, O for White, dots, and stars on empty points of interest.
/// Empty rows are added to a drawing that is too low for a board.
struct Diagram {
    Diagram(Rule rule, Side side_to_move, const std::string& drawing) : position({}, rule) {
        std::vector<std::string> rows;
        std::istringstream lines{drawing};
        for (std::string row; std::getline(lines, row);) {
            std::erase(row, ' ');
            if (!row.empty()) {
                rows.push_back(row);
            }
        }
        const Size drawn{static_cast<int>(rows.at(0).size()), static_cast<int>(rows.size())};
        position = Position{{drawn.width, std::max(drawn.height, Size::min_side)}, rule};
        position.set_side_to_move(side_to_move);
        for (int index = 0; index < drawn.area(); ++index) {
            const Point point = drawn.point_at(index);
            const char mark = rows.at(point.y).at(point.x);
            if (mark == '*') {
                marked.push_back(point);
            } else if (mark != '.') {
                position.set(point, mark == 'X' ? Stone::black : Stone::white);
            }
        }
    }

    Position position;
    std::vector<Point> marked;  ///< Row by row.
};

}  // namespace zeno::test
