#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/player/random.hpp"
#include "core/position/symmetry.hpp"

namespace zeno::tournaments {

/// A hash of the stones after the moves, in one of the board's symmetries and in any order.
[[nodiscard]] constexpr std::uint64_t stones_key(std::span<const Point> moves, Size size,
                                                 int symmetry = 0) {
    std::uint64_t key = 0;
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
        const int index = size.index_of(mirrored(moves[ply], size, symmetry));
        key += Random{static_cast<std::uint64_t>(index), ply % 2}.next();
    }
    return key;
}

/// Equal for openings that lead to one position or to mirror images, on every platform.
[[nodiscard]] constexpr std::uint64_t opening_key(std::span<const Point> moves, Size size) {
    std::uint64_t key = UINT64_MAX;
    for (int symmetry = 0; symmetry < symmetry_count(size); ++symmetry) {
        key = std::min(key, stones_key(moves, size, symmetry));
    }
    return key;
}

}  // namespace zeno::tournaments
