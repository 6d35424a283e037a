#include "tournaments/training/data/records.hpp"

#include <doctest/doctest.h>

#include <fstream>

#include "protocol/files/file_io.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {
namespace {

GameRecord short_game(std::uint32_t number) {
    const SelfPlayGame game{.number = number,
                            .size = {32, 20},
                            .rule = Rule::caro,
                            .opening = {{31, 19}, {0, 1}},
                            .searches = {{-29994,
                                          Outcome::loss,
                                          {{{3, 4}, -29994, 70'000, Outcome::loss},
                                           {{5, 6}, 17, std::uint64_t{1} << 40, Outcome::open}}}},
                            .winner = Side::white};
    GameRecord record{game, {game}, "a player", {game, game}};
    record.detours[1].opening.pop_back();
    record.branches[0].searches[0].is_quick = true;
    record.branches[0].winner.reset();
    return record;
}

struct TwoRecordedGames {
    ScratchFolder folder;
    std::filesystem::path path = folder.path() / "games";
    std::size_t end_of_first = 0;
    std::string whole;

    TwoRecordedGames() {
        GameWriter writer(path, "a run");
        writer.append(short_game(7));
        end_of_first = bytes().size();
        writer.append(short_game(3));
        whole = bytes();
    }
    [[nodiscard]] std::string bytes() const { return protocol::read_file(path, 1 << 20); }
    void overwrite(const std::string& content) const {
        std::ofstream(path, std::ios::binary) << content;
    }
};

TEST_CASE_FIXTURE(TwoRecordedGames, "a recorded game reads back as it was played") {
    GameReader reader(path);
    REQUIRE(reader.count() == 2);
    CHECK(reader.read(1).game.number == 3);
    const GameRecord record = reader.read(0);
    const SelfPlayGame& game = record.game;
    CHECK(record.player == "a player");
    CHECK_FALSE(record.branches.at(0).winner.has_value());
    CHECK(record.branches.at(0).searches.at(0).is_quick);
    CHECK_FALSE(game.searches.at(0).is_quick);
    CHECK(record.detours.size() == 2);
    CHECK(record.detours.at(1).opening.size() == 1);
    CHECK(game.number == 7);
    CHECK(game.size == Size{32, 20});
    CHECK(game.rule == Rule::caro);
    CHECK(game.opening == short_game(7).game.opening);
    CHECK(game.winner == Side::white);
    const SearchRecord& search = game.searches.at(0);
    CHECK(search.rating == -29994);
    CHECK(search.outcome == Outcome::loss);
    CHECK(search.moves.at(0).move == Point{3, 4});
    CHECK(search.moves.at(0).effort == 70'000);
    CHECK(search.moves.at(0).outcome == Outcome::loss);
    CHECK(search.moves.at(1).rating == 17);
    CHECK(search.moves.at(1).effort == 0xffff'ffff);
}

TEST_CASE_FIXTURE(TwoRecordedGames, "a writer killed at any byte loses only its last game") {
    for (std::size_t length = end_of_first; length < whole.size(); ++length) {
        overwrite(whole.substr(0, length));
        GameWriter writer(path, "a run");
        CHECK(writer.earlier_games() == std::set<std::uint32_t>{7});
        writer.append(short_game(3));
        CHECK(bytes() == whole);
    }
}

TEST_CASE_FIXTURE(TwoRecordedGames, "a file of games with any byte damaged is refused and kept") {
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string damaged = whole;
        damaged[place] ^= 0x10;
        overwrite(damaged);
        CHECK_THROWS_AS(GameWriter(path, "a run"), std::runtime_error);
        CHECK(bytes() == damaged);
    }
}

TEST_CASE_FIXTURE(TwoRecordedGames, "games of another run are not mixed into a file") {
    CHECK_THROWS_AS(GameWriter(path, "another run"), std::runtime_error);
    CHECK(bytes() == whole);
}

TEST_CASE_FIXTURE(TwoRecordedGames, "a file has one writer at a time") {
    {
        const GameWriter first(path, "a run");
        CHECK_THROWS_AS(GameWriter(path, "a run"), std::runtime_error);
    }
    CHECK(GameWriter(path, "a run").earlier_players().at("a player") == 2);
}

TEST_CASE_FIXTURE(TwoRecordedGames, "a game is found past the first 4 GB of a file") {
    constexpr std::uint32_t hole = 0xf000'0000;
    std::string head;
    for (const std::uint32_t word : {hole, ~hole, 0U}) {
        put<std::uint32_t>(head, word);
    }
    // Two frames that take no room on the disk, and are never read.
    overwrite(whole.substr(0, end_of_first));
    for (int frame = 0; frame < 2; ++frame) {
        std::ofstream(path, std::ios::binary | std::ios::app) << head;
        std::filesystem::resize_file(path, std::filesystem::file_size(path) + hole);
    }
    std::ofstream(path, std::ios::binary | std::ios::app) << whole.substr(end_of_first);
    CHECK(GameReader(path).read(3).game.number == 3);
}

}  // namespace
}  // namespace zeno::tournaments
