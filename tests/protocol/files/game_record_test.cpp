#include "protocol/files/game_record.hpp"

#include <doctest/doctest.h>

#include "tests/support/shared_data.hpp"

namespace zeno::protocol {
namespace {

GameRecord psq_record(std::string_view text) {
    return parse_psq(text_lines(text));
}

GameRecord game_between(std::string black, std::string white) {
    GameRecord record;
    record.black = std::move(black);
    record.white = std::move(white);
    return record;
}

TEST_CASE("a record is written as Piskvork's, counting from 1, and reads back") {
    GameRecord record = game_between("Зенон", "Other brain");
    record.size = {20, 15};
    record.add({0, 0});
    record.add({19, 14}, std::chrono::milliseconds{1520});
    const std::string text = psq_text(record);
    CHECK(text == "Piskvorky 20x15, 11:11, 0\n1,1,0\n20,15,1520\nЗенон\nOther brain\n-1\n");
    CHECK(psq_record(text) == record);
}

TEST_CASE("a name never reads as a move") {
    const GameRecord read = psq_record(psq_text(game_between("3,4", "a\n5,5,0")));
    CHECK(read.moves.empty());
    CHECK(read.black == "(3,4)");
    CHECK(read.white == "a?5,5,0");
    const GameRecord subtler = psq_record(psq_text(game_between("7,7 wins", "1\u00a02\u00a03")));
    CHECK(subtler.black == "(7,7 wins)");
    CHECK(subtler.white == "(1 2 3)");
}

TEST_CASE("the header says which of the names is Black") {
    CHECK(psq_record("Piskvorky 15x15, 7:7, 1\n8,8\nfirst\nsecond\n0").black == "second");
    CHECK(psq_record("Piskvorky 15x15, 7:7, 0\n8,8\nfirst\nsecond\n-1\n1,Renju").black == "first");
    CHECK(psq_record("Piskvorky 15x15, 0:7, 0\n8,8\n-1\n1,Renju").black.empty());
}

TEST_CASE("a broken record is reported with its line") {
    using doctest::Contains;
    const std::string head = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    CHECK_THROWS_WITH(psq_record(head + "16,1,0"), "line 3: 16,1 is off the 15x15 board");
    CHECK_THROWS_WITH(psq_record(head + "8,8,0"), "line 3: 8,8 is occupied");
    CHECK_THROWS_WITH(psq_record(head + "9,x,0\n7,7,0"), Contains("line 3: expected a move"));
    CHECK_THROWS_WITH(psq_record(head + "9,x,0\nA\nB"), Contains("line 3: expected a move"));
    CHECK_THROWS_WITH(psq_record("8,8,0"), Contains("line 1: expected a header"));
    CHECK_THROWS_WITH(psq_record("Piskvorky 99x99"), Contains("line 1: bad board size"));
    CHECK_THROWS_WITH(psq_record(""), "it is empty");
}

TEST_CASE("every published .psq loads" * doctest::skip(test::shared_data_missing())) {
    int files = 0;
    for (const auto& file :
         std::filesystem::recursive_directory_iterator{test::shared_data() / "games"}) {
        if (file.path().extension() == ".psq") {
            CAPTURE(file.path());
            const GameRecord record = read_psq(file.path());
            const std::size_t lines =
                text_lines(read_file(file.path(), max_text_file_bytes)).size();
            CHECK(lines - record.moves.size() <= 5);  // The header and the trailer.
            CHECK_FALSE(record.white.empty());
            ++files;
        }
    }
    CHECK(files > 0);
}

}  // namespace
}  // namespace zeno::protocol
