#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "tests/protocol/conversation.hpp"

namespace zeno::test {
namespace {

constexpr const char* yixin_start = "yxshowinfo\nSTART 15 15\n";

Lines messages_with(const Conversation& brain, std::string_view start) {
    Lines lines = lines_of(brain.output());
    std::erase_if(lines, [&](const std::string& line) { return !line.starts_with(start); });
    return lines;
}

}  // namespace

TEST_CASE("Yixin-Board's start-up and its database queries bring only OK and its two ranges") {
    Conversation brain{""};
    CHECK(brain.say("info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO max_depth 225\n"
                    "INFO caution_factor 1\nINFO hash_size 8192\nINFO pondering 0\nINFO rule 2\n"
                    "info usedatabase 1\nyxquerydatabaseall\n7,7\ndone\nyxblockpathreset\n") ==
          Lines{"OK"});
    CHECK(messages_with(brain, "MESSAGE INFO MAX_").size() == 2);
    CHECK(brain.position().rule() == Rule::renju);
    CHECK(Conversation{"yxshowinfo\nSTART 15\nINFO rule 2"}.position().rule() == Rule::renju);
}

TEST_CASE("Yixin-Board's points are row,column, and its rows are named from the bottom") {
    Conversation brain{"start 20 10\ninfo show_detail 1"};
    CHECK(brain.reply("board\n0,15,2\n9,19,1\n9,18,1\n9,17,1\n9,16,1\ndone") == "9,15");
    CHECK(messages_with(brain, "MESSAGE REALTIME BEST ") == Lines{"MESSAGE REALTIME BEST 9,15"});
    CHECK(messages_with(brain, "MESSAGE REALTIME PV ") == Lines{"MESSAGE REALTIME PV p1"});
    brain.say("info show_detail 0\nTURN 5,5");
    CHECK(messages_with(brain, "MESSAGE REALTIME").empty());
}

TEST_CASE("YXNBEST ranks different moves, plays the first, and TURN follows it") {
    Conversation brain{yixin_start + board_command(quiet_opening, "yxboard")};
    const std::string move = brain.reply("INFO max_node 4000\nyxnbest 3");
    const Lines ranks = messages_with(brain, "MESSAGE (");
    REQUIRE(ranks.size() == 3);
    CHECK(ranks[0].starts_with("MESSAGE (1) " + move + " | rating "));
    std::set<std::string> moves;
    for (const std::string& rank : ranks) {
        moves.insert(rank.substr(12, rank.find('|') - 12));
    }
    CHECK(moves.size() == 3);
    brain.move("TURN 14,14");
    CHECK(brain.position().at(parse_point(move)) == Stone::black);
    CHECK(brain.position().at({14, 14}) == Stone::white);
}

TEST_CASE("YXNBEST counts mirror images once, and stops when the moves run out") {
    Conversation brain{"start 5 5\nyxboard\ndone"};
    brain.move("yxnbest 25");
    CHECK(messages_with(brain, "MESSAGE (").size() == 6);
}

TEST_CASE("a blocked move is not played until it is allowed again") {
    const std::string request = "start 15 15\n" + board_command("a1o1a2o3a3o5a4o7");
    const std::string block = "yxblock\n0,4\ndone\n";
    Conversation brain{yixin_start};
    CHECK(brain.say(block + request).back() != "0,4");
    CHECK(brain.say(request).back() != "0,4");
    CHECK(brain.say("yxblockundo\n0,4\ndone\n" + request).back() == "0,4");
    CHECK(brain.say(block + "yxblockreset\n" + request).back() == "0,4");
}

TEST_CASE("YXBALANCEONE aims at the rating that it is given") {
    const std::string open_three = board_command("h8a1i8a3j8o15", "yxboard");
    Conversation brain{std::string{yixin_start} + "INFO max_node 20000"};
    const std::set<std::string> open_fours{"6,7", "10,7"};
    CHECK_FALSE(open_fours.contains(brain.reply(open_three + "yxbalanceone 0")));
    brain.move(open_three + "yxbalanceone 30000");
    CHECK(messages_with(brain, "MESSAGE rating +29").size() == 1);
}

TEST_CASE("after YXSHOWINFO a START of the same size keeps the table and the blocks") {
    Conversation brain{"yxshowinfo\nSTART 15\nyxblock\n0,4\ndone\n" + board_command(quiet_opening)};
    CHECK(brain.reply("start 15\nyxquerydatabaseallt\n7,7\ndone") == "OK");
    CHECK(brain.engine().table().used > 0);
    const std::string request = board_command("a1o1a2o3a3o5a4o7");
    CHECK(brain.reply(request) != "0,4");
    CHECK(brain.say("start 16\n" + request).back() == "0,4");
}

TEST_CASE("win rates are sent only to the GUI that asks for them") {
    Conversation brain{yixin_start + board_command("h8a1i8a3j8o15", "yxboard")};
    brain.say("info show_detail 3\nyxnbest 2");
    CHECK(messages_with(brain, "INFO PV ") ==
          Lines{"INFO PV 0", "INFO PV DONE", "INFO PV 1", "INFO PV DONE"});
    CHECK(messages_with(brain, "INFO EVAL ").at(0) == "INFO EVAL +M3");
    CHECK(messages_with(brain, "INFO WINRATE ").at(0) == "INFO WINRATE 1.0000");
    CHECK(messages_with(brain, "INFO BESTLINE ").size() == 2);
    brain.say("info show_detail 1\n" + board_command(quiet_opening));
    CHECK(messages_with(brain, "INFO ").empty());
}

TEST_CASE("YXSEARCHDEFEND lists the moves that do not lose") {
    Conversation brain{yixin_start + board_command("h8a1i8o15j8", "yxboard")};
    brain.move("INFO max_node 3000\nyxsearchdefend");
    std::set<std::string> defences;
    for (const std::string& rank : messages_with(brain, "MESSAGE (")) {
        defences.insert(rank.substr(12, rank.find(" |") - 12));
    }
    CHECK(defences == std::set<std::string>{"6,7", "10,7"});
}

TEST_CASE("YXBALANCETWO plays a move for each side") {
    Conversation brain{yixin_start + board_command("h8i9", "yxboard")};
    CHECK(std::ranges::count(brain.reply("INFO max_node 4000\nyxbalancetwo 0"), ',') == 2);
    CHECK(brain.position().stone_count() == 4);
    brain.say(board_command("h8i9", "yxboard") + "INFO timeout_turn 0\nyxbalancetwo 0");
    // A chance from 40% to 60%.
    CHECK(std::abs(std::stoi(messages_with(brain, "MESSAGE rating ").at(0).substr(15))) < 81);
    CHECK(brain.position().side_to_move() == Side::black);
}

TEST_CASE("the table's use can be shown and cleared") {
    Conversation brain{yixin_start + board_command(quiet_opening)};
    brain.say("start 15 15\nyxshowhashusage");
    CHECK(brain.output().starts_with("OK\nMESSAGE table "));
    CHECK(brain.output().find("| 0 of ") == std::string::npos);
    CHECK(brain.say("yxhashclear\nyxshowhashusage").empty());
    CHECK(brain.output().find("| 0 of ") != std::string::npos);
}

TEST_CASE("Yixin-Board's Swap2 steps are answered in its messages") {
    Conversation brain{yixin_start};
    CHECK(brain.say("yxswap2step1").empty());
    CHECK(messages_with(brain, "MESSAGE SWAP2 MOVE").size() == 3);
    brain.say(board_command("h8a1i8", "yxboard") + "yxswap2step2");
    CHECK(brain.output() == "MESSAGE SWAP2 SWAP1 YES\n");
    brain.say(board_command("a1h8o1i8a15", "yxboard") + "yxswap2step3");
    CHECK(brain.output() == "MESSAGE SWAP2 SWAP2 NO\n");
}

}  // namespace zeno::test
