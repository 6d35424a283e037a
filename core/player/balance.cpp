#include "core/player/balance.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/game/game.hpp"
#include "core/game/referee.hpp"
#include "core/player/budget.hpp"
#include "core/position/twins.hpp"

namespace zeno {

RatedLine balancing_move(Engine& engine, const Position& position, const Limits& limits,
                         int target) {
    std::vector<RatedLine> lines;
    std::vector<Point> skipped = limits.barred_moves;
    for (int index = 0; index < position.size().area(); ++index) {
        const Point move = position.size().point_at(index);
        if (position.is_free(move) && std::ranges::count(skipped, move) == 0 &&
            judge_move(position, move) == Verdict::play_on) {
            lines.push_back({{move}});
            std::ranges::copy(twins_of(position, move), std::back_inserter(skipped));
        }
    }
    if (lines.empty()) {
        engine.set_position(position);
        const Report report = engine.think(limits);
        return {{report.moves.at(0).move}, report.rating};
    }
    Budget budget{engine, limits};
    const auto rate = [&](RatedLine& line, std::uint64_t positions) {
        Position next = position;
        next.play(line.moves.front());
        line.rating = -budget.think(next, positions).rating;
        return -std::abs(line.rating - target);
    };
    // Sorted by static ratings, so that a search that is stopped early has seen the likely moves.
    for (RatedLine& line : lines) {
        rate(line, 1);
    }
    std::ranges::stable_sort(
        lines, {}, [target](const RatedLine& line) { return std::abs(line.rating - target); });
    return best_by_halving(budget, std::move(lines), planned_positions(limits), rate);
}

RatedLine balancing_pair(Engine& engine, const Position& position, const Limits& limits,
                         int target) {
    Limits half = limits;
    half.positions = std::max<std::uint64_t>(planned_positions(limits) / 2, 1);
    if (half.time) {
        half.time->target /= 2;
    }
    RatedLine first = balancing_move(engine, position, half, target);
    Game game{position};
    if (!game.is_over()) {
        game.play(first.moves.front());
    }
    if (game.is_over()) {
        return first;
    }
    half.time = limits.time;
    half.barred_moves.clear();
    const RatedLine reply = balancing_move(engine, game.position(), half, -target);
    return {{first.moves.front(), reply.moves.front()}, -reply.rating};
}

}  // namespace zeno
