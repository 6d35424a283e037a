#pragma once

#include <array>

#include "core/network/layers.hpp"

namespace zeno::network {

/// A rectangle of cells.
struct Region {
    Point corner;
    Size size;
};

/// Where cells lie in an array with a margin, which takes the messages that leave the board.
struct Grid {
    /// The same for every board, so that the kernels find a cell's neighbours at fixed offsets.
    static constexpr int stride = Size::max_side + message_radius;
    /// By direction, in the order of `Lines`.
    static constexpr std::array<int, direction_count> steps{1, stride, stride + 1, stride - 1};
    static constexpr int region_count = 9;

    Size size;

    [[nodiscard]] static constexpr int place(Point point) {
        return (point.y + message_radius) * stride + point.x + message_radius;
    }
    [[nodiscard]] static constexpr Point point_at(int index) {
        const int from_corner = index - place({0, 0});
        return {from_corner % stride, from_corner / stride};
    }
    [[nodiscard]] constexpr int length() const {
        return place({size.width + message_radius, size.height - 1 + message_radius});
    }
    /// The board in thirds each way, cut so that a region's mirror image is a region.
    [[nodiscard]] constexpr Region region(int index) const {
        const auto cuts = [](int side) {
            return std::array{0, (side + 1) / 3, side - (side + 1) / 3, side};
        };
        const std::array<int, 4> across = cuts(size.width);
        const std::array<int, 4> down = cuts(size.height);
        const int x = index % 3;
        const int y = index / 3;
        return {{across[x], down[y]}, {across[x + 1] - across[x], down[y + 1] - down[y]}};
    }
};

}  // namespace zeno::network
