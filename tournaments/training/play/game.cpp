#include "tournaments/training/play/game.hpp"

#include <cstdlib>
#include <utility>

#include "core/game/game.hpp"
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
    Game board{protocol::position_after(game.size, game.rule, game.opening), DrawRule::gomocup};
    black.engine.clear();
    white.engine.clear();
    Limits limits;
    limits.stop = &stop;
    limits.hurry_only_move = &black != &white;

    int level_plies = 0;
    while (!board.is_over()) {
        const Side side = board.position().side_to_move();
        Report report = take_turn(side == Side::black ? black : white, board.position(), limits);
        if (stop) {
            return std::nullopt;
        }
        // A five that would come after the draw by the count of stones is no win.
        const int plies_left =
            stones_for_a_draw(game.size, game.rule) - board.position().stone_count();
        board.play(report.moves.front().move);
        game.searches.push_back({report.rating, report.outcome, std::move(report.moves)});
        if (report.outcome == Outcome::win && report.plies <= plies_left) {
            game.winner = side;
            return game;
        }
        level_plies = std::abs(report.rating) <= level_rating ? level_plies + 1 : 0;
        // A proved loss plays one move more, so that the policy gets to see the winning threat.
        if (report.outcome == Outcome::draw ||
            (report.outcome == Outcome::open && is_dead_draw(board.position(), level_plies))) {
            break;
        }
    }
    game.winner = board.winner();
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
