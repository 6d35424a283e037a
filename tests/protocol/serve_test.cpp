#include "protocol/session/serve.hpp"

#include <doctest/doctest.h>

#include <sstream>
#include <thread>
#include <utility>

#include "protocol/session/inbox.hpp"
#include "tests/support/protocol_lines.hpp"

namespace zeno::test {
namespace {

using namespace protocol;

/// Input that falls silent for a while between two texts.
class PausingInput : public std::stringbuf {
public:
    PausingInput(const std::string& first, std::string second)
        : std::stringbuf(first), second_(std::move(second)) {}

private:
    int_type underflow() override {
        if (gptr() == egptr() && !std::exchange(has_paused_, true)) {
            std::this_thread::sleep_for(std::chrono::milliseconds{150});
            str(second_);
        }
        return std::stringbuf::underflow();
    }

    std::string second_;
    bool has_paused_ = false;
};

std::string output_for(std::streambuf&& buffer, bool is_scripted) {
    std::istream input{&buffer};
    std::ostringstream output;
    Session session;
    serve(input, output, session, {[=] { return is_scripted; }});
    return output.str();
}

/// Through a pipe that a manager keeps open.
Lines served(std::streambuf&& buffer) {
    return replies_in(output_for(std::move(buffer), false));
}

std::string endless_search() {
    return "INFO timeout_turn 999999999\nSTART 15\n" + board_command(quiet_opening);
}

/// Empties the inbox, and gives the flags of its requests for a move.
std::vector<bool> hurried_requests(Inbox& inbox) {
    inbox.close();
    std::vector<bool> flags;
    while (const Inbox::Entry* entry = inbox.wait()) {
        if (command::asks_for_move(entry->command)) {
            flags.push_back(entry->move_now);
        }
        REQUIRE(inbox.finish());
    }
    return flags;
}

}  // namespace

TEST_CASE("a stop belongs to the request before it alone") {
    Inbox inbox;
    inbox.hurry_latest();
    inbox.post(command::Begin{}, {});
    inbox.post(command::Turn{}, {});
    inbox.post(command::Board{{}, false}, {});
    inbox.hurry_latest();
    inbox.post(command::Board{}, {});
    CHECK(hurried_requests(inbox) == std::vector{false, true, false});
}

TEST_SUITE("threads") {
    TEST_CASE("a manager's END right behind its requests hurries them") {
        const Lines replies = served(
            std::stringbuf{endless_search() + "TURN 14,14\nTURN 0,14\nRESTART\nEND\nABOUT\n"});
        REQUIRE(replies.size() == 5);
        CHECK(replies[3].find(',') <= 2);
        CHECK(replies[4] == "OK");
    }

    TEST_CASE("nothing further down in a script hurries a request") {
        constexpr int positions = 10'000;
        const std::string request = "START 15\nINFO max_node " + std::to_string(positions) + '\n' +
                                    board_command(quiet_opening);
        std::string flood;
        for (std::size_t i = 0; i < 2 * Inbox::capacity; ++i) {
            flood += "ABOUT\n";
        }
        for (const std::string& ending : Lines{"", "END\n", "INFO timeout_turn 0\n", flood}) {
            const std::string output = output_for(std::stringbuf{request + ending}, true);
            CHECK(positions_in(output) >= positions);
            CHECK(replies_in(output).size() == (ending == flood ? 2 + 2 * Inbox::capacity : 2));
        }
    }

    TEST_CASE("a manager's END during a search brings no more output") {
        CHECK(served(PausingInput{endless_search(), "END\n"}).size() <= 1);
    }

    TEST_CASE("pondering gives way to every command, and to the end of input") {
        const std::string start =
            "INFO pondering 1\nINFO max_node 20\nSTART 15\n" + board_command(quiet_opening);
        CHECK(served(PausingInput{start, "TURN 14,14\nRESTART\n"}).size() == 4);
        CHECK(served(PausingInput{start, "END\n"}).size() <= 2);
        CHECK(served(PausingInput{start, ""}).size() == 2);
    }

    TEST_CASE("END is obeyed inside a list of stones") {
        CHECK(served(std::stringbuf{"START 15\nBOARD\n1,1,1\nEND\nDONE\n"}) == Lines{"OK"});
    }
}

}  // namespace zeno::test
