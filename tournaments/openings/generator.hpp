#pragma once

#include <cstdint>
#include <vector>

#include "core/engine.hpp"

namespace zeno::tournaments {

struct OpeningRecipe {
    Size size;
    Rule rule = Rule::freestyle;
    std::uint64_t seed = 1;
    int min_stones = 4;
    int max_stones = 7;
    /// The search that has the last word. Shorter ones weed out most candidates before it.
    std::uint64_t positions = 8000;
    /// How far from level its rating may be: 60 points is a 57% chance to win.
    int max_rating = 60;
};

struct GeneratedOpening {
    std::vector<Point> moves;
    int rating = 0;  ///< For the side to move. Past `max_rating` only if nothing better turned up.
};

/// Opening number `index` of a recipe: stones scattered until `judge` finds them level. The result
/// depends only on the arguments and on the judge's settings; its table is cleared. Two indices
/// can give the same position, which is rare on a full-sized board.
[[nodiscard]] GeneratedOpening balanced_opening(Engine& judge, const OpeningRecipe& recipe,
                                                std::uint64_t index);

}  // namespace zeno::tournaments
