#pragma once

#include <utility>

#include "core/position/types.hpp"

namespace zeno {

constexpr int max_symmetries = 8;

/// Symmetries are numbered from 0, the identity. A rectangle has the first four.
[[nodiscard]] constexpr int symmetry_count(Size size) {
    return size.width == size.height ? max_symmetries : max_symmetries / 2;
}

/// Bit 0 of `symmetry` mirrors the columns, bit 1 the rows, and bit 2 then swaps the two.
[[nodiscard]] constexpr Point mirrored(Point point, Size size, int symmetry) {
    if ((symmetry & 1) != 0) {
        point.x = size.width - 1 - point.x;
    }
    if ((symmetry & 2) != 0) {
        point.y = size.height - 1 - point.y;
    }
    if ((symmetry & 4) != 0) {
        std::swap(point.x, point.y);
    }
    return point;
}

}  // namespace zeno
