#include "core/game/game.hpp"

#include <doctest/doctest.h>

#include "protocol/text/notation.hpp"

namespace zeno {
namespace {

Game game_with(std::string_view moves, Rule rule) {
    Game game{Position{{}, rule}};
    for (const Point move : protocol::parse_moves(moves)) {
        game.play(move);
    }
    return game;
}

}  // namespace

TEST_CASE("a five or a foul ends a game, and taking it back opens the game again") {
    for (const auto& [moves, ending, side] :
         {std::tuple{"h8a1i8a3j8a5k8a7l8", Ending::five, Side::black},
          {"f8b14g8a1h6o1h7o15h8", Ending::foul, Side::white}}) {
        Game game = game_with(moves, Rule::renju);
        CHECK(game.ending() == ending);
        CHECK(game.winner() == side);
        CHECK_THROWS_WITH(game.play({14, 7}), "the game is over");
        CHECK_THROWS(game.pass());
        REQUIRE(game.undo());
        CHECK_FALSE(game.is_over());
        CHECK(game.position().side_to_move() == Side::black);
    }
}

TEST_CASE("a game that starts with a five is over, and has nothing to take back") {
    Game game{game_with("h8a1i8a3j8a5k8a7l8", Rule::freestyle).position()};
    CHECK(game.ending() == Ending::five);
    CHECK_FALSE(game.undo());
}

TEST_CASE("an occupied point is refused, and an undo takes a pass with it") {
    Game game = game_with("h8", Rule::freestyle);
    CHECK_THROWS(game.play({7, 7}));
    CHECK(game.moves().size() == 1);
    game.pass();
    CHECK(game.position().side_to_move() == Side::black);
    REQUIRE(game.undo());
    CHECK(game.position() == Position{{}, Rule::freestyle});
}

TEST_CASE("only renju in a match is drawn before the board is full") {
    const auto stones_at_the_draw = [](Rule rule, DrawRule draws) {
        Position start{{}, rule};
        for (int index = 0; !Game{start, draws}.is_over(); ++index) {
            start.set(start.size().point_at(index), Stone::dead);
        }
        CHECK(Game{start, draws}.ending() == Ending::draw);
        return start.stone_count();
    };
    CHECK(stones_at_the_draw(Rule::renju, DrawRule::gomocup) == 200);
    CHECK(stones_at_the_draw(Rule::renju, DrawRule::full_board) == 225);
    CHECK(stones_at_the_draw(Rule::standard, DrawRule::gomocup) == 225);
}

}  // namespace zeno
