#include "tournaments/training/data/sampler.hpp"

#include <doctest/doctest.h>

namespace zeno::tournaments {
namespace {

/// The samples of one position with a move played and sixteen others like `other`.
std::uint64_t samples_with(MoveReport other) {
    SearchRecord search{.moves = {{.move = {7, 8}, .effort = 500}}};
    for (int i = 0; i < 16; ++i) {
        other.move = {i % 4, i / 4};
        search.moves.push_back(other);
    }
    std::uint64_t count = 0;
    Sampler({}).sample({.opening = {{7, 7}}, .searches = {search}},
                       [&](const Sample&) { ++count; });
    return count;
}

TEST_CASE("effort decides which moves become samples, and a proof does not") {
    for (const Outcome outcome : {Outcome::open, Outcome::loss}) {
        CHECK(samples_with({.effort = 24, .outcome = outcome}) == 1 + 16);
        CHECK(samples_with({.effort = 23, .outcome = outcome}) == 1 + 2);
        CHECK(samples_with({.effort = 1, .outcome = outcome}) == 1);
    }
}

}  // namespace
}  // namespace zeno::tournaments
