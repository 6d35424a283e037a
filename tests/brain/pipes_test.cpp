// No test here reads a clock. A search that must be stopped has days to run, so a missed stop
// hangs.

#include <doctest/doctest.h>

#include <fstream>

#include "protocol/input/arguments.hpp"
#include "tests/brain/brain_process.hpp"
#include "tests/support/scratch_folder.hpp"

namespace zeno::test {
namespace {

constexpr const char* days_to_think = "INFO max_node 0\nINFO timeout_turn 999999999\n";

void start_endless_search(BrainProcess& brain) {
    brain.send(std::string{"START 15\n"} + days_to_think + board_command(quiet_opening));
    REQUIRE(brain.reply() == "OK");
}

bool is_move(const std::string& reply) {
    return Size{}.contains(protocol::parse_point(reply));
}

}  // namespace

TEST_SUITE("threads") {
    TEST_CASE("with no input the brain says nothing and exits with 0") {
        BrainProcess brain;
        brain.close_input();
        CHECK(brain.rest().empty());
        CHECK(brain.exit_code() == 0);
    }

    TEST_CASE("a stop brings the move now, and spares the next search") {
        for (const std::string stop : {"YXSTOP\n", "INFO timeout_turn 0\r\n"}) {
            BrainProcess brain;
            start_endless_search(brain);
            brain.send(stop + days_to_think + "INFO max_node 2000\n" +
                       board_command(quiet_opening));
            CHECK(is_move(brain.reply()));
            CHECK(is_move(brain.reply()));
            CHECK(positions_in(brain.last_message()) >= 2000);
        }
    }

    TEST_CASE("a stop spares the search before its own, and an idle one prints nothing") {
        BrainProcess brain;
        brain.send("START 15\nYXSTOP\nINFO max_node 2000\n" + board_command(quiet_opening) +
                   days_to_think + "TURN 14,14\nYXSTOP\n");
        CHECK(brain.reply() == "OK");
        CHECK(is_move(brain.reply()));
        CHECK(positions_in(brain.last_message()) >= 2000);
        CHECK(is_move(brain.reply()));
        brain.send("YXSTOP\nEND\n");
        CHECK(brain.rest().empty());
    }

    TEST_CASE("a search exits with 0 on END, and when nobody reads the output") {
        BrainProcess brain;
        start_endless_search(brain);
        SUBCASE("END") {
            brain.send("END\r\n");
        }
        SUBCASE("the output closed") {
            brain.close_output();
        }
        SUBCASE("both pipes closed") {
            brain.close_output();
            brain.close_input();
        }
        CHECK(brain.exit_code() == 0);
    }

    TEST_CASE("a script in a file gets its full limits") {
        const ScratchFolder folder;
        const std::filesystem::path script = folder.path() / "commands.txt";
        std::ofstream{script} << "START 15\nINFO max_node 60000\n"
                              << board_command(quiet_opening) << "INFO timeout_turn 0\nEND\n";
        process::ipstream output;
        process::child brain{process::exe = brain_path(), (process::std_in < script.string()),
                             process::std_out > output};
        CHECK(positions_in({std::istreambuf_iterator<char>{output}, {}}) >= 60000);
    }

    TEST_CASE("a command sent the instant after a move is never lost") {
        BrainProcess brain{{"--threads", "2"}};
        brain.send("START 15\nINFO max_node 50\nINFO max_memory 25165824\n");
        REQUIRE(brain.reply() == "OK");
        for (int i = 0; i < 100; ++i) {
            brain.send("TURN 7,7\n");
            const std::string move = brain.reply();
            brain.send("TAKEBACK " + move + "\nTAKEBACK 7,7\n");
            REQUIRE(brain.reply() == "OK");
            REQUIRE(brain.reply() == "OK");
        }
        brain.send("END\n");
        CHECK(brain.exit_code() == 0);
    }
}

TEST_CASE("a line of 10 MB gets one ERROR, and play goes on") {
    BrainProcess brain;
    brain.send("START 15\nTURN " + std::string(10 << 20, '7') + "\nPLAY 1,2\nEND\n");
    CHECK(brain.rest() == "OK\nERROR the line is longer than 4096 bytes\n1,2\n");
}

}  // namespace zeno::test
