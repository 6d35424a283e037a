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

/// Whether a move might be a five or a foul. The full test reads the whole board, which between
/// quick brains would be most of a match runner's work.
bool may_end_game(const Position& position, Point move) {
    const auto run = [&, own = stone_of(position.side_to_move())](int dx, int dy) {
        int length = 0;
        for (Point next{move.x + dx, move.y + dy};
             position.size().contains(next) && position.at(next) == own;
             next = {next.x + dx, next.y + dy}) {
            ++length;
        }
        return length;
    };
    const auto joins_four = [&](int dx, int dy) { return run(dx, dy) + run(-dx, -dy) >= 4; };
    return (position.rule() == Rule::renju && position.side_to_move() == Side::black) ||
           joins_four(1, 0) || joins_four(0, 1) || joins_four(1, 1) || joins_four(1, -1);
}

}  // namespace

Verdict judge_move(const Position& position, Point point) {
    if (!position.is_free(point)) {
        throw std::invalid_argument("the point is occupied or off the board");
    }
    if (!may_end_game(position, point)) {
        return Verdict::play_on;
    }
    Lines lines{position};
    const Cell cell = position.size().index_of(point);
    if (lines.pattern(cell, position.side_to_move()).has(Shape::five)) {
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
        const Pattern pattern = Lines{position}.pattern(position.size().index_of(point), *owner);
        for (int direction = 0; direction < direction_count; ++direction) {
            if (pattern[direction] == Shape::five) {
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
        if (owner && lines.pattern(cell, *owner).has(Shape::five)) {
            return owner;
        }
    }
    return std::nullopt;
}

}  // namespace zeno
