#include "core/proof/list_cache.hpp"

#include <doctest/doctest.h>

namespace zeno::test {
namespace {

MoveList list_of(int count) {
    MoveList list;
    for (int i = 0; i < count; ++i) {
        list.moves.push_back(max_cells - 1 - i);
    }
    list.is_complete = count % 2 == 0;
    list.best_loser = count - 1;
    list.loser_plies = count + 2;
    return list;
}

TEST_CASE("the cache gives a list back whole, whatever its length, and never another key's") {
    ListCache cache{1};
    for (int count = 0; count < 40; ++count) {
        CAPTURE(count);
        const MoveList expected = list_of(count);
        int made = 0;
        for (int visit = 0; visit < 2; ++visit) {
            const MoveList list = cache.find_or_make(count + 1, [&] {
                ++made;
                return expected;
            });
            CHECK(std::ranges::equal(list.moves, expected.moves));
            CHECK(list.is_complete == expected.is_complete);
            CHECK(list.best_loser == expected.best_loser);
            CHECK(list.loser_plies == expected.loser_plies);
        }
        CHECK(made == (count <= ListCache::max_moves ? 1 : 2));
    }
}

}  // namespace
}  // namespace zeno::test
