#include "protocol/records/game_writer.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>

#include "protocol/records/game_reader.hpp"

namespace zeno::protocol {
namespace {

/// Makes games that use all that a format can hold.
class RandomGames {
public:
    explicit RandomGames(FileKind kind) : kind_(kind) {}

    GameRecord next() {
        GameRecord game;
        game.size = kind_ == FileKind::renlib ? Size{} : Size{5 + below(28), 5 + below(28)};
        std::vector<Point> points(game.size.area());
        for (int i = 0; i < game.size.area(); ++i) {
            points[i] = game.size.point_at(i);
        }
        std::ranges::shuffle(points, random_);
        points.resize(20);
        if (kind_ == FileKind::sgf) {
            game.rule = std::array{Rule::freestyle, Rule::standard, Rule::renju, Rule::caro,
                                   Rule::caro_overline}
                            .at(below(5));
            game.rule_source = "the file's RU";
            game.tags = {{"EV", text()}, {"C", text()}};
            game.first = below(2) == 0 ? Side::black : Side::white;
            for (int stones = below(4); stones > 0; --stones, points.pop_back()) {
                (below(2) == 0 ? game.black_stones : game.white_stones).push_back(points.back());
            }
        }
        if (kind_ == FileKind::sgf || kind_ == FileKind::psq) {
            game.black = below(4) == 0 ? "" : "Ann" + word();
            game.white = below(4) == 0 ? "" : "Боб" + word();
        }
        add_lines(game, points);
        for (std::size_t i = 0; i < game.moves.size(); ++i) {
            game.times.emplace_back(kind_ == FileKind::psq ? below(5000) : 0);
        }
        return game;
    }

private:
    int below(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
    std::string word() {
        return std::array{"]", "\\", "(;B[aa])", "黑", "1,2", "h8", "\"", "#"}.at(below(8));
    }
    std::string text() { return word() + (below(2) == 0 ? " " : "\n\n") + word(); }

    void add_lines(GameRecord& game, std::vector<Point> points) {
        const bool is_tree = kind_ == FileKind::sgf || kind_ == FileKind::renlib;
        if (kind_ != FileKind::psq) {
            points.insert(points.begin() + below(5), below(3), pass_move);
        }
        for (int lines = is_tree ? 1 + below(12) : 1; lines > 0; --lines) {
            game.add_line(std::span{points}.first(below(16)),
                          is_tree && below(2) == 0 ? text() : "");
            std::shuffle(points.begin() + below(10), points.end(), random_);
        }
    }

    FileKind kind_;
    std::mt19937 random_{1};
};

GameRecord written_and_read(const GameRecord& game, FileKind kind, Rows rows = Rows::top) {
    ReadOptions options;
    options.rows = rows;
    options.size = kind == FileKind::move_list ? std::optional{game.size} : std::nullopt;
    return parse_game(games_bytes({&game, 1}, kind, rows).bytes, "", options);
}

TEST_CASE("every format that is written reads back as the same game") {
    for (const FileKind kind :
         {FileKind::sgf, FileKind::renlib, FileKind::psq, FileKind::move_list}) {
        RandomGames games{kind};
        for (int i = 0; i < 300; ++i) {
            const GameRecord game = games.next();
            const Rows rows = i % 2 == 0 ? Rows::top : Rows::bottom;
            REQUIRE_MESSAGE(written_and_read(game, kind, rows) == game,
                            games_bytes({&game, 1}, kind, rows).bytes);
        }
    }
}

TEST_CASE("a .psq is written as Piskvork's, and a name in it never reads as a move") {
    GameRecord game;
    game.size = {20, 15};
    game.add({0, 0});
    game.add({19, 14}, std::chrono::milliseconds{1520});
    game.black = "3,4";
    game.white = "a\n5,5,0";
    CHECK(psq_text(game) == "Piskvorky 20x15, 11:11, 0\n1,1,0\n20,15,1520\n(3,4)\n(a?5,5,0)\n-1\n");
    game.black = "7,7 wins";
    game.white = "1\u00a02\u00a03";
    const GameRecord read = written_and_read(game, FileKind::psq);
    CHECK(read.moves == game.moves);
    CHECK(read.black + read.white == "(7,7 wins)(1 2 3)");
}

TEST_CASE("a writer says what its format cannot hold, and refuses to change the position") {
    using Lost = std::set<std::string>;
    const GameRecord game = parse_game("(;RU[renju]PB[Ann];B[hh]C[Good](;W[ii])(;W[jj]))");
    CHECK(games_bytes({&game, 1}, FileKind::sgf).lost.empty());
    CHECK(games_bytes({&game, 1}, FileKind::renlib).lost == Lost{"the players' names", "the rule"});
    CHECK(games_bytes({&game, 1}, FileKind::psq).lost ==
          Lost{"comments", "the rule", "variations"});

    const GameRecord problem = parse_game("(;SZ[20]AB[aa:ba]AW[cc];W[dd])");
    CHECK(move_names(written_and_read(problem, FileKind::move_list).moves) == "a1c3b1d4");
    CHECK_THROWS_WITH((void)games_bytes({&problem, 1}, FileKind::renlib),
                      doctest::Contains("15x15"));
    const GameRecord passing = parse_game("h8 pass i9");
    CHECK_THROWS_WITH((void)games_bytes({&passing, 1}, FileKind::psq), doctest::Contains("a pass"));
}

TEST_CASE("a library joins several games into one tree") {
    const std::array games{parse_game("h8 i9 j7"), parse_game("h8 h9")};
    const GameRecord library = parse_game(games_bytes(games, FileKind::renlib).bytes);
    CHECK(library.moves == games[0].moves);
    REQUIRE(library.variations.size() == 1);
    CHECK(library.variations[0].branch == 1);
    CHECK(move_names(library.variations[0].moves) == "h9");
}

}  // namespace
}  // namespace zeno::protocol
