#include <algorithm>
#include <vector>

#include "tournaments/training/trainer/network/trunk.hpp"

namespace zeno::network {
namespace {

/// Of one sample. The mover's stones count as Black's.
void pick_half_lines(Size size, const CellState* states, CellRows* rows) {
    constexpr int stride = Size::max_side + reach;
    constexpr std::array steps{1, stride, stride + 1, stride - 1};
    const auto place = [&](int cell) {
        return (cell / size.width + reach) * stride + cell % size.width + reach;
    };
    std::array<CellBits, std::size_t{stride} * (Size::max_side + 2 * reach + 1)> board{};
    for (int cell = 0; cell < size.area(); ++cell) {
        const CellBits stone = states[cell] == own_stone ? CellBits::black : CellBits::white;
        board[place(cell)] = is_stone(states[cell]) ? stone : CellBits::empty;
    }
    for (int cell = 0; cell < size.area(); ++cell) {
        if (!has_half_lines(rows[cell])) {
            continue;
        }
        const CellBits* centre = &board[place(cell)];
        for (int direction = 0; direction < direction_count; ++direction) {
            const auto half_from = [&](int first) {
                unsigned half = 0;
                for (int i = 0; i < reach; ++i) {
                    half |= static_cast<unsigned>(centre[(first + i) * steps[direction]])
                            << (i * bits_per_cell);
                }
                return half;
            };
            rows[cell].half_lines[direction] =
                half_lines_of({half_from(-reach), half_from(1)}, Side::black);
        }
    }
}

}  // namespace

void pick_rows(const Work& work) {
    const Size size{work.width, work.height};
    std::vector<std::uint16_t> edges(size.area());
    for (int cell = 0; cell < size.area(); ++cell) {
        edges[cell] = edge_row(size.point_at(cell), size);
    }
    for (int first = 0; first < work.count * size.area(); first += size.area()) {
        std::transform(
            edges.begin(), edges.end(), work.states + first, work.rows + first,
            [](std::uint16_t edge, CellState state) { return CellRows{rows_of(state, edge)}; });
        if (work.has_exact_lines != 0) {
            pick_half_lines(size, work.states + first, work.rows + first);
        }
    }
}

}  // namespace zeno::network
