#include "tournaments/training/play/game.hpp"

#include <cstdlib>
#include <utility>

#include "core/game/referee.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

constexpr int level_rating = 80;
constexpr int dead_level_plies = 16;

/// Late moves on a crowded board would cost most of the time, and decide and teach little.
bool is_dead_draw(const Position& position, int level_plies) {
    const int percent_full = 100 * position.stone_count() / position.size().area();
    return percent_full >= 75 || (percent_full >= 35 && level_plies >= dead_level_plies);
}

Report take_turn(Contestant& mover, const Position& position, Limits limits) {
    limits.start = Clock::now();
    limits.positions = mover.pace.positions;
    if (mover.pace.time) {
        limits.time = TimeBudget{*mover.pace.time, *mover.pace.time};
    }
    mover.engine.set_position(position);
    Report report = mover.engine.think(limits);
    ++mover.spent.moves;
    mover.spent.positions += report.positions;
    mover.spent.time += report.elapsed;
    return report;
}

}  // namespace

std::optional<SelfPlayGame> play_out(SelfPlayGame game, Contestant& black, Contestant& white,
                                     const std::atomic<bool>& stop) {
    Position position = protocol::position_after(game.size, game.rule, game.opening);
    black.engine.clear();
    white.engine.clear();
    Limits limits;
    limits.stop = &stop;
    limits.hurry_only_move = &black != &white;

    int level_plies = 0;
    do {
        const Side side = position.side_to_move();
        Report report = take_turn(side == Side::black ? black : white, position, limits);
        if (stop) {
            return std::nullopt;
        }
        if (report.moves.empty()) {
            break;
        }
        const Point move = report.moves.front().move;
        game.thoughts.push_back({report.rating, report.outcome, std::move(report.moves)});
        // A proved loss plays one move more, so that the policy gets to see the winning threat.
        const Verdict verdict = judge_move(position, move);
        if (verdict == Verdict::foul) {
            game.winner = opponent(side);
        } else if (verdict == Verdict::five || report.outcome == Outcome::win) {
            game.winner = side;
        }
        if (game.winner || report.outcome == Outcome::draw) {
            break;
        }
        level_plies = std::abs(report.rating) <= level_rating ? level_plies + 1 : 0;
        position.play(move);
    } while (game.thoughts.back().outcome == Outcome::loss || !is_dead_draw(position, level_plies));
    return game;
}

std::optional<int> play_both_colours(const SelfPlayGame& start, Contestant& first,
                                     Contestant& second, const std::atomic<bool>& stop) {
    int half_points = 0;
    for (const Side side : {Side::black, Side::white}) {
        const auto game = side == Side::black ? play_out(start, first, second, stop)
                                              : play_out(start, second, first, stop);
        if (!game) {
            return std::nullopt;
        }
        if (!game->winner) {
            half_points += 1;
        } else if (game->winner == side) {
            half_points += 2;
        }
    }
    return half_points;
}

}  // namespace zeno::tournaments
