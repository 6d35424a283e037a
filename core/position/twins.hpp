#pragma once

#include <algorithm>
#include <vector>

#include "core/position/position.hpp"
#include "core/position/symmetry.hpp"

namespace zeno {

/// The move, and those that are the same because the position is its own mirror image.
[[nodiscard]] inline std::vector<Point> twins_of(const Position& position, Point move) {
    const Size size = position.size();
    const auto keeps_stones = [&](int symmetry) {
        for (int index = 0; index < size.area(); ++index) {
            const Point point = size.point_at(index);
            if (position.at(point) != position.at(mirrored(point, size, symmetry))) {
                return false;
            }
        }
        return true;
    };
    std::vector<Point> twins{move};
    for (int symmetry = 1; symmetry < symmetry_count(size); ++symmetry) {
        const Point image = mirrored(move, size, symmetry);
        if (std::ranges::count(twins, image) == 0 && keeps_stones(symmetry)) {
            twins.push_back(image);
        }
    }
    return twins;
}

}  // namespace zeno
