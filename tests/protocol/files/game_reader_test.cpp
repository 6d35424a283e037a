#include "protocol/files/game_reader.hpp"

#include <doctest/doctest.h>

#include "protocol/text/notation.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::protocol {
namespace {

GameRecord game_in(std::string_view text, std::string_view extension = "") {
    return parse_game(text_lines(text), extension);
}

TEST_CASE("a game reads the same from every kind of record") {
    const std::vector<Point> moves = parse_moves("h8i9j8");
    for (const char* text :
         {"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n10,8,5\n-1", "Ann\nBob\n7,7,0\n8,8,0\n9,7,5\n0",
          "h8i9j8", "\xEF\xBB\xBF# Mine\r\n1. H8 I9\r\n\r\n2.j8  # good", "7,7\n8,8\n9,7"}) {
        CAPTURE(text);
        CHECK(game_in(text).moves == moves);
    }
    const GameRecord rec = game_in("Аня\nBob\n19,19,7", ".REC");
    CHECK(rec.size == Size{20, 20});
    CHECK(rec.black == "Аня");
    CHECK(parse_game(text_lines("t20"), ".txt", {.size = Size{20, 20}}).moves.size() == 1);
}

TEST_CASE("a broken .rec or list of moves is reported with its line") {
    using doctest::Contains;
    CHECK_THROWS_WITH(game_in("A\nB\n1,1,0\n\n1,x,0", ".rec"), Contains("line 5: expected a move"));
    CHECK_THROWS_WITH(game_in("A\nB\n20,1,0", ".rec"), "line 3: 20,1 is off the 20x20 board");
    CHECK_THROWS_WITH(game_in("h8\ni9 h8"), "line 2: h8 is occupied");
    CHECK_THROWS_WITH(game_in("h8\nt20"), "line 2: t20 is off the 15x15 board");
    CHECK_THROWS_WITH(game_in("h8\nresigns"), Contains("line 2: expected a move"));
    CHECK_THROWS_WITH(game_in("h8", ".PSQ"), Contains("line 1: "));
}

TEST_CASE("every published game loads, even without its extension" *
          doctest::skip(test::shared_data_missing())) {
    int files = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator{test::shared_data() / "games"}) {
        if (file.is_regular_file()) {
            CAPTURE(file.path());
            const GameRecord record = read_game(file.path());
            CHECK(record.moves.size() >= 9);
            CHECK(game_in(read_file(file.path(), max_text_file_bytes)) == record);
            ++files;
        }
    }
    CHECK(files > 0);
}

}  // namespace
}  // namespace zeno::protocol
