#include "core/player/levels.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "core/game/referee.hpp"
#include "core/position/twins.hpp"

namespace zeno {
namespace {

struct Handicap {
    std::uint64_t positions;
    double oversight;  ///< The chance of overlooking a stone that is far from the last moves.
    int longest_win;   ///< In plies. It passes over longer ones.
    int margin;        ///< Moves within so many points of the best look alike to it.
};

constexpr std::array<Handicap, top_level - 1> handicaps{{
    {12, 0.45, 3, 150},
    {25, 0.20, 5, 100},
    {60, 0.06, 9, 60},
    {200, 0.01, any_length, 40},
    {1500, 0, any_length, 25},
    {12000, 0, any_length, 15},
}};

/// From this distance to the last moves on, the full chance of an oversight applies.
constexpr int far_distance = 3;
constexpr int most_wins_passed_over = 4;
constexpr std::uint64_t weak_effort_ratio = 8;

/// The position without the stones that the player overlooks.
Position as_noticed(Position position, std::span<const Point> last_moves, double oversight,
                    Random& random) {
    for (int index = 0; index < position.size().area(); ++index) {
        const Point point = position.size().point_at(index);
        int distance = far_distance;
        for (const Point move : last_moves) {
            distance = std::min(distance,
                                std::max(std::abs(move.x - point.x), std::abs(move.y - point.y)));
        }
        if (position.at(point) != Stone::dead &&
            random.fraction() < oversight * distance / far_distance) {
            position.set(point, Stone::none);
        }
    }
    return position;
}

/// The points that look playable in `noticed` but are not.
std::vector<Point> unplayable_points(const Position& position, const Position& noticed) {
    std::vector<Point> points;
    if (position.side_to_move() == Side::black && noticed != position) {
        points = forbidden_points(position);
    }
    for (int index = 0; index < position.size().area(); ++index) {
        const Point point = position.size().point_at(index);
        if (noticed.at(point) != position.at(point)) {
            points.push_back(point);
        }
    }
    return points;
}

bool can_make_five(const Position& position) {
    for (int index = 0; index < position.size().area(); ++index) {
        const Point point = position.size().point_at(index);
        if (position.is_free(point) && judge_move(position, point) == Verdict::five) {
            return true;
        }
    }
    return false;
}

bool is_playable(const Position& position, Point move) {
    return position.is_free(move) && judge_move(position, move) != Verdict::foul;
}

}  // namespace

std::uint64_t positions_at_level(int level, const Limits& limits) {
    const std::uint64_t most = handicaps.at(level - 1).positions;
    return std::min(most, limits.positions.value_or(most));
}

Report WeakPlayer::think(int level, const Position& position, std::span<const Point> last_moves,
                         Limits limits, std::uint64_t seed) {
    const Handicap& handicap = handicaps.at(level - 1);
    Random random{seed, static_cast<std::uint64_t>(position.stone_count())};
    const Position noticed = can_make_five(position)
                                 ? position
                                 : as_noticed(position, last_moves, handicap.oversight, random);
    limits.positions = positions_at_level(level, limits);
    limits.on_progress = nullptr;
    const auto search = [&](const Position& seen, const Limits& within) {
        engine_.set_position(seen);
        engine_.clear();
        return engine_.think(within);
    };

    Limits narrowed = limits;
    std::ranges::copy(unplayable_points(position, noticed),
                      std::back_inserter(narrowed.barred_moves));
    Report report = search(noticed, narrowed);
    for (int passed = 0; passed < most_wins_passed_over && report.outcome == Outcome::win &&
                         report.plies > handicap.longest_win;
         ++passed) {
        narrowed.barred_moves.push_back(report.moves.front().move);
        report = search(noticed, narrowed);
    }
    vary_move(report, position, {handicap.margin, weak_effort_ratio}, limits.barred_moves, random);
    // On a nearly full board, barring can leave nothing.
    return is_playable(position, report.moves.front().move) ? report : search(position, limits);
}

void vary_move(Report& report, const Position& position, Tolerance tolerance,
               std::span<const Point> barred, Random& random) {
    const MoveReport best = report.moves.at(0);
    const auto others = std::stable_partition(
        report.moves.begin(), report.moves.end(), [&](const MoveReport& move) {
            return move.rating >=
                       best.rating - (best.outcome == Outcome::open ? tolerance.points : 0) &&
                   move.effort * tolerance.effort_ratio >= best.effort;
        });
    const int alike = std::max(static_cast<int>(others - report.moves.begin()), 1);
    MoveReport& chosen = report.moves.front();
    std::swap(chosen, report.moves[random.below(alike)]);
    const std::vector<Point> twins = twins_of(position, chosen.move);
    if (const Point twin = twins[random.below(static_cast<int>(twins.size()))];
        std::ranges::count(barred, twin) == 0) {
        chosen.move = twin;
    }
    if (chosen.move != best.move) {
        report.rating = chosen.rating;
        report.main_line = {chosen.move};
    }
}

}  // namespace zeno
