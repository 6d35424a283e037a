#pragma once

#include <bit>
#include <cstdint>

#include "core/lines/shape.hpp"
#include "core/position/types.hpp"

namespace zeno {

/// A stone, or an empty cell's two patterns: one side's in the low half, its opponent's in the
/// high.
using CellState = std::uint32_t;

// No cell is a foul for both sides, so these are free to stand for stones.
constexpr CellState own_stone = 0xFFFF'FFFE;
constexpr CellState enemy_stone = std::rotl(own_stone, Pattern::bit_count);

/// From the state as Black sees it to the state as the side does.
[[nodiscard]] constexpr CellState state_for(Side side, CellState blacks) {
    return side == Side::black ? blacks : std::rotl(blacks, Pattern::bit_count);
}

}  // namespace zeno
