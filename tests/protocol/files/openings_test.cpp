#include "protocol/files/openings.hpp"

#include <doctest/doctest.h>

#include "protocol/text/notation.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::protocol {
namespace {

std::vector<OpeningMoves> openings_in(std::string_view text, Size size = {}) {
    return parse_openings(text_lines(text), size, Rule::freestyle);
}

TEST_CASE("openings come as offsets from the centre or as move names") {
    const OpeningMoves opening{{7, 7}, {8, 8}, {5, 8}};
    CHECK(openings_in("# Mine\n0,0, 1,1, -2,1\n\nH8 I9 F9 # again\n;;;\n\"0\";0;1;1;-2;1;;") ==
          std::vector(3, opening));
    CHECK(openings_in("0,0, -10,9", {20, 20}).front() == OpeningMoves{{10, 10}, {0, 19}});
    CHECK(opening_text(opening, {}, OpeningFormat::offset) == "0,0, 1,1, -2,1");
    CHECK(opening_text(opening, {}, OpeningFormat::moves) == "h8i9f9");
}

TEST_CASE("a bad opening is reported with its line") {
    using doctest::Contains;
    CHECK_THROWS_WITH(openings_in("0,0\n\n0,0, 1"), Contains("line 3: expected pairs of offsets"));
    CHECK_THROWS_WITH(openings_in("0,0, #N/A,1"), Contains("line 1: expected pairs of offsets"));
    CHECK_THROWS_WITH(openings_in("h8\nhello"), Contains("line 2: expected a move"));
    CHECK_THROWS_WITH(openings_in("0,0, 8,0"), "line 1: move 2 (p8) is off the 15x15 board");
    CHECK_THROWS_WITH(openings_in("2147483647,0"), Contains("off the 15x15 board"));
    CHECK_THROWS_WITH(openings_in("h8h8"), "line 1: move 2 (h8) is on an occupied point");
    CHECK_THROWS_WITH(openings_in("a1a2b1b2c1c2d1d2e1"), Contains("line 1: the game is over"));
    CHECK_THROWS_WITH(openings_in("# none\n"), "it holds no opening");
}

TEST_CASE("every official opening loads" * doctest::skip(test::shared_data_missing())) {
    int files = 0;
    for (const auto& file : std::filesystem::directory_iterator{test::shared_data() / "openings"}) {
        const std::string name = path_text(file.path().filename());
        CAPTURE(name);
        const Size size = name.starts_with("freestyle20") ? Size{20, 20} : Size{15, 15};
        const Rule rule = parse_rule(name.substr(0, name.find_first_of("-12")));
        CHECK(read_openings(file.path(), size, rule).size() ==
              text_lines(read_file(file.path(), max_text_file_bytes)).size());
        ++files;
    }
    CHECK(files > 0);
}

}  // namespace
}  // namespace zeno::protocol
