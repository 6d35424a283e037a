#include "core/player/balance.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "core/game/referee.hpp"
#include "core/player/budget.hpp"
#include "core/position/twins.hpp"

namespace zeno {
namespace {

/// Keeps the first round short where the limits are meant to be ended by hand.
constexpr std::uint64_t most_positions_to_balance = 8'000'000;

int rating_after(Budget& budget, Position position, const std::vector<Point>& moves,
                 std::uint64_t positions) {
    for (const Point move : moves) {
        position.play(move);
    }
    const int rating = budget.think(position, positions).rating;
    return moves.size() % 2 == 0 ? rating : -rating;
}

}  // namespace

RatedLine most_balanced(Engine& engine, const Position& position, const Limits& limits,
                        std::vector<RatedLine> lines, int target) {
    Budget budget{engine, limits};
    const std::uint64_t per_round =
        std::min(expected_positions(limits), most_positions_to_balance) /
        std::bit_width(lines.size());
    do {
        std::size_t rated = 0;
        do {
            RatedLine& line = lines[rated++];
            line.rating = rating_after(budget, position, line.moves, per_round / lines.size());
        } while (rated < lines.size() && !budget.is_spent());
        lines.resize(rated);
        std::ranges::stable_sort(
            lines, {}, [target](const RatedLine& line) { return std::abs(line.rating - target); });
        lines.resize((rated + 1) / 2);
    } while (lines.size() > 1 && !budget.is_spent());
    return lines.front();
}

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
    return most_balanced(engine, position, limits, std::move(lines), target);
}

}  // namespace zeno
