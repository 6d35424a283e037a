#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "tournaments/openings/generator.hpp"

namespace zeno::tournaments {

/// Collects a recipe's openings in the order of their indices, and passes over those that are out
/// of balance or the same position as an earlier one, mirrored or not. The openings do not depend
/// on the number of threads.
class OpeningSet {
public:
    OpeningSet(const OpeningRecipe& recipe, int threads);

    /// Tries a few more indices, but keeps no more than `wanted` in all. Throws
    /// std::runtime_error once it is clear that the recipe has no more to give.
    void grow(std::size_t wanted);
    [[nodiscard]] const std::vector<std::vector<Point>>& openings() const { return openings_; }

private:
    void consider(const GeneratedOpening& opening);

    OpeningRecipe recipe_;
    std::vector<Engine> judges_;
    std::uint64_t next_index_ = 0;
    int misses_in_a_row_ = 0;
    std::unordered_set<std::uint64_t> keys_;
    std::vector<std::vector<Point>> openings_;
};

}  // namespace zeno::tournaments
