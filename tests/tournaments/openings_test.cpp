#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/player/random.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/openings/opening_book.hpp"
#include "tournaments/openings/opening_key.hpp"
#include "tournaments/openings/opening_set.hpp"

namespace zeno::tournaments {
namespace {

/// The squared distances between all stones, which no mirror or shift changes.
std::vector<int> spacing_of(const protocol::OpeningMoves& opening) {
    std::vector<int> spacing;
    for (const Point a : opening) {
        for (const Point b : opening) {
            spacing.push_back((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
        }
    }
    return spacing;
}

std::vector<protocol::OpeningMoves> generated(const OpeningRecipe& recipe, std::size_t count,
                                              int threads) {
    return distinct_openings(recipe, count, threads, [](std::size_t) { return true; });
}

TEST_CASE("a seed means the same numbers everywhere") {
    Random random{1};
    CHECK(random.next() == 0x6ec85f1f8547bc0c);
    CHECK(Random{1, 1}.next() != Random{1, 2}.next());
}

TEST_CASE("a book deals its openings as they are, then distinct copies on the board") {
    const std::vector<protocol::OpeningMoves> given{protocol::parse_moves("h8i9f9"),
                                                    protocol::parse_moves("a1c2b4")};
    for (const Size size : {Size{15, 15}, Size{20, 11}}) {
        constexpr int rounds = 8;
        const OpeningBook book{given, size, 0, rounds};
        CHECK(book.for_round(0).moves == given[0]);
        CHECK(book.for_round(1).moves == given[1]);
        std::set<std::string> dealt;
        for (int round = 0; round < rounds; ++round) {
            const protocol::OpeningMoves opening = book.for_round(round).moves;
            CHECK(book.for_round(round).key == book.for_round(round % 2).key);
            CHECK(spacing_of(opening) == spacing_of(given[round % 2]));
            CHECK(std::ranges::all_of(opening, [&](Point move) { return size.contains(move); }));
            dealt.insert(protocol::move_names(opening));
        }
        CHECK(dealt.size() == rounds);
    }
}

TEST_CASE("an opening is shifted only along an axis on which it is clear of the edges") {
    const auto edge_distances = [](std::string_view moves) {
        const OpeningBook book{{protocol::parse_moves(moves)}, {}, 0, 200};
        std::set<std::pair<int, int>> distances;
        for (int round = 0; round < 200; ++round) {
            const auto [x, y] = book.for_round(round).moves.front();
            distances.insert(std::minmax({std::min(x, 14 - x), std::min(y, 14 - y)}));
        }
        return distances;
    };
    using Distances = std::set<std::pair<int, int>>;
    CHECK(edge_distances("d4e5") == Distances{{3, 3}});
    CHECK(edge_distances("h3i4") == Distances{{2, 5}, {2, 6}, {2, 7}});
    CHECK(edge_distances("h8i9").size() == 6);
}

TEST_CASE("an opening's key ignores mirrors and the order of moves, but not colours") {
    const auto key = [](std::string_view moves) {
        return opening_key(protocol::parse_moves(moves), {});
    };
    CHECK(key("h8i9f9") == key("f7i7h8"));
    CHECK(key("h8i9f9") != key("i9h8f9"));
}

TEST_CASE("a book's seed changes the order of the openings and loses none") {
    std::vector<protocol::OpeningMoves> given(10);
    std::ranges::generate(given, [x = 0]() mutable { return protocol::OpeningMoves{{x++, 0}}; });
    const OpeningBook book{given, {}, 3, 10};
    std::vector<protocol::OpeningMoves> dealt(10);
    std::ranges::generate(dealt,
                          [&, round = 0]() mutable { return book.for_round(round++).moves; });
    CHECK(dealt != given);
    CHECK(std::ranges::is_permutation(dealt, given));
}

TEST_CASE("generated openings are distinct, level, and the same with any threads" *
          doctest::test_suite("threads")) {
    OpeningRecipe recipe{.size = {15, 15}, .rule = Rule::renju, .positions = 64};
    const std::vector<protocol::OpeningMoves> openings = generated(recipe, 8, 1);
    CHECK(generated(recipe, 8, 2) == openings);

    Settings settings;
    settings.memory_bytes = 1 << 20;
    Engine judge{settings};
    Limits limits;
    limits.positions = recipe.positions;
    std::set<std::uint64_t> keys;
    for (const protocol::OpeningMoves& opening : openings) {
        judge.set_position(protocol::position_after(recipe.size, recipe.rule, opening));
        keys.insert(judge.key());
        CHECK(std::abs(judge.think(limits).rating) < points_per_logit);
    }
    CHECK(keys.size() == openings.size());
    recipe.seed = 2;
    CHECK(generated(recipe, 8, 1) != openings);
}

TEST_CASE("asking for more openings than exist gives those that do") {
    const OpeningRecipe recipe{
        .size = {5, 5}, .min_stones = 1, .max_stones = 1, .positions = 1, .max_rating = win_rating};
    CHECK(generated(recipe, 7, 1).size() == 6);
}

}  // namespace
}  // namespace zeno::tournaments
