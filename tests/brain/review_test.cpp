#include "brain/review/review.hpp"

#include <doctest/doctest.h>

#include "brain/review/review_text.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::brain {
namespace {

Review review_of(std::string_view moves, Rule rule = Rule::freestyle,
                 std::optional<std::size_t> last_moves = {}) {
    protocol::GameRecord record;
    record.moves = protocol::parse_moves_and_passes(moves);
    record.rule = rule;
    ReviewPlan plan;
    plan.limits.positions = 500;
    plan.limits.hurry_only_move = false;
    plan.last_moves = last_moves;
    Engine engine;
    return review_game(engine, record, plan);
}

TEST_CASE("a review names the moves that throw away a win and that allow one") {
    // Black has a four and plays elsewhere, and then White fails to block it.
    const Review review = review_of("a1b2a2h8a3o1a4o15h1h15a5");
    REQUIRE(review.moves.size() == 11);
    const ReviewedMove& missed = review.moves[8];
    CHECK(missed.misses_win());
    CHECK(missed.is_mistake());
    CHECK(protocol::move_name(missed.best.move) == "a5");
    const ReviewedMove& allowed = review.moves[9];
    CHECK(allowed.allows_win());
    CHECK(protocol::move_name(allowed.best.move) == "a5");
    CHECK(allowed.played.plies == 2);
    CHECK_FALSE(review.moves[10].is_mistake());
    CHECK_FALSE(review.moves[10].has_better());
    CHECK(review.forced_from() == 10);
}

TEST_CASE("moves in a game that is lost already, or won either way, are no mistakes") {
    const Review review = review_of("h8a1i8a3j8a5k8o15l8", Rule::freestyle, 3);
    REQUIRE(review.moves.size() == 3);
    for (const ReviewedMove& move : review.moves) {
        CHECK_FALSE(move.is_mistake());
        CHECK(move.played.outcome == (move.side == Side::black ? Outcome::win : Outcome::loss));
    }
    CHECK(review.moves.front().number == 7);
}

TEST_CASE("a missing proof is no mistake while the rating is all but decided") {
    const auto judged = [](MoveReport played, MoveReport best) {
        ReviewedMove move;
        move.played = played;
        move.best = best;
        return move;
    };
    const MoveReport won{.move = {}, .rating = 29983, .outcome = Outcome::win};
    const MoveReport lost{.move = {}, .rating = -29984, .outcome = Outcome::loss};
    CHECK_FALSE(judged({.move = {}, .rating = 1308}, won).is_mistake());
    CHECK(judged({.move = {}, .rating = 600}, won).misses_win());
    CHECK_FALSE(judged(lost, {.move = {}, .rating = -1308}).is_mistake());
    CHECK(judged(lost, {.move = {}, .rating = -600}).allows_win());
}

TEST_CASE("a review names a renju opening, and rates a pass") {
    CHECK(review_of("h8h7i7", Rule::renju, 1).opening == "Kagetsu");
    const Review review = review_of("a1b2a2h8a3o1a4 pass a5", Rule::freestyle, 2);
    CHECK(review.moves.front().allows_win());
    CHECK(protocol::move_name(review.moves.front().best.move) == "a5");
}

TEST_CASE("a review tells a foul, an unfinished game, and a record that outlasts its game") {
    const Review foul = review_of("j3a1k3a3l4a5l5a7l3", Rule::renju, 1);
    CHECK(foul.winner == Side::white);
    CHECK(move_remark(foul.moves.back()) == "foul");
    CHECK(review_conclusion(review_of("h8")).starts_with("The record ends without a five."));
    const Review longer = review_of("h8a1i8a3j8a5k8a7l8a9", Rule::freestyle, 1);
    CHECK(longer.moves.back().is_after_end);
    CHECK_FALSE(longer.moves.back().is_mistake());
    CHECK(review_conclusion(longer).find("was the rule really freestyle?") != std::string::npos);
}

}  // namespace
}  // namespace zeno::brain
