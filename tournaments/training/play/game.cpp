#include "tournaments/training/play/game.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>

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

GameClock clock_after(GameClock clock, Clock::duration used) {
    if (clock.left_in_game) {
        *clock.left_in_game -= std::chrono::ceil<std::chrono::milliseconds>(used);
    }
    return clock;
}

}  // namespace

Pace Pace::times(double factor) const {
    const auto scaled = [&](auto amount) {
        return std::max(std::llround(factor * static_cast<double>(amount)), 1LL);
    };
    Pace pace;
    if (positions) {
        pace.positions = scaled(*positions);
    }
    if (time) {
        pace.time = std::chrono::microseconds(scaled(time->count()));
    }
    return pace;
}

Report Contestant::think(const Position& position, Limits limits, double factor) {
    const auto [positions, time] = pace.times(factor);
    limits.start = Clock::now();
    limits.positions = positions;
    if (time) {
        limits.time = TimeBudget{*time, *time};
    }
    engine.set_position(position);
    Report report = engine.think(limits);
    ++spent.moves;
    spent.positions += report.positions;
    spent.time += report.elapsed;
    return report;
}

Playout::Playout(SelfPlayGame start)
    : game_(std::move(start)),
      board_(protocol::position_after(game_.size, game_.rule, game_.opening), DrawRule::gomocup) {
    game_.winner = board_.winner();
}

void Playout::play(Report report, bool is_quick) {
    const Side side = position().side_to_move();
    // A five that would come after the draw by the count of stones is no win.
    const int plies_left = stones_for_a_draw(game_.size, game_.rule) - position().stone_count();
    const bool is_won = report.outcome == Outcome::win && report.plies <= plies_left;
    board_.play(report.moves.front().move);
    game_.searches.push_back({report.rating, report.outcome, std::move(report.moves), is_quick});
    game_.winner = is_won ? side : board_.winner();
    level_plies_ = std::abs(report.rating) <= level_rating ? level_plies_ + 1 : 0;
    // A proved loss plays one move more, so that the policy gets to see the winning threat.
    is_adjudicated_ = is_won || report.outcome == Outcome::draw ||
                      (report.outcome == Outcome::open && is_dead_draw(position(), level_plies_));
}

std::optional<SelfPlayGame> play_out(SelfPlayGame game, Contestant& black, Contestant& white,
                                     const std::atomic<bool>& stop) {
    black.engine.clear();
    white.engine.clear();
    Limits limits;
    limits.stop = &stop;
    limits.hurry_only_move = &black != &white;
    limits.fights_on = &black != &white;
    Playout playout{std::move(game)};
    std::array<Clock::duration, 2> times_used{};
    while (!playout.is_over()) {
        const Side side = playout.position().side_to_move();
        Contestant& mover = side == Side::black ? black : white;
        Clock::duration& used = times_used.at(side == Side::black ? 0 : 1);
        const Clock::time_point asked = Clock::now();
        limits.time = plan_time(clock_after(mover.clock, used), playout.position());
        playout.play(mover.think(playout.position(), limits));
        used += Clock::now() - asked;
        if (stop) {
            return std::nullopt;
        }
        if (mover.clock.left_in_game && used > *mover.clock.left_in_game) {
            ++mover.spent.time_losses;
            SelfPlayGame lost = playout.game();
            lost.winner = opponent(side);
            return lost;
        }
    }
    return playout.game();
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
