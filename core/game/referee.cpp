#include "core/game/referee.hpp"

#include <array>
#include <stdexcept>

#include "core/lines/foul.hpp"

namespace zeno {
namespace {

/// In the order of the directions of Lines.
constexpr std::array<Point, direction_count> line_steps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

std::optional<Side> owner_of(Stone stone) {
    if (stone == Stone::black || stone == Stone::white) {
        return stone == Stone::black ? Side::black : Side::white;
    }
    return std::nullopt;
}

std::vector<Point> run_through(const Position& position, Point point, Point step) {
    const auto continues = [&, stone = position.at(point)](Point next) {
        return position.size().contains(next) && position.at(next) == stone;
    };
    while (continues({point.x - step.x, point.y - step.y})) {
        point = {point.x - step.x, point.y - step.y};
    }
    std::vector<Point> run;
    for (; continues(point); point = {point.x + step.x, point.y + step.y}) {
        run.push_back(point);
    }
    return run;
}

}  // namespace

Verdict judge_move(const Position& position, Point point) {
    if (!position.is_free(point)) {
        throw std::invalid_argument("the point is occupied or off the board");
    }
    Lines lines{position};
    const Cell cell = position.size().index_of(point);
    if (lines.cross(cell, position.side_to_move()).has(Shape::five)) {
        return Verdict::five;
    }
    return is_forbidden(lines, cell, position.side_to_move()) ? Verdict::foul : Verdict::play_on;
}

std::vector<Point> forbidden_points(const Position& position) {
    Lines lines{position};
    std::vector<Point> points;
    for (Cell cell = 0; cell < position.size().area(); ++cell) {
        if (lines.is_empty(cell) && is_forbidden(lines, cell, Side::black)) {
            points.push_back(position.size().point_at(cell));
        }
    }
    return points;
}

std::vector<Point> winning_line(const Position& position, Point point) {
    if (const std::optional<Side> owner = owner_of(position.at(point))) {
        const Cross cross = Lines{position}.cross(position.size().index_of(point), *owner);
        for (int direction = 0; direction < direction_count; ++direction) {
            if (cross[direction] == Shape::five) {
                return run_through(position, point, line_steps[direction]);
            }
        }
    }
    return {};
}

std::optional<Side> winner(const Position& position) {
    const Lines lines{position};
    for (Cell cell = 0; cell < position.size().area(); ++cell) {
        const std::optional<Side> owner = owner_of(position.at(position.size().point_at(cell)));
        if (owner && lines.cross(cell, *owner).has(Shape::five)) {
            return owner;
        }
    }
    return std::nullopt;
}

}  // namespace zeno
