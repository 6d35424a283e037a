#include "tournaments/training/data/lessons.hpp"

#include <doctest/doctest.h>

namespace zeno::tournaments {
namespace {

/// The lessons of one position with a move played and sixteen others like `other`.
std::uint64_t lessons_with(MoveReport other) {
    Thought thought{.moves = {{.move = {7, 8}, .effort = 500}}};
    for (int i = 0; i < 16; ++i) {
        other.move = {i % 4, i / 4};
        thought.moves.push_back(other);
    }
    std::uint64_t count = 0;
    Teacher({}).teach({.opening = {{7, 7}}, .thoughts = {thought}},
                      [&](const Lesson&) { ++count; });
    return count;
}

TEST_CASE("effort decides which moves become lessons, and a proof does not") {
    for (const Outcome outcome : {Outcome::open, Outcome::loss}) {
        CHECK(lessons_with({.effort = 24, .outcome = outcome}) == 1 + 16);
        CHECK(lessons_with({.effort = 23, .outcome = outcome}) == 1 + 2);
        CHECK(lessons_with({.effort = 1, .outcome = outcome}) == 1);
    }
}

}  // namespace
}  // namespace zeno::tournaments
