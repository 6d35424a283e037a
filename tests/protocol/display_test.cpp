#include <doctest/doctest.h>

#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::protocol {

TEST_CASE("a board is drawn with its columns, rows and mark") {
    const Position position = position_after({6, 5}, Rule::freestyle, parse_moves("a1f2c3"));
    CHECK('\n' + draw_board(position, Point{5, 1}) == R"(
    a  b  c  d  e  f
 1  X  .  .  .  .  .
 2  .  .  .  .  . [O]
 3  .  .  X  .  .  .
 4  .  .  .  .  .  .
 5  .  .  .  .  .  .
)");
}

TEST_CASE("a search is summed up in one line") {
    Report report;
    report.rating = 35;
    report.main_line = parse_moves("h8i9");
    report.positions = 1200;
    report.elapsed = std::chrono::milliseconds{7};
    report.table = {.capacity = 1000, .used = 125, .bytes = 16000};
    CHECK(report_summary(report) ==
          "rating +35 | line h8 i9 | positions 1200 | time 7 ms | table 12.5%");
    CHECK(rating_text(4 - win_rating, Outcome::loss, 4) == "loss in 4");
    CHECK(rating_text(0, Outcome::draw, 0) == "draw");
}

}  // namespace zeno::protocol
