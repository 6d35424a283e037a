#include "core/player/opening.hpp"

#include <doctest/doctest.h>

#include <set>

#include "protocol/text/notation.hpp"

namespace zeno {
namespace {

Opening opening_by(std::string_view name) {
    const OpeningRule& rule = *find_opening_rule(name);
    return {rule, {}, rule.rule};
}

void place_all(Opening& opening, std::string_view moves) {
    for (const Point move : protocol::parse_moves(moves)) {
        opening.place(move);
    }
}

bool is_allowed(const Opening& opening, std::string_view move) {
    return opening.allows(protocol::parse_moves(move).front());
}

}  // namespace

TEST_CASE("Soosyrv-8 goes from the 26 openings by two swaps to a picked fifth move") {
    Opening opening = opening_by("soosyrv8");
    CHECK_THROWS_WITH(place_all(opening, "h9"), "stone 1 must be in the centre");
    place_all(opening, "h8h9");
    CHECK_THROWS_WITH(place_all(opening, "k8"), "stone 3 must be in the central 5x5 square");
    place_all(opening, "i9");
    CHECK_THROWS_WITH(place_all(opening, "i8"), "a colour must be chosen first");
    CHECK_THROWS(opening.take_alternative());
    opening.take_colour(Side::black);
    CHECK(opening.openers_colour() == Side::white);
    CHECK(is_allowed(opening, "a1"));
    place_all(opening, "i8");
    CHECK_THROWS(opening.declare(9));
    opening.declare(2);
    REQUIRE(opening.actor() == Side::black);
    opening.take_colour(Side::white);
    CHECK(opening.openers_colour() == Side::black);
    place_all(opening, "g7");
    // The four stones mirror about their own middle, which is not the board's.
    CHECK_FALSE(is_allowed(opening, "j10"));
    place_all(opening, "g8");
    CHECK_FALSE(is_allowed(opening, "g9"));
    place_all(opening, "g7");
    CHECK(opening.is_done());
    CHECK(protocol::move_names(opening.stones()) == "h8h9i9i8g7");
    CHECK(opening.actor() == Side::white);
}

TEST_CASE("in Taraguchi-10 the fifth stone is placed within 9x9 or offered ten times anywhere") {
    Opening opening = opening_by("taraguchi10");
    for (const char* move : {"h8", "i9", "j7"}) {
        place_all(opening, move);
        opening.take_colour(opening.actor());
    }
    CHECK_FALSE(is_allowed(opening, "l8"));
    place_all(opening, "k8");
    Opening offering = opening;
    offering.take_alternative();
    place_all(offering, "a1a2a3a4a5a6a7a8a9");
    CHECK(offering.task() == Opening::Task::offer);
    place_all(offering, "a10a3");
    CHECK(offering.is_done());

    opening.take_colour(Side::white);
    CHECK_FALSE(is_allowed(opening, "m8"));
    place_all(opening, "l8");
    opening.take_colour(Side::black);
    CHECK(opening.is_done());
    CHECK(opening.openers_colour() == Side::black);
}

TEST_CASE("Pro and Long Pro keep the third stone away from the centre") {
    for (const auto& [name, near, far] :
         {std::tuple{"pro", "j10", "k8"}, {"long-pro", "k5", "l8"}}) {
        Opening opening = opening_by(name);
        place_all(opening, "h8a1");
        CHECK_FALSE(is_allowed(opening, near));
        place_all(opening, far);
        CHECK(opening.is_done());
    }
    CHECK_THROWS(Opening{*find_opening_rule("pro"), {20, 20}, Rule::standard});
    CHECK_THROWS(Opening{*find_opening_rule("rif"), {}, Rule::standard});
}

TEST_CASE("every start within the squares has one of 26 names") {
    std::set<std::string_view> names;
    for (int second = 0; second < 9; ++second) {
        for (int third = 0; third < 25; ++third) {
            const std::vector<Point> moves{
                {7, 7}, {6 + second % 3, 6 + second / 3}, {5 + third % 5, 5 + third / 5}};
            if (moves[0] != moves[1] && moves[0] != moves[2] && moves[1] != moves[2]) {
                names.insert(opening_name({}, moves));
            }
        }
    }
    CHECK(names.size() == 26);
    CHECK_FALSE(names.contains(""));
    CHECK(opening_name({}, protocol::parse_moves("h8h9i9a1")) == "Kagetsu");
    CHECK(opening_name({}, protocol::parse_moves("h8i9f6")) == "Suisei");
    CHECK(opening_name({}, protocol::parse_moves("h8h10i9")).empty());
}

}  // namespace zeno
