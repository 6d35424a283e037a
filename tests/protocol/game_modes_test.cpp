#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "core/game/referee.hpp"
#include "core/position/twins.hpp"
#include "protocol/input/opening_steps.hpp"
#include "tests/protocol/conversation.hpp"

namespace zeno::test {
namespace {

std::string swap2_command(std::string_view moves) {
    std::string text = "SWAP2BOARD\n";
    for (const Point move : parse_moves(moves)) {
        text += point_text(move) + '\n';
    }
    return text + "DONE";
}

/// How often, in a hundred tries, a level blocks White's four in the first column.
int blocks_in_hundred(int level, std::string_view last_moves) {
    const Position position = position_after({}, Rule::freestyle, parse_moves("h8a1j9a2l12a3n5a4"));
    WeakPlayer player;
    int blocks = 0;
    for (int seed = 0; seed < 100; ++seed) {
        Limits limits;
        limits.positions = 20;
        const Report report = player.think(level, position, parse_moves(last_moves), limits, seed);
        blocks += report.moves.front().move == Point{0, 4} ? 1 : 0;
    }
    return blocks;
}

/// Asks the brain for one step, and has the referee check the reply.
Opening after_step(Conversation& brain, Opening opening) {
    const int step = opening.step_index();
    REQUIRE_MESSAGE(brain.say(step_request(opening)).empty(), brain.output());
    bool is_complete = false;
    for (const std::string& line : lines_of(brain.output())) {
        REQUIRE_FALSE(is_complete);
        is_complete = apply_step_reply(opening, step, line);
    }
    REQUIRE_MESSAGE(is_complete, brain.output());
    return opening;
}

Opening renju_step(std::string_view rule, int step, std::string_view stones, int count = 0) {
    return {*find_opening_rule(rule), {}, Rule::renju, step, parse_moves(stones), count};
}

}  // namespace

TEST_CASE("the brain takes both sides of every opening rule, lawfully and with variety") {
    for (const OpeningRule& rule : opening_rules()) {
        if (rule.name == "swap2") {
            continue;
        }
        CAPTURE(rule.name);
        Conversation brain{"START 15\nINFO rule " + std::to_string(static_cast<int>(rule.rule))};
        std::set<std::string> openings;
        for (int game = 0; game < 4; ++game) {
            Opening opening{rule, {}, rule.rule};
            while (!opening.is_done()) {
                opening = after_step(brain, opening);
            }
            openings.insert(move_names(opening.stones()));
        }
        CHECK(openings.size() > 1);
    }
}

TEST_CASE("in renju the brain swaps when that pays, and keeps the weakest offer") {
    Conversation brain{"START 15\nINFO rule 4\nINFO max_node 3000"};
    // White's fourth stone is wasted, so even the eighth best fifth move wins.
    CHECK(after_step(brain, renju_step("soosyrv8", 3, "h8h9i9a1", 8)).openers_colour() ==
          Side::black);
    CHECK(after_step(brain, renju_step("rif", 1, "h8h9i9")).openers_colour() == Side::white);
    CHECK(after_step(brain, renju_step("soosyrv8", 5, "h8h9i9g7i8a1i10")).stones().back() ==
          Point{0, 0});
    CHECK(after_step(brain, renju_step("taraguchi10", 7, "h8h9i9k5")).task() ==
          Opening::Task::offer);
}

TEST_CASE("in Swap2 the brain sometimes adds two stones to a level start, and plays on") {
    Conversation brain{"START 15\nINFO rule 1\nINFO max_node 2000"};
    for (int game = 0; game < 100; ++game) {
        std::string stones = brain.reply(swap2_command(""));
        std::ranges::replace(stones, ' ', '\n');
        if (std::ranges::count(brain.reply("SWAP2BOARD\n" + stones + "\nDONE"), ',') == 2) {
            REQUIRE(brain.position().stone_count() == 5);
            const Point corner = brain.position().is_free({0, 0}) ? Point{0, 0} : Point{14, 14};
            const Point move = brain.move("TURN " + point_text(corner));
            CHECK(brain.position().at(move) == Stone::black);
            return;
        }
    }
    FAIL("it never added two stones");
}

TEST_CASE("no level passes up its own five") {
    const Position position = position_after({}, Rule::freestyle, parse_moves("a1h8a2j9a3l12a4n5"));
    WeakPlayer player;
    for (int seed = 0; seed < 60; ++seed) {
        const Report report = player.think(seed % 3 + 1, position, parse_moves("n5"), {}, seed);
        CHECK(report.moves.front().move == Point{0, 4});
    }
}

TEST_CASE("in Swap2 the brain takes the better colour, and the game goes on from there") {
    Conversation brain{"START 15\nINFO rule 1"};
    CHECK(brain.reply(swap2_command("h8a1i8")) == "SWAP");
    const Point as_black = brain.move("TURN 14,14");
    CHECK(brain.position().at(as_black) == Stone::black);
    CHECK(brain.reply(swap2_command("h8a1i8o1i9")) == "SWAP");
    for (const char* moves : {"a1h8o1", "a1h8o1i8a15"}) {
        const Point as_white = brain.move(swap2_command(moves));
        CHECK(brain.position().at(as_white) == Stone::white);
    }
}

TEST_CASE("Swap2 proposals differ, and are more level than three stones in the centre") {
    Conversation brain{"START 15\nINFO rule 1\nINFO max_node 10000"};
    const std::string first = brain.reply(swap2_command(""));
    CHECK(std::ranges::count(first, ',') == 3);
    REQUIRE(brain.position().stone_count() == 3);
    const auto imbalance = [](const Position& position) {
        Limits limits;
        limits.positions = 2000;
        return std::abs(Chooser{{}, {}}.analyse(position, limits).rating);
    };
    CHECK(imbalance(brain.position()) <
          imbalance(position_after({}, Rule::standard, parse_moves("h8a1i8"))));
    CHECK(brain.reply(swap2_command("")) != first);
}

TEST_CASE("the brain ponders only when asked to, and only on the opponent's turn in a live game") {
    const std::string request = board_command(quiet_opening);
    const std::string start = "START 15\nINFO pondering 1\n";
    CHECK_FALSE(Conversation{"START 15\n" + request}.ponders());
    CHECK(Conversation{start + request + "INFO time_left 5000\nYXSHOWFORBID"}.ponders());
    for (const char* ending :
         {"RESTART", "TAKEBACK 2,2", "START 15", "YXSTOP", "INFO pondering 0"}) {
        CAPTURE(ending);
        CHECK_FALSE(Conversation{start + request + ending}.ponders());
    }
    CHECK_FALSE(Conversation{start + board_command("a1o1a2o3a3o5a4o7")}.ponders());
}

TEST_CASE("in a continuous game a five dies, and play goes on to a full board") {
    Conversation brain{"RECTSTART 9,8\nINFO rule 2"};
    CHECK(brain.reply(board_command("a1i1a2i3a3i5a4i7")) == "0,4");
    CHECK(brain.position().at({0, 0}) == Stone::dead);
    CHECK(brain.position().at({0, 4}) == Stone::dead);
    brain.say("INFO max_node 20");
    for (int index = 0; index < 72; ++index) {
        const Position position = brain.position();
        if (const Point point = position.size().point_at(index); position.is_free(point)) {
            if (position.stone_count() == 71) {
                return;
            }
            brain.move("TURN " + point_text(point));
            REQUIRE_FALSE(winner(brain.position()));
        }
    }
    FAIL("the opponent's turn never came to the last point");
}

TEST_CASE("a book for another game is named once, and the brain plays without it") {
    Conversation brain{"START 15", {.book = std::make_shared<Book>(Size{}, Rule::renju)}};
    brain.move("BEGIN");
    CHECK(brain.output().find("MESSAGE playing without the book: it is for renju on 15x15") !=
          std::string::npos);
    brain.move("TURN 0,0");
    CHECK(lines_of(brain.output()).size() == 2);
}

TEST_CASE("weak levels overlook a threat the more, the weaker they are and the farther it is") {
    CHECK(blocks_in_hundred(1, "n5") < blocks_in_hundred(1, "a2a4"));
    CHECK(blocks_in_hundred(1, "n5") < blocks_in_hundred(3, "n5"));
    CHECK(blocks_in_hundred(top_level - 1, "n5") == 100);
}

TEST_CASE("the weakest level plays only legal moves, to the last point of the board") {
    WeakPlayer player;
    for (int seed = 0; seed < 10; ++seed) {
        Position position{{7, 6}, Rule::renju};
        while (!position.is_full() && !winner(position)) {
            const Point move = player.think(1, position, {}, {}, seed).moves.front().move;
            REQUIRE(position.is_free(move));
            const auto fouls = static_cast<int>(forbidden_points(position).size());
            REQUIRE((judge_move(position, move) != Verdict::foul ||
                     position.stone_count() + fouls == 42));
            position.play(move);
        }
    }
}

TEST_CASE("a move has twins only where the position is symmetric") {
    const auto twin_count = [](const char* moves) {
        return twins_of(position_after({}, Rule::freestyle, parse_moves(moves)), {1, 2}).size();
    };
    CHECK(twin_count("h8") == 8);
    CHECK(twin_count("h8i9") == 2);
    CHECK(twin_count("h8i10") == 1);
}

}  // namespace zeno::test
