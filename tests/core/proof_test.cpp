#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/proof/move_list.hpp"
#include "core/rating/model.hpp"
#include "protocol/text/notation.hpp"
#include "tests/core/diagram.hpp"
#include "tests/core/random_positions.hpp"
#include "tests/core/win_checker.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::test {
namespace {

std::vector<Point> forced_replies(const Position& position) {
    const Model model{Weights::built_in(), position.rule()};
    Board board{position, model.linear};
    FourSearch fours{board.lines()};
    const MoveList list = list_moves(board, fours, board.summary(), 1);
    REQUIRE(list.is_complete);
    std::vector<Point> replies;
    for (const Point point : free_points(position)) {
        if (std::ranges::count(list.moves, position.size().index_of(point)) > 0) {
            replies.push_back(point);
        }
    }
    return replies;
}

}  // namespace

TEST_CASE("an open three is answered by a block or by a four") {
    const Diagram diagram{Rule::freestyle, Side::white, R"(
        . . . . . . . . .
        . . * X X X * . .
        . . . . . . . . .
        X O O O * * . . .
    )"};
    CHECK(forced_replies(diagram.position) == diagram.marked);
}

TEST_CASE("a threatened four-three is answered on either line") {
    const Diagram diagram{Rule::freestyle, Side::white, R"(
        . . . . . . . .
        . . . . * . . .
        . . . . X . . .
        . . . . X . . .
        O X X X * * . .
        . . . . * . . .
        . . . . . . . .
    )"};
    CHECK(forced_replies(diagram.position) == diagram.marked);
}

TEST_CASE("in caro the far end stops a four too") {
    const Diagram diagram{Rule::caro, Side::white, "O X X X X * * ."};
    CHECK(forced_replies(diagram.position) == diagram.marked);
    const Diagram open_ended{Rule::caro, Side::white, "O . X X X X * ."};
    CHECK(forced_replies(open_ended.position) == open_ended.marked);
}

TEST_CASE("White wins with a four whose block is a foul") {
    const Diagram diagram{Rule::renju, Side::white, R"(
        . . . . . . . . .
        . . . . . . . . .
        . . . . X . X . .
        . . . . X X . . .
        X O O O . * . . .
        . . . . . . . . .
        . . . . . . . . .
    )"};
    Engine engine{small_settings()};
    const Report report = think(engine, diagram.position, 100);
    CHECK(report.outcome == Outcome::win);
    CHECK(report.moves.at(0).move == diagram.marked.at(0));
}

TEST_CASE("a search by fours goes on with an older four that has gained a three") {
    const Diagram diagram{Rule::freestyle, Side::black, R"(
        . . . . . . . . . . . .
        . . . . . . . . . . . .
        . O X X X * * . . . . .
        . . . O O . X O . . . .
        . . . . . O . O . . . .
        . . . . . * * X X X O .
        . . . . . . . . . . . .
        . . . . . . . . . . . .
    )"};
    Lines lines{diagram.position};
    std::vector<Cell> fours;
    for (const Point point : diagram.marked) {
        fours.push_back(diagram.position.size().index_of(point));
    }
    CHECK(FourSearch{lines}.find(Side::black, fours).value_or(FourWin{}).plies == 7);
}

TEST_CASE("the leads find the same win by fours as all starts, also after a defender's stone") {
    std::mt19937 random{11};
    int wins = 0;
    int dropped = 0;
    for (const Rule rule : {Rule::freestyle, Rule::standard, Rule::renju, Rule::caro}) {
        const Model model{Weights::built_in(), rule};
        for (int round = 0; round < 60; ++round) {
            Position position{{9, 9}, rule};
            play_at_random(position, 30 + round % 2, random);
            Board board{position, model.linear};
            if (((board.summary().own | board.summary().enemy) & threat::five) != 0) {
                continue;
            }
            const Side defender = board.side_to_move();
            const Side attacker = opponent(defender);
            const CellList starts = board.cells_with(attacker, threat::four);
            const CellList leads = list_leads(board, attacker, starts);
            dropped += starts.size() - leads.size();
            FourSearch fours{board.lines()};
            for (const Cell cell : board.best_cells(max_cells)) {
                if ((board.threats(cell, defender) & threat::four) != 0) {
                    continue;
                }
                const TrialStone stone{board.lines(), cell, defender};
                const FourWin win = fours.find(attacker, starts).value_or(FourWin{});
                REQUIRE(fours.find(attacker, starts, leads).value_or(FourWin{}).move == win.move);
                wins += win.move == no_cell ? 0 : 1;
            }
        }
    }
    CHECK(wins > 100);
    CHECK(dropped > 100);
}

TEST_CASE("claimed wins hold against every legal defence, within the announced length") {
    std::mt19937 random{6};
    for (const Rule rule : all_rules) {
        CAPTURE(protocol::rule_name(rule));
        Engine engine{small_settings()};
        WinChecker checker{[&](const Position& position) {
            const Report report = think(engine, position, 20'000);
            return report.outcome == Outcome::win ? std::optional{report.moves.at(0).move}
                                                  : std::nullopt;
        }};
        int checked = 0;
        for (int attempt = 0; attempt < 2000 && checked < 12; ++attempt) {
            Position position{{9, 8}, rule};
            const auto moves = play_at_random(position, 24 + attempt % 16, random);
            const Report report = think(engine, position, 1000);
            if (report.outcome == Outcome::win && report.plies >= 5 && report.plies <= 13) {
                CAPTURE(protocol::move_names(moves));
                CHECK(checker.wins_within(position, report.plies));
                ++checked;
            }
        }
        CHECK(checked == 12);
    }
}

TEST_CASE("no shared forced win is called lost, and a proved one's line ends in a five" *
          doctest::skip(shared_data_missing())) {
    std::ifstream file{shared_data() / "forced-wins.txt"};
    Engine engine{small_settings()};
    int proved = 0;
    for (std::string line; std::getline(file, line);) {
        std::string rule;
        std::string moves;
        if (!(std::istringstream{line} >> rule >> moves) || rule == "#") {
            continue;
        }
        CAPTURE(line);
        Position position =
            protocol::position_after({}, protocol::parse_rule(rule), protocol::parse_moves(moves));
        const Side winner = position.side_to_move();
        engine.clear();
        const Report report = think(engine, position, 5000);
        REQUIRE((report.outcome == Outcome::win || report.outcome == Outcome::open));
        if (report.outcome == Outcome::win) {
            std::ranges::for_each(report.main_line, [&](Point move) { position.play(move); });
            CHECK(position.side_to_move() == opponent(winner));
            CHECK(PlainBoard{position}.wins(report.main_line.back(), winner));
            CHECK(std::ssize(report.main_line) <= report.plies);
            ++proved;
        }
    }
    CHECK(proved >= 20);
}

}  // namespace zeno::test
