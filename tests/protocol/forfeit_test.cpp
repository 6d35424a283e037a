// Positions in which engines have been seen to hang, foul or blunder.

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "core/game/referee.hpp"
#include "tests/protocol/conversation.hpp"

namespace zeno::test {
namespace {

std::string answer_to(std::string_view moves, const std::string& info = "") {
    return move_name(Conversation{"START 15\n" + info}.move(board_command(moves)));
}

/// A BOARD on which nobody has three in a line, with its first `empty` points left out.
std::string crowded_board(Size size, int empty) {
    std::string text = "BOARD\n";
    for (int index = empty; index < size.area(); ++index) {
        const Point point = size.point_at(index);
        text += point_text(point) + ((point.x / 2 + point.y) % 2 == 0 ? ",1\n" : ",2\n");
    }
    return text + "DONE\n";
}

}  // namespace

TEST_CASE("when the only block is a foul, some legal move is played") {
    const std::string_view moves = "h8g6f6g5f7g4h7g3g2a1";
    const Position position = position_after({}, Rule::renju, parse_moves(moves));
    REQUIRE(judge_move(position, {6, 6}) == Verdict::foul);
    // With days on the clock, only the proof can end this search.
    const Point move = parse_moves(
        answer_to(moves, "INFO rule 4\nINFO max_node 0\nINFO timeout_turn 999999999"))[0];
    CHECK(judge_move(position, move) == Verdict::play_on);
}

TEST_CASE("an old four that still stands is blocked") {
    for (const char* rule : {"INFO rule 0", "INFO rule 1", "INFO rule 4"}) {
        CHECK(answer_to("h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10", rule) == "e7");
    }
}

TEST_CASE("whatever the clock, a five is taken and a four or an open three is blocked") {
    for (const std::string clock : {"", "INFO timeout_turn 0", "INFO timeout_turn -5",
                                    "INFO time_left 0", "INFO time_left -9223372036854775808"}) {
        CAPTURE(clock);
        const std::string five = answer_to("h8h9i8i9j8j9k8k9", clock);
        CHECK((five == "g8" || five == "l8"));
        CHECK(answer_to("h8g8i8a1j8a3k8", clock) == "l8");
        const std::string block = answer_to("h8a1i8o15j8", clock);
        CHECK((block == "g8" || block == "k8"));
    }
}

TEST_CASE("the last point is played, and a full board is refused") {
    for (const std::string rule : {"0", "1", "4", "8", "9"}) {
        Conversation brain{"START 15\nINFO rule " + rule};
        CHECK(brain.reply(crowded_board({}, 1)) == "0,0");
        CHECK(brain.reply(crowded_board({}, 0)) == "ERROR the board is full");
        CHECK(brain.reply("TAKEBACK 0,0") == "OK");
        CHECK(brain.reply("TURN 0,0") == "ERROR the board is full");
        CHECK(brain.position().is_free({0, 0}));
    }
}

TEST_CASE("a first stone in the corner is answered within the node limit") {
    for (const std::string corner : {"0,0", "14,0", "14,14"}) {
        Conversation brain;
        CHECK(brain.move("TURN " + corner) != parse_point(corner));
        CHECK(positions_in(brain.output()) <= 300);
    }
}

TEST_CASE("no win is announced further away than there are empty points") {
    const Size size{6, 6};
    std::vector<Point> points(size.area());
    std::ranges::generate(points, [&, index = 0]() mutable { return size.point_at(index++); });
    std::mt19937 random{1};
    // One table for all positions, so that proofs with stale distances would show.
    Conversation brain{"START 6"};
    int announcements = 0;
    for (int game = 0; game < 20; ++game) {
        std::ranges::shuffle(points, random);
        for (int empty = 1; empty <= 16; ++empty) {
            const auto moves = std::span{points}.first(size.area() - empty);
            if (winner(position_after(size, Rule::freestyle, moves))) {
                continue;
            }
            brain.move(board_command(move_names(moves)));
            if (const std::size_t in = brain.output().find(" in "); in != std::string::npos) {
                CHECK(std::stoi(brain.output().substr(in + 4)) <= empty);
                ++announcements;
            }
        }
    }
    CHECK(announcements > 20);
}

}  // namespace zeno::test
