#pragma once

#include <random>
#include <vector>

#include "core/engine.hpp"
#include "protocol/text/notation.hpp"
#include "tests/core/plain_rules.hpp"

namespace zeno::test {

inline std::vector<Point> free_points(const Position& position) {
    std::vector<Point> points;
    for (int index = 0; index < position.size().area(); ++index) {
        if (position.is_free(position.size().point_at(index))) {
            points.push_back(position.size().point_at(index));
        }
    }
    return points;
}

/// Plays up to `count` random moves that make neither a five nor a foul, and returns them.
inline std::vector<Point> play_at_random(Position& position, int count, std::mt19937& random) {
    std::vector<Point> moves;
    for (int attempt = 0; attempt < count && !position.is_full(); ++attempt) {
        const std::vector<Point> points = free_points(position);
        const Point move = points[random() % points.size()];
        PlainBoard board{position};
        if (!board.wins(move, position.side_to_move()) &&
            !board.is_foul(move, position.side_to_move())) {
            position.play(move);
            moves.push_back(move);
        }
    }
    return moves;
}

inline Position after(std::string_view moves, Rule rule = Rule::freestyle, Size size = {}) {
    return protocol::position_after(size, rule, protocol::parse_moves(moves));
}

inline Settings small_settings() {
    Settings settings;
    settings.memory_bytes = 8 << 20;
    return settings;
}

inline Report think(Engine& engine, const Position& position, std::uint64_t positions) {
    engine.set_position(position);
    Limits limits;
    limits.positions = positions;
    return engine.think(limits);
}

}  // namespace zeno::test
