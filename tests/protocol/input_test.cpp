#include <doctest/doctest.h>

#include <random>
#include <utility>

#include "tests/protocol/conversation.hpp"

namespace zeno::test {

TEST_CASE("letter case, line endings, byte order marks and blanks make no difference") {
    Conversation clean{""};
    const Lines expected = clean.say("START 15\nBOARD\n7,7,1\n8,8,2\nDONE\nTURN 0,1\n");
    REQUIRE(expected.size() == 3);
    const std::string crlf = "START 15\r\nBOARD\r\n7,7,1\r\n8,8,2\r\nDONE\r\nTURN 0,1\r\n";
    std::string little_endian = "\xFF\xFE";
    std::string big_endian = "\xFE\xFF";
    for (const char c : crlf) {
        little_endian += {c, '\0'};
        big_endian += {'\0', c};
    }
    for (const std::string& text :
         Lines{crlf, "\xEF\xBB\xBF" + crlf, little_endian, big_endian,
               "start 15\rBoard\r7,7,1\r8,8,2\rdone\rtUrN 0,1",
               "\n \n  START\t 15 \nBOARD \n\n 7 , 7 , 1 \n8, 8, 2\n DONE\nTURN  0 ,1 \n\n"}) {
        CAPTURE(text);
        CHECK(Conversation{""}.say(text) == expected);
    }
}

TEST_CASE("a line past the limit is not kept, and the next one is read") {
    std::stringbuf input{std::string(1'000'000, 'x') + "\nABOUT\n"};
    LineReader reader{input};
    CHECK(reader.next()->size() == max_line_length + 1);
    CHECK(reader.next() == "ABOUT");
    CHECK_FALSE(reader.next());

    std::string longest = "RESTART";
    longest.resize(max_line_length, ' ');
    CHECK(Conversation{}.reply(longest) == "OK");
    CHECK(Conversation{}.reply(longest + ' ') == "ERROR the line is longer than 4096 bytes");
}

TEST_CASE("bad input gets one line with the cause, and the position stays") {
    std::string endless_board = "BOARD\n";
    for (int i = 0; i < 2000; ++i) {
        endless_board += "1,1,1\n";
    }
    const std::vector<std::pair<std::string, std::string>> refusals{
        {"START 4", "ERROR board size \"4\" is out of range: the least is 5"},
        {"START 33", "ERROR board size \"33\" is out of range: the most is 32"},
        {"START", "ERROR board size must be a whole number, not \"\""},
        {"RECTSTART 15", "ERROR expected width,height, not \"15\""},
        {"RECTSTART 120,80", "ERROR board size \"120\" is out of range: the most is 32"},
        {"BEGIN", "ERROR BEGIN needs an empty board"},
        {"RESTART 20", "ERROR unexpected \"20\" after the command"},
        {"TURN 7,7", "ERROR 7,7 is occupied"},
        {"PLAY 7,7", "ERROR 7,7 is occupied"},
        {"TURN 15,0", "ERROR 15,0 is off the 15x15 board"},
        {"TURN 0,-1", "ERROR 0,-1 is off the 15x15 board"},
        {"TURN 1", "ERROR expected x,y, not \"1\""},
        {"TURN 1,2,3", "ERROR expected x,y, not \"1,2,3\""},
        {"TURN 1,2x", "ERROR y must be a whole number, not \"2x\""},
        {"TURN 4294967297,1", "ERROR x \"4294967297\" is out of range: the most is 2147483647"},
        {"TURN 1,18446744073709551617",
         "ERROR y \"18446744073709551617\" is out of range: the most is 2147483647"},
        {"TAKEBACK 0,0", "ERROR 0,0 is empty: there is no stone to take back"},
        {"TAKEBACK 20,0", "ERROR 20,0 is off the 15x15 board"},
        {"BOARD\n1,1,1\n1,1,2\nDONE", "ERROR 1,1 is listed twice"},
        {"YXBOARD\n1,15,1\nDONE", "ERROR 1,15 is off the 15x15 board"},
        {"BOARD\n1,1,1\noops\n2,2\nDONE", "ERROR stone 2: expected x,y,field, not \"oops\""},
        {"BOARD\n1,1,4\nDONE", "ERROR stone 1: field \"4\" is out of range: the most is 3"},
        {"BOARD\n1,1,3\nDONE", "ERROR field 3, a dead stone, is for continuous games only"},
        {"BOARD now\n1,1,1\nDONE", "ERROR unexpected \"now\" after the command"},
        {"BOARD\n" + std::string(5000, '1') + "\nDONE", "ERROR the line is longer than 4096 bytes"},
        {endless_board + "DONE", "ERROR the list has more than 1024 stones"},
        {"DONE", "ERROR DONE without a BOARD before it"},
        {"HELLO there", "UNKNOWN command \"HELLO\""},
        {"\x1B[2J\xC3", "UNKNOWN command \"?[2J?\""},
        {"SWAP2BOARD\n7,7\n8,8\nDONE", "ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 2"},
        {"SWAP2BOARD\n7,7\n8,8\n7,7\nDONE", "ERROR 7,7 is occupied"},
        {"SWAP2BOARD\n7,7,1\nDONE", "ERROR stone 1: expected x,y, not \"7,7,1\""},
        {"YXBLOCK\n15,0\nDONE", "ERROR 15,0 is off the 15x15 board"},
        {"YXNBEST 0", "ERROR the number of moves \"0\" is out of range: the least is 1"},
        {"YXSWAP2STEP2", "ERROR this step needs 3 stones"},
        {"YXSOOSORVSTEP7\n7,7\nDONE", "UNKNOWN command \"YXSOOSORVSTEP7\""},
        {"YXSOOSORVSTEP1", "ERROR Soosyrv-8 is an opening rule for renju only"},
        {"YXPROSTEP3\n7,7\nDONE", "ERROR this step needs 2 stones"},
        {"YXPROSTEP2\n7,8\nDONE", "ERROR stone 1 must be in the centre"},
        {"YXPROSTEP3\n7,7\n7,7\nDONE", "ERROR 7,7 is occupied"},
        {"YXLIBTODB\nrestart", "UNKNOWN command \"YXLIBTODB\""},
        {"YXDBMERGE\nrestart", "UNKNOWN command \"YXDBMERGE\""},
        {"YXDBSPLIT\nrestart", "UNKNOWN command \"YXDBSPLIT\""},
        {"YXDBTOTXTALL\nrestart", "UNKNOWN command \"YXDBTOTXTALL\""},
        {"YXHASHLOAD\nrestart", "UNKNOWN command \"YXHASHLOAD\""},
    };
    Conversation brain{"START 15\nTURN 7,7"};
    const Position before = brain.position();
    for (const auto& [input, refusal] : refusals) {
        CHECK(brain.say(input) == Lines{refusal});
        CHECK(brain.position() == before);
    }
}

TEST_CASE("a command that breaks into a list of stones is not lost") {
    CHECK(Conversation{}.say("BOARD\n1,1,1\nRESTART") ==
          Lines{"ERROR the list of stones did not end with DONE", "OK"});
    CHECK(Conversation{}.say("SWAP2BOARD\nRESTART").back() == "OK");
    Conversation brain;
    brain.move("BOARD\n1,1,1\nINFO rule 1\nYXSTOP\n2,2,2\nDONE");
    CHECK(brain.position().stone_count() == 3);
    CHECK(brain.position().rule() == Rule::standard);
}

TEST_CASE("INFO is never answered, and a bad value is reported once, before the next move") {
    Conversation brain{"START 15\nINFO rule 1"};
    brain.say(
        "INFO\nINFO evaluate 3,3\nINFO folder C:\\a b\nINFO rule 99\nINFO time_left soon\n"
        "INFO max_memory 99999999999999999999\nINFO folder " +
        std::string(5000, 'x'));
    CHECK(brain.output().empty());
    brain.move("BEGIN");
    CHECK(lines_of(brain.output()).size() == 7);
    for (const char* cause : {"rule \"99\"", "time_left must be", "max_memory", "4096 bytes"}) {
        CHECK(brain.output().find(cause) != std::string::npos);
    }
    CHECK(brain.position().rule() == Rule::standard);
    brain.move("TURN 0,0");
    CHECK(lines_of(brain.output()).size() == 2);
}

TEST_CASE("random lines bring only well-formed replies") {
    const Lines words{"START", "RECTSTART", "RESTART",      "BEGIN",    "TURN",
                      "BOARD", "YXBOARD",   "DONE",         "TAKEBACK", "PLAY",
                      "INFO",  "INFO rule", "YXSHOWFORBID", ""};
    const Lines tails{"", "", "", "6", "4", "2,3", "1,1", "5,6", "0,2,1", "3,3,2", "-1", "\xFF,"};
    std::mt19937 random{1};
    Conversation brain{"INFO max_node 10"};
    int moves = 0;
    for (int i = 0; i < 3000; ++i) {
        const std::string& word = words[random() % words.size()];
        for (const std::string& reply : brain.say(word + ' ' + tails[random() % tails.size()])) {
            if (reply != "OK" && !reply.starts_with("ERROR ") && !reply.starts_with("UNKNOWN ") &&
                !reply.starts_with("FORBID ")) {
                REQUIRE(brain.position().at(parse_point(reply)) != Stone::none);
                ++moves;
            }
        }
    }
    CHECK(moves > 20);
}

}  // namespace zeno::test
