#include <doctest/doctest.h>

#include <set>

#include "tests/protocol/conversation.hpp"

namespace zeno::test {

TEST_CASE("before START only ABOUT and INFO are taken") {
    Conversation brain{""};
    CHECK(brain.reply("ABOUT") == "name=\"Zeno\", version=\"" ZENO_VERSION
                                  "\", author=\"the Zeno developers\"");
    for (const char* text : {"BEGIN", "TURN 1,1", "BOARD\n1,1,2\nDONE", "RESTART", "PLAY 1,1",
                             "TAKEBACK 1,1", "YXSHOWFORBID"}) {
        CHECK(brain.reply(text) == "ERROR there is no board yet: send START first");
    }
}

TEST_CASE("START, RECTSTART and RESTART give an empty board and keep the settings") {
    Conversation brain{"START 20\nINFO rule 9\nBEGIN"};
    CHECK(brain.reply("RECTSTART 32,5") == "OK");
    CHECK(brain.position() == Position{{32, 5}, Rule::caro});
    brain.move("TURN 31,4");
    CHECK(brain.reply("RESTART") == "OK");
    CHECK(brain.position() == Position{{32, 5}, Rule::caro});
    CHECK(brain.reply("start 15 15") == "OK");
    CHECK(brain.position() == Position{{15, 15}, Rule::caro});
}

TEST_CASE("only a manager's START forgets the table") {
    Conversation brain{"START 15\n" + board_command(quiet_opening)};
    const std::string first_answer = brain.say("START 15\n" + board_command(quiet_opening)).back();
    const std::uint64_t used = brain.engine().table().used;
    REQUIRE(used > 0);
    brain.say("TAKEBACK " + first_answer + "\nRESTART\nstart 15 15");
    CHECK(brain.engine().table().used == used);
    brain.say("START 15");
    CHECK(brain.engine().table().used == 0);
    CHECK(brain.reply(board_command(quiet_opening)) == first_answer);
}

TEST_CASE("the brain is Black after an even number of stones of a game") {
    Conversation brain;
    const auto colour_of_move = [&](const char* request) {
        const Point move = brain.move(request);
        return brain.position().at(move);
    };
    CHECK(colour_of_move("BOARD\nDONE") == Stone::black);
    CHECK(colour_of_move("BOARD\n1,1,2\nDONE") == Stone::white);
    CHECK(colour_of_move("BOARD\n1,1,2\n9,9,1\nDONE") == Stone::black);
    CHECK(brain.position().at({1, 1}) == Stone::white);
    CHECK(colour_of_move("INFO rule 2\nBOARD\n1,1,1\n9,9,2\n5,5,3\nDONE") == Stone::white);
    CHECK(brain.position().at({5, 5}) == Stone::dead);
}

TEST_CASE("in a diagram the first stone is Black's, and the colours last") {
    Conversation brain{"START 15\nINFO rule 4"};
    const std::string diagram = "BOARD\n5,7,1\n6,7,1\n7,5,1\n7,6,1\n1,13,2\nDONE";
    const Point first = brain.move(diagram);
    CHECK(first != Point{7, 7});
    CHECK(brain.position().at(first) == Stone::black);
    brain.say("TAKEBACK " + point_text(first) + "\nPLAY 0,0");
    const Point second = brain.move("TURN 14,14");
    CHECK(brain.position().at(second) == Stone::black);
    const Point reply = brain.move("BOARD\n1,1,2\n9,9,2\nDONE");
    CHECK(brain.position().at(reply) == Stone::white);
    CHECK(brain.reply("yx" + diagram + "\nYXSHOWFORBID") == "FORBID 0707.");
}

TEST_CASE("PLAY places the brain's stone") {
    Conversation brain;
    CHECK(brain.reply("PLAY 3,4") == "3,4");
    const Point move = brain.move("TURN 4,4");
    CHECK(brain.position().at(move) == Stone::black);
    CHECK(brain.position().at({3, 4}) == Stone::black);
}

TEST_CASE("YXBOARD sets up without a reply, and TURN builds on it") {
    Conversation brain;
    CHECK(brain.say(board_command("h8i9", "YXBOARD") + "YXSTOP").empty());
    CHECK(brain.position() == position_after({}, Rule::freestyle, parse_moves("h8i9")));
    std::vector<Point> moves = parse_moves("h8i9a1");
    moves.push_back(brain.move("TURN 0,0"));
    CHECK(brain.position() == position_after({}, Rule::freestyle, moves));
}

TEST_CASE("FORBID lists Black's fouls as xxyy, and only in renju") {
    const std::string request = board_command("j3a1k3a3l4a5l5a7", "YXBOARD") + "YXSHOWFORBID";
    CHECK(Conversation{"START 15\nINFO rule 4"}.reply(request) == "FORBID 1102.");
    CHECK(Conversation{"start 15 15\ninfo rule 2"}.reply(request) == "FORBID 1102.");
    CHECK(Conversation{"START 15\nINFO rule 2"}.reply(request) == "FORBID .");
    CHECK(Conversation{}.reply(request) == "FORBID .");
}

TEST_CASE("one MESSAGE comes before each move") {
    Conversation brain{"START 15\nBEGIN"};
    const Point move = brain.move(board_command(quiet_opening));
    const Lines lines = lines_of(brain.output());
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].starts_with("MESSAGE rating "));
    CHECK(lines[0].find("| line " + move_name(move)) != std::string::npos);
    CHECK(positions_in(lines[0]) >= 300);
    CHECK(lines[0].find("| table ") != std::string::npos);
}

TEST_CASE("the first move of each game names the rule") {
    Conversation brain{"START 15\nINFO rule 4"};
    for (int game = 0; game < 2; ++game) {
        CHECK(brain.reply("BEGIN") == "7,7");
        CHECK(brain.output().starts_with("MESSAGE playing renju on 15x15\nMESSAGE rating "));
        brain.move("TURN 0,0");
        CHECK(brain.output().starts_with("MESSAGE rating "));
        brain.say("RESTART");
    }
}

TEST_CASE("games vary only against a person, or on request") {
    const auto distinct_games = [](const std::string& info, bool varies) {
        Conversation brain{info, {.book = {}, .varies = varies}};
        std::set<Lines> games;
        for (int game = 0; game < 4; ++game) {
            games.insert(brain.say("START 15\nTURN 7,7\nTURN 0,0\nTURN 14,0"));
        }
        return games.size();
    };
    CHECK(distinct_games("INFO game_type 1", false) == 1);
    CHECK(distinct_games("INFO game_type 0", false) > 1);
    CHECK(distinct_games("INFO game_type 1", true) > 1);
}

TEST_CASE("after take-backs the board, key and static rating are those of a fresh BOARD") {
    for (const char* rule : {"0", "1", "4", "8", "9"}) {
        const std::string start = std::string{"START 15\nINFO rule "} + rule + '\n';
        Conversation undone{start + board_command(quiet_opening, "YXBOARD")};
        const Position before = undone.position();
        const std::string first = undone.reply("TURN 14,14");
        const std::string second = undone.reply("TURN 0,14");
        for (const std::string& stone : Lines{second, "0,14", first, "14,14"}) {
            CHECK(undone.reply("TAKEBACK " + stone) == "OK");
        }
        CHECK(undone.position() == before);

        undone.move("TURN 4,4");
        const Conversation fresh{start + board_command(std::string{quiet_opening} + "e5")};
        CHECK(undone.engine().key() == fresh.engine().key());
        CHECK(undone.engine().static_rating() == fresh.engine().static_rating());
    }
}

}  // namespace zeno::test
