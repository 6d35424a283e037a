#pragma once

#include <optional>
#include <string_view>

#include "brain/play/view.hpp"
#include "brain/screen/terminal_screen.hpp"

namespace zeno::brain {

/// Draws the game. A board that does not fit the window scrolls with the cursor.
class Painter {
public:
    explicit Painter(const TerminalScreen& screen) : screen_(screen) {}

    void paint_game(const Controller& controller, Point cursor, std::string_view message);
    void paint_help() const;
    /// The point that the last `paint_game` showed at that place in the window.
    [[nodiscard]] std::optional<Point> point_at(Point place) const;
    [[nodiscard]] bool shows(Point point) const {
        return shown_.contains({point.x - first_shown_.x, point.y - first_shown_.y});
    }

private:
    void scroll_to(Point cursor, Size board);
    void paint_board(const GameHistory& game, const std::vector<PointView>& views,
                     Point cursor) const;
    void paint_lines(Point at, std::string_view lines, int end_row) const;

    const TerminalScreen& screen_;
    Point first_shown_;
    Size shown_{0, 0};
};

}  // namespace zeno::brain
