#include "core/game/referee.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "protocol/text/notation.hpp"
#include "tests/core/diagram.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::test {
namespace {

/// The verdict on Black's move at the star of one row.
Verdict verdict_in_row(Rule rule, const std::string& row) {
    const Diagram diagram{rule, Side::black, row};
    return judge_move(diagram.position, diagram.marked.at(0));
}

}  // namespace

TEST_CASE("an overline wins, does nothing or is a foul, by the rule") {
    const std::string row = ". X X X * X X .";
    CHECK(verdict_in_row(Rule::freestyle, row) == Verdict::five);
    CHECK(verdict_in_row(Rule::standard, row) == Verdict::play_on);
    CHECK(verdict_in_row(Rule::renju, row) == Verdict::foul);
    CHECK(verdict_in_row(Rule::caro, row) == Verdict::play_on);
    CHECK(verdict_in_row(Rule::caro_overline, "O X X X * X X O") == Verdict::five);
}

TEST_CASE("in caro only a stone right next to a five blocks it") {
    for (const Rule rule : {Rule::caro, Rule::caro_overline}) {
        CHECK(verdict_in_row(rule, "O X X * X X O") == Verdict::play_on);
        CHECK(verdict_in_row(rule, "X X * X X O .") == Verdict::five);
        CHECK(verdict_in_row(rule, "O . X X * X X O") == Verdict::five);
    }
}

TEST_CASE("two fours in one line are a foul") {
    CHECK(verdict_in_row(Rule::renju, "X . X * X . X") == Verdict::foul);
    CHECK(verdict_in_row(Rule::renju, "X X . X * . X X") == Verdict::foul);
    CHECK(verdict_in_row(Rule::renju, ". X X * X .") == Verdict::play_on);
}

TEST_CASE("a double three is forbidden, unless one of them has no room") {
    const Diagram diagram{Rule::renju, Side::black, R"(
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
        . . . . X . . . . . . X . .
        . . . . X . . . . . . X . .
        . . X X * . . O . X X . . O
        . . . . . . . . . . . . . .
        . . . . . . . . . . . . . .
    )"};
    CHECK(forbidden_points(diagram.position) == diagram.marked);
}

TEST_CASE("the winning line is found from any of its stones, and dead stones break it") {
    Diagram diagram{Rule::standard, Side::black, ". O O O O O ."};
    CHECK(winner(diagram.position) == Side::white);
    CHECK(winning_line(diagram.position, {4, 0}) == protocol::parse_moves("b1c1d1e1f1"));
    diagram.position.set({2, 0}, Stone::dead);
    CHECK(winner(diagram.position) == std::nullopt);
    CHECK(winning_line(diagram.position, {4, 0}).empty());
}

TEST_CASE("the shared renju positions have the listed fouls" *
          doctest::skip(shared_data_missing())) {
    std::ifstream file{shared_data() / "renju-fouls.txt"};
    int positions = 0;
    for (std::string line; std::getline(file, line);) {
        std::string moves;
        std::string fouls;
        if (!(std::istringstream{line} >> moves >> fouls) || moves == "#") {
            continue;
        }
        CAPTURE(line);
        const auto expected = fouls == "-" ? std::vector<Point>{} : protocol::parse_moves(fouls);
        const auto found = forbidden_points(
            protocol::position_after({}, Rule::renju, protocol::parse_moves(moves)));
        CHECK(std::ranges::is_permutation(found, expected));
        ++positions;
    }
    CHECK(positions >= 500);
}

}  // namespace zeno::test
