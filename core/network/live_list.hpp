#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/board/board.hpp"
#include "core/network/grid.hpp"

namespace zeno::network {

struct LiveCell {
    Rows rows;
    std::uint16_t place = 0;  ///< In the grid.
};

/// Where the kernels list the live cells of boards of one size.
struct LiveList {
    static constexpr int place_shift = 16;

    /// Each array has room for one more vector than the padded board.
    explicit LiveList(Size size)
        : area(size.area()),
          locations(area + 2 * simd::lane_multiple),
          live_states(locations.size()),
          live_locations(locations.size()),
          cells(locations.size()) {
        for (Cell cell = 0; cell < size.area(); ++cell) {
            const Point point = size.point_at(cell);
            locations[cell] = edge_row(point, size) | Grid::place(point) << place_shift;
        }
    }

    std::size_t area;
    std::vector<std::uint32_t> locations;  ///< By cell: its edge row, and above that its place.
    std::vector<CellState> live_states;
    std::vector<std::uint32_t> live_locations;
    std::vector<LiveCell> cells;
};

}  // namespace zeno::network
