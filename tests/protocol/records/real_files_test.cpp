// Files that other programs wrote. An independent parser gave the expected values.

#include <doctest/doctest.h>

#include <algorithm>

#include "protocol/files/openings.hpp"
#include "protocol/records/game_file.hpp"
#include "tests/support/shared_data.hpp"

namespace zeno::protocol {
namespace {

std::filesystem::path real_file(const std::string& name) {
    return test::shared_data() / "records" / name;
}

std::string names_from_below(std::span<const Point> moves) {
    return move_names(moves, " ", {Rows::bottom, {}});
}

struct TreeFacts {
    std::size_t nodes = 0;
    std::size_t comments = 0;
    std::size_t depth = 0;
    std::vector<std::string> lines;
};

TreeFacts facts_of(const GameRecord& record) {
    TreeFacts facts;
    facts.comments = record.tags.count("C");
    std::vector<Point> line;
    walk_tree(record, [&](const TreeNode& node) {
        line.resize(node.ply);
        line.push_back(node.move);
        ++facts.nodes;
        facts.comments += node.comment.empty() ? 0 : 1;
        facts.depth = std::max(facts.depth, line.size());
        if (node.is_leaf) {
            facts.lines.push_back(names_from_below(line));
        }
    });
    return facts;
}

TEST_CASE("real trees have all their lines" * doctest::skip(test::shared_data_missing())) {
    struct Tree {
        std::string file;
        std::size_t nodes;
        std::size_t leaves;
        std::string first_line;
        std::string last_line;
    };
    const std::vector<Tree> trees{
        {"I7.lib", 2076, 262, "h8 i9 i7 g10 g9", "h8 i9 i7 j6 h7 j7"},
        {"one_move.lib", 1, 1, "h8", "h8"},
        {"null_move2.lib", 17, 4, "h8 h9 j9 pass i8 j8 i9 i10 k10 h7", "h8 j9 j8"},
        {"lib_documented.lib", 13, 4, "h8 f9 h10 h9 g9 i7", "h8 f9 h7 j8 h6"},
        {"lib_comment.lib", 2, 1, "h8 g7", "h8 g7"},
        {"lib_3_is_pass.lib", 4, 1, "h8 i9 pass k8", "h8 i9 pass k8"},
        {"lib_4_in_corner.lib", 17, 2, "a15 b15 c15 d15 l15 m15 n15 o15 a1 b1 c1 d1 l1 m1 n1 o1",
         "h8"},
        {"example_for_science_with_variant_maybe.lib", 14, 3, "h8 i8 o8 k7 j8",
         "o8 i8 h8 k8 k7 j8"},
        {"4th_is_a_pass.pos", 5, 1, "h8 i8 g8 pass j8", "h8 i8 g8 pass j8"},
        {"GoWriteSGF.sgf", 3, 2, "h8 i8", "h8 i9"},
        {"variations.sgf", 20, 4, "h8 i9 i7 g9 j7 g8 j9 g7 g10 j8 k7 l7 k6 k8 j6 i8",
         "h8 i9 i7 g9 j7 g8 j9 g7 g6 h10"}};
    for (const Tree& tree : trees) {
        CAPTURE(tree.file);
        const GameRecord record = read_game(real_file(tree.file));
        const TreeFacts facts = facts_of(record);
        CHECK(facts.nodes == tree.nodes);
        REQUIRE(facts.lines.size() == tree.leaves);
        CHECK(facts.lines.front() == tree.first_line);
        CHECK(facts.lines.back() == tree.last_line);
        for (const FileKind kind : {FileKind::sgf, FileKind::renlib}) {
            const MoveLine& written = record;
            CHECK(written == parse_game(games_bytes({&record, 1}, kind).bytes));
        }
    }
}

TEST_CASE("real libraries have their comments" * doctest::skip(test::shared_data_missing())) {
    for (const auto& [file, count] : {std::pair{"I7.lib", 93U},
                                      {"null_move2.lib", 2},
                                      {"lib_3_is_pass.lib", 1},
                                      {"example_for_science_with_variant_maybe.lib", 8}}) {
        CHECK(facts_of(read_game(real_file(file))).comments == count);
    }
    const GameRecord library = read_game(real_file("I7.lib"));
    CHECK(facts_of(library).depth == 37);
    CHECK(library.comments.at(0).find("Welcome to RenLib") != std::string::npos);
    CHECK(read_game(real_file("lib_documented.lib")).comments.at(5) == "AA");
    CHECK(read_game(real_file("lib_comment.lib")).comments.at(1) == "Im from 87");
}

TEST_CASE("real games have their moves and winners" * doctest::skip(test::shared_data_missing())) {
    struct RealGame {
        std::string file;
        std::size_t number;
        std::size_t length;
        Point last;
        std::string black;
        std::optional<Side> winner;
        std::optional<Rule> rule;
    };
    const std::vector<RealGame> games{
        {"variations.sgf", 2, 11, {8, 7}, "", {}, {}},
        {"c-gomoku-cli.sgf", 1, 43, {8, 14}, "B", Side::black, Rule::renju},
        {"c-gomoku-cli.sgf", 2, 71, {10, 12}, "A", Side::black, Rule::renju},
        {"gomocup2022-renju-0_0_1_1.psq", 1, 51, {7, 1}, "EMBRYO22.zip", Side::black, Rule::renju},
        {"0114AIsw01.rec", 1, 38, {7, 4}, "AI1000", Side::white, {}},
        {"0114AIsw02.rec", 1, 33, {5, 8}, "swine", Side::black, {}}};
    for (const RealGame& game : games) {
        CAPTURE(game.file);
        const GameRecord record =
            read_stored_games(real_file(game.file)).at(game.number - 1).record;
        REQUIRE(record.moves.size() == game.length);
        CHECK(record.moves.back() == game.last);
        CHECK(record.black == game.black);
        CHECK(play_out(record).game.winner() == game.winner);
        CHECK(record.rule == game.rule);
    }
    const std::vector<Point> rows = read_game(real_file("example.pos")).moves;
    REQUIRE(rows.size() == 30);
    CHECK(names_from_below(std::span{rows}.subspan(13, 4)) == "n15 o15 a1 b1");
    const std::vector<StoredGame> results = read_stored_games(real_file("c-gomoku-cli.pgn"));
    CHECK(results.size() == 2);
    for (const StoredGame& game : results) {
        CHECK(game.record.moves.empty());
        CHECK(game.record.tags.at("RE") == "B+");
    }
}

TEST_CASE("real files of openings have their stones" * doctest::skip(test::shared_data_missing())) {
    const auto openings = [](const char* file) {
        return read_openings(real_file(file), {20, 20}, Rule::freestyle);
    };
    CHECK(move_names(openings("pos_freestyle_20x20.txt").at(0)) == "d3e5f6d7");
    CHECK(openings("pos_freestyle_20x20.txt").at(3).size() == 18);
    CHECK(move_names(openings("offset_freestyle_20x20.txt").at(0)).starts_with("s8q7p7"));
    CHECK(openings("offset_freestyle_20x20.txt").at(3).size() == 20);
    CHECK(move_names(openings("piskvork-openings.txt").at(0)) == "k11l11l14");
    CHECK(openings("piskvork-openings.txt").size() == 41);
}

TEST_CASE("every published game loads, even without its extension" *
          doctest::skip(test::shared_data_missing())) {
    const std::vector<StoredGame> games = read_stored_games(test::shared_data() / "games");
    CHECK(games.size() > 100);
    for (const StoredGame& game : games) {
        CAPTURE(game.source());
        REQUIRE(game.fault.empty());
        const std::string bytes = read_file(game.file, max_single_game_bytes);
        CHECK(text_lines(bytes).size() - game.record.moves.size() <= 5);  // Header and trailer.
        CHECK_FALSE(game.record.white.empty());
        CHECK(parse_game(bytes).moves == game.record.moves);
    }
}

}  // namespace
}  // namespace zeno::protocol
