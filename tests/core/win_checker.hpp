#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "tests/core/random_positions.hpp"

namespace zeno::test {

/// Plays a claimed win out against every legal defence. The adviser only suggests the winner's
/// moves; the plain rules judge them.
class WinChecker {
public:
    using Adviser = std::function<std::optional<Point>(const Position&)>;

    explicit WinChecker(Adviser adviser) : adviser_(std::move(adviser)) {}

    bool wins_within(const Position& position, int plies) {
        if (has_five(position)) {
            return plies >= 1;
        }
        const std::optional<Point> move = adviser_(position);
        if (!move || !position.is_free(*move) ||
            PlainBoard{position}.is_foul(*move, position.side_to_move())) {
            return false;
        }
        Position next = position;
        next.play(*move);
        return loses_within(next, plies - 1);
    }

    bool loses_within(const Position& position, int plies) {
        if (plies < 2 || position.is_full() || has_five(position)) {
            return false;
        }
        const Side defender = position.side_to_move();
        const std::vector<Point> threats = fives(position, opponent(defender));
        PlainBoard board{position};
        const auto is_five = [&](Point point) {
            return board.at(point) == Stone::none && board.wins(point, opponent(defender));
        };
        return std::ranges::all_of(free_points(position), [&](Point defence) {
            if (board.with(defence, defender,
                           [&] { return std::ranges::any_of(threats, is_five); }) ||
                board.is_foul(defence, defender)) {
                return true;
            }
            Position next = position;
            next.play(defence);
            return !next.is_full() && wins_within(next, plies - 1);
        });
    }

    static std::vector<Point> fives(const Position& position, Side side) {
        const PlainBoard board{position};
        std::vector<Point> points = free_points(position);
        std::erase_if(points, [&](Point point) { return !board.wins(point, side); });
        return points;
    }

private:
    static bool has_five(const Position& position) {
        return !fives(position, position.side_to_move()).empty();
    }

    Adviser adviser_;
};

}  // namespace zeno::test
