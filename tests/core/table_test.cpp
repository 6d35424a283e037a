#include "core/table/table.hpp"

#include <doctest/doctest.h>

#include <random>

namespace zeno::test {
namespace {

constexpr std::uint64_t tiny_table_bytes = 1 << 16;

Key random_key(std::mt19937_64& random) {
    return Key{random() >> 1};
}

}  // namespace

TEST_CASE("an entry comes back as it was stored, its effort to twelve binary digits") {
    std::mt19937_64 random{1};
    Table table{tiny_table_bytes};
    table.start_search();
    for (const Score score :
         {Score::rated(Rating{-17}), Score::win_in(9), Score::loss_in(4), Score::draw()}) {
        for (const std::uint64_t effort : {1ULL, 4095ULL, 4097ULL, 123'456'789'012ULL}) {
            const Key key = random_key(random);
            const Entry stored{score, effort,     max_uncertainty, {0, 1023, 5, 600, 7},
                               5,     effort == 1};
            table.store(key, stored);
            const Entry found = table.find(key).value_or(Entry{});
            CHECK(found.score == score);
            CHECK(found.effort >= effort - effort / 4096);
            CHECK(found.effort <= effort + effort / 4096);
            CHECK(found.moves == stored.moves);
            CHECK(found.move_count == 5);
            CHECK(found.has_more == stored.has_more);
        }
    }
    CHECK_FALSE(table.find(random_key(random)));
}

TEST_CASE("a rating keeps its uncertainty to half a doubling, within the limits") {
    Table table{tiny_table_bytes};
    table.start_search();
    for (const int points : {-max_open_rating, -1, 0, 1, max_open_rating}) {
        for (const auto& [stored, kept] :
             {std::pair{-900, -512}, {-200, -256}, {-60, 0}, {60, 0}, {70, 128}, {900, 512}}) {
            const Score score = Score::rated(Rating{points});
            table.store(Key{1234}, {.score = score, .uncertainty = Log{stored}});
            const Entry found = table.find(Key{1234}).value_or(Entry{.score = Score::draw()});
            CHECK(found.score == score);
            CHECK(found.uncertainty == Log{kept});
        }
    }
}

TEST_CASE("a full table takes new positions and keeps proofs and costly ones") {
    std::mt19937_64 random{2};
    Table table{tiny_table_bytes};
    table.start_search();
    CHECK(table.capacity() == tiny_table_bytes / 16);
    const Key costly = random_key(random);
    const Key proved = random_key(random);
    table.store(costly, {.score = {}, .effort = 1000});
    table.store(proved, {.score = Score::win_in(5)});
    table.store(proved, {.score = Score::rated(Rating{5})});
    std::uint64_t used = 2;
    for (std::uint64_t i = 0; i < 20 * table.capacity(); ++i) {
        const Key key = random_key(random);
        used += table.store(key, {}) ? 1 : 0;
        REQUIRE(table.find(key));
    }
    CHECK(used == table.capacity());
    CHECK(table.find(costly));
    CHECK(table.find(proved).value_or(Entry{}).score == Score::win_in(5));
}

TEST_CASE("a table that began small starts anew only for a search that wants far more room") {
    Table table{64 << 20};
    CHECK_FALSE(table.make_room(5 << 20));
    table.start_search();
    table.store(Key{8}, {});
    CHECK_FALSE(table.make_room(10 << 20));
    CHECK(table.find(Key{8}));
    CHECK(table.make_room(100 << 20));
    table.start_search();
    CHECK_FALSE(table.find(Key{8}));
    CHECK_FALSE(table.make_room(1000 << 20));
}

TEST_CASE("what was cleared never comes back, however many searches follow") {
    Table table{tiny_table_bytes};
    for (std::uint64_t search = 1; search < 5000; ++search) {
        table.start_search();
        REQUIRE_FALSE(table.find(Key{8}));
        table.store(Key{search * 8}, {});
        table.clear();
    }
}

}  // namespace zeno::test
