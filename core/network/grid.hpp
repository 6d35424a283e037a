#pragma once

#include <array>

#include "core/network/layers.hpp"

namespace zeno::network {

/// Where cells lie in an array with a margin, from which no messages come.
struct Grid {
    /// The same for every board, so that the kernels find a cell's neighbours at fixed offsets.
    static constexpr int stride = Size::max_side + message_radius;
    /// By direction, in the order of `Lines`.
    static constexpr std::array<int, direction_count> steps{1, stride, stride + 1, stride - 1};

    [[nodiscard]] static constexpr int place(Point point) {
        return (point.y + message_radius) * stride + point.x + message_radius;
    }
    [[nodiscard]] static constexpr int length(Size size) {
        return place({size.width + message_radius, size.height - 1 + message_radius});
    }
};

}  // namespace zeno::network
