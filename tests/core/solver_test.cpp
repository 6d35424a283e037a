#include "core/solver.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "protocol/text/notation.hpp"
#include "tests/core/random_positions.hpp"

namespace zeno::test {
namespace {

/// Decides wins by fours from the plain rules alone.
class PlainFours {
public:
    explicit PlainFours(const Position& position)
        : board_(position), points_(free_points(position)), attacker_(position.side_to_move()) {}

    bool wins_within(int plies) {
        return !fives(attacker_).empty() ||
               std::ranges::any_of(points_, [&](Point move) { return wins_by(move, plies); });
    }

    bool wins_by(Point move, int plies) {
        return plies >= 3 && is_legal(move, attacker_) && board_.with(move, attacker_, [&] {
            const std::vector<Point> threats = fives(attacker_);
            return !threats.empty() && fives(opponent(attacker_)).empty() &&
                   std::ranges::all_of(points_, [&](Point reply) {
                       return loses_after(reply, threats, plies - 2);
                   });
        });
    }

private:
    bool loses_after(Point reply, const std::vector<Point>& threats, int plies) {
        const auto is_five = [&](Point point) {
            return point != reply && board_.wins(point, attacker_);
        };
        const auto with_reply = [&](auto ask) {
            return board_.with(reply, opponent(attacker_), ask);
        };
        return board_.at(reply) != Stone::none ||
               with_reply([&] { return std::ranges::any_of(threats, is_five); }) ||
               !is_legal(reply, opponent(attacker_)) ||
               with_reply([&] { return wins_within(plies); });
    }
    bool is_legal(Point point, Side side) {
        return board_.at(point) == Stone::none && !board_.is_foul(point, side);
    }
    std::vector<Point> fives(Side side) {
        std::vector<Point> points;
        std::ranges::copy_if(points_, std::back_inserter(points), [&](Point point) {
            return board_.at(point) == Stone::none && board_.wins(point, side);
        });
        return points;
    }

    PlainBoard board_;
    std::vector<Point> points_;
    Side attacker_;
};

Solution solved(const Position& position, const Problem& problem) {
    return solve(position, problem, small_settings(), {});
}

void check_line(Position position, const std::vector<Point>& line) {
    REQUIRE(line.size() % 2 == 1);
    for (const Point& move : line) {
        REQUIRE(position.is_free(move));
        PlainBoard board{position};
        REQUIRE(board.wins(move, position.side_to_move()) == (&move == &line.back()));
        REQUIRE_FALSE(board.is_foul(move, position.side_to_move()));
        position.play(move);
    }
}

}  // namespace

TEST_CASE("the shortest win by fours, its first moves and its absence agree with the plain rules") {
    std::mt19937 random{15};
    int wins = 0;
    int nones = 0;
    for (const Rule rule : all_rules) {
        for (int round = 0; round < 24; ++round) {
            Position position{{8, 7}, rule};
            const auto moves = play_at_random(position, 20 + round % 10, random);
            CAPTURE(protocol::rule_name(rule));
            CAPTURE(protocol::move_names(moves));
            const Solution solution = solved(position, {Means::fours, true, true});
            PlainFours plain{position};
            const int plies = static_cast<int>(solution.line.size());
            if (solution.verdict == Solution::Verdict::none) {
                CHECK_FALSE(plain.wins_within(any_length));
                ++nones;
            } else if (plies != 1) {
                check_line(position, solution.line);
                CHECK(solution.is_shortest);
                CHECK(plain.wins_within(plies));
                CHECK_FALSE(plain.wins_within(plies - 2));
                std::vector<Point> firsts = free_points(position);
                std::erase_if(firsts, [&](Point move) { return !plain.wins_by(move, any_length); });
                CHECK(solution.first_moves == firsts);
                ++wins;
            }
        }
    }
    CHECK(wins >= 15);
    CHECK(nones >= 15);
}

TEST_CASE("two open twos win by threats in five plies, and not by fours") {
    const Position position =
        protocol::position_after({}, Rule::freestyle, protocol::parse_moves("g8a1h8o1i7a15i6o15"));
    CHECK(solved(position, {Means::fours}).verdict == Solution::Verdict::none);
    for (const Means means : {Means::threats, Means::any}) {
        const Solution solution = solved(position, {means, true});
        check_line(position, solution.line);
        CHECK(solution.line.size() == 5);
        CHECK(solution.is_shortest);
    }
}

TEST_CASE("a win that needs a quiet move is none by threats") {
    const Position position = after("d8e6b1f3i2h7a6c7b2d4c6", Rule::freestyle, {9, 8});
    CHECK(solved(position, {Means::threats}).verdict == Solution::Verdict::none);
    check_line(position, solved(position, {Means::any}).line);
}

TEST_CASE("a proof that does not fit into the table still gives its whole line") {
    Settings settings;
    settings.memory_bytes = 256 << 10;
    for (const char* moves :
         {"e6i4g5g11a3j8e2h11a11i11f11a8h4g3k4i6", "k1c3d11g1k9k11d4k10e3a5a6h1c2j7",
          "i7a8a7g3a10b10e1i11k11c1c4j5e5h7j8a5"}) {
        CAPTURE(moves);
        const Position position = after(moves, Rule::freestyle, {11, 11});
        check_line(position, solve(position, {Means::any}, settings, {}).line);
    }
}

TEST_CASE("a problem that is stopped stays open") {
    const std::atomic<bool> stop = true;
    const Position position =
        protocol::position_after({}, Rule::freestyle, protocol::parse_moves("h8i9"));
    CHECK(solve(position, {}, small_settings(), {std::nullopt, &stop}).verdict ==
          Solution::Verdict::open);
}

}  // namespace zeno::test
