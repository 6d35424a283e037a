#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "tournaments/openings/generator.hpp"

namespace zeno::tournaments {

/// A recipe's openings in the order of their indices, without those that are out of balance or the
/// same position as an earlier one, mirrored or not. They do not depend on the number of threads.
/// There are fewer than `count` if the recipe has no more, or `go_on` refuses the number so far.
[[nodiscard]] std::vector<std::vector<Point>> distinct_openings(
    const OpeningRecipe& recipe, std::size_t count, int threads,
    const std::function<bool(std::size_t found)>& go_on);

}  // namespace zeno::tournaments
