#pragma once

#include <array>
#include <vector>

#include "core/position/position.hpp"

namespace zeno::test {

constexpr std::array all_rules{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro_overline,
                               Rule::caro};

/// The rules word for word, by walking along a grid. It shares no table with the engine.
class PlainBoard {
public:
    static constexpr std::array<Point, 4> steps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

    explicit PlainBoard(const Position& position) : size_(position.size()), rule_(position.rule()) {
        for (int index = 0; index < size_.area(); ++index) {
            stones_.push_back(position.at(size_.point_at(index)));
        }
    }

    [[nodiscard]] Stone at(Point point) const {
        return size_.contains(point) ? stones_[size_.index_of(point)] : Stone::dead;
    }
    /// What `ask` says while a stone stands on the empty point.
    template <typename Ask>
    auto with(Point point, Side side, Ask ask) {
        stones_[size_.index_of(point)] = stone_of(side);
        const auto answer = ask();
        stones_[size_.index_of(point)] = Stone::none;
        return answer;
    }
    /// The empty points of the line within five steps.
    [[nodiscard]] std::vector<Point> near(Point point, Point step) const {
        std::vector<Point> points;
        for (int n = -5; n <= 5; ++n) {
            if (n != 0 && at(along(point, step, n)) == Stone::none) {
                points.push_back(along(point, step, n));
            }
        }
        return points;
    }

    // These count the point as the side's stone, whether or not it is there.
    [[nodiscard]] int run_length(Point point, Point step, Side side) const {
        return 1 + run(point, step, 1, side) + run(point, step, -1, side);
    }
    [[nodiscard]] bool wins_along(Point point, Point step, Side side) const {
        const int length = run_length(point, step, side);
        if (length != 5) {
            return length > 5 && (rule_ == Rule::freestyle || rule_ == Rule::caro_overline ||
                                  (rule_ == Rule::renju && side == Side::white));
        }
        const auto is_blocked = [&](int way) {
            return at(along(point, step, way * (run(point, step, way, side) + 1))) ==
                   stone_of(opponent(side));
        };
        return !(is_caro(rule_) && is_blocked(1) && is_blocked(-1));
    }
    [[nodiscard]] bool wins(Point point, Side side) const {
        return wins_along(point, steps[0], side) || wins_along(point, steps[1], side) ||
               wins_along(point, steps[2], side) || wins_along(point, steps[3], side);
    }
    /// How many points would complete a five through this one.
    int five_points(Point point, Point step, Side side) {
        int count = 0;
        for (const Point next : near(point, step)) {
            count += with(next, side, [&] { return wins_along(point, step, side); }) ? 1 : 0;
        }
        return count;
    }
    bool is_straight_four(Point point, Point step, Side side) {
        return run_length(point, step, side) == 4 && five_points(point, step, side) == 2;
    }

    bool is_foul(Point point, Side side) {
        if (rule_ != Rule::renju || side != Side::black || wins(point, side)) {
            return false;
        }
        return with(point, side, [&] {
            int fours = 0;
            int threes = 0;
            for (const Point step : steps) {
                if (run_length(point, step, side) > 5) {
                    return true;
                }
                const int fives = five_points(point, step, side);
                fours += is_straight_four(point, step, side) ? 1 : fives;
                threes += fives == 0 && is_real_three(point, step) ? 1 : 0;
            }
            return fours > 1 || threes > 1;
        });
    }

private:
    static Point along(Point point, Point step, int n) {
        return {point.x + n * step.x, point.y + n * step.y};
    }
    [[nodiscard]] int run(Point point, Point step, int way, Side side) const {
        int length = 0;
        while (at(along(point, step, way * (length + 1))) == stone_of(side)) {
            ++length;
        }
        return length;
    }
    bool is_real_three(Point point, Point step) {
        bool is_real = false;
        for (const Point next : near(point, step)) {
            const auto is_straight = [&] { return is_straight_four(point, step, Side::black); };
            is_real = is_real || (with(next, Side::black, is_straight) &&
                                  !wins(next, Side::black) && !is_foul(next, Side::black));
        }
        return is_real;
    }

    Size size_;
    Rule rule_;
    std::vector<Stone> stones_;
};

}  // namespace zeno::test
