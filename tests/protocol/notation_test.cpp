#include "protocol/text/notation.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

namespace zeno::protocol {

TEST_CASE("every point's name reads back as that point") {
    const Size size{32, 32};
    for (int index = 0; index < size.area(); ++index) {
        const Point point = size.point_at(index);
        REQUIRE(parse_moves(move_name(point)) == std::vector{point});
    }
    CHECK(move_name({26, 0}) == "aa1");
    CHECK(move_name({31, 31}) == "af32");
}

TEST_CASE("moves may be run together or split, in any letter case") {
    CHECK(parse_moves("h8i9") == std::vector<Point>{{7, 7}, {8, 8}});
    CHECK(parse_moves(" H8, i9\r\n") == parse_moves("h8i9"));
    CHECK(parse_moves("").empty());
}

TEST_CASE("a bad move, size or rule is refused") {
    for (const char* text : {"h", "8", "h0", "abc1", "h8-i9", "h99999999999"}) {
        CHECK_THROWS_AS((void)parse_moves(text), std::invalid_argument);
    }
    CHECK_THROWS_WITH((void)position_after({}, Rule::renju, parse_moves("h8h8")),
                      "move 2 (h8) is on an occupied point");
    CHECK_THROWS_WITH((void)position_after({}, Rule::renju, parse_moves("p1")),
                      "move 1 (p1) is off the 15x15 board");
    CHECK_THROWS_AS((void)parse_size("33"), std::invalid_argument);
    CHECK_THROWS_AS((void)parse_rule("2"), std::invalid_argument);
}

TEST_CASE("rules go by number or name, and sizes may be rectangles") {
    CHECK(parse_rule("Renju") == Rule::renju);
    CHECK(parse_rule("8") == Rule::caro_overline);
    CHECK(parse_size("12x10") == Size{12, 10});
}

}  // namespace zeno::protocol
