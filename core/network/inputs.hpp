#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/board/cell_state.hpp"
#include "core/lines/line_table.hpp"

/// The network's input: each cell picks a few rows of one table.
namespace zeno::network {

/// Shapes merged into grades, so that every mix of four occurs often enough to be learned.
constexpr std::array<std::uint8_t, 16> grades{0, 0, 0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7};
constexpr int grade_count = 8;
/// Four grades in any order.
constexpr int mix_count = 330;
/// Cells further from an edge than this are alike.
constexpr int edge_range = 4;
/// The `reach` cells on one side of a cell: 3^n ways to fill the n cells before a wall, n up to 5.
constexpr int half_line_count = 364;

// The table. Row 0 is all zeros.
constexpr int own_stone_row = 1;
constexpr int enemy_stone_row = 2;
constexpr int first_edge_row = 3;
constexpr int first_line_row = first_edge_row + (edge_range + 1) * (edge_range + 2) / 2;
constexpr int first_mover_row = first_line_row + 16 * 16;
constexpr int first_waiter_row = first_mover_row + mix_count;
constexpr int first_half_line_row = first_waiter_row + mix_count;

/// A cell with no two for either side picks only row 0, so empty space adds nothing to any sum and
/// the same weights serve every board size.
struct Rows {
    std::array<std::uint16_t, direction_count> lines{};  ///< For the two sides' shapes there.
    std::uint16_t mover = 0;                             ///< For its mix, or for a stone.
    std::uint16_t waiter = 0;
    std::uint16_t edge = 0;
};

/// With exact lines, a cell also picks rows for where the stones lie before and after it.
using HalfLines = std::array<std::array<std::uint16_t, 2>, direction_count>;

[[nodiscard]] constexpr bool is_stone(CellState state) {
    return state == own_stone || state == enemy_stone;
}

namespace detail {

// Made at start-up: it takes more steps than Clang allows a constant.
inline const auto mixes = [] {
    std::array<std::uint16_t, std::size_t{grade_count} * grade_count * grade_count * grade_count>
        table{};
    for (unsigned all = 0; all < table.size(); ++all) {
        Pattern pattern;
        for (int direction = 0; direction < direction_count; ++direction) {
            pattern.add(direction, static_cast<Shape>((all >> (3 * direction)) % grade_count));
        }
        table[all] = pattern.code();
    }
    return table;
}();

inline constexpr auto grade_pairs = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned shapes = 0; shapes < table.size(); ++shapes) {
        table[shapes] = grades[shapes / 16] * grade_count + grades[shapes % 16];
    }
    return table;
}();

inline int mix_of(std::uint16_t pattern) {
    return mixes[grade_pairs[pattern / 256] * grade_count * grade_count +
                 grade_pairs[pattern % 256]];
}

/// By the half of a window, and then by its cells with the mover as Black. Rows go by the count of
/// cells before a wall, and then by those cells in base 3, the nearest lowest.
inline constexpr auto half_line_rows = [] {
    std::array<std::array<std::uint16_t, Window::half_mask + 1>, 2> table{};
    for (unsigned cells = 0; cells <= Window::half_mask; ++cells) {
        for (const bool is_after : {false, true}) {
            unsigned row = first_half_line_row;
            for (unsigned distance = 0, power = 1; distance < reach; ++distance, power *= 3) {
                const unsigned place = is_after ? distance : reach - 1 - distance;
                const unsigned cell = cells >> (place * bits_per_cell) & 3;
                if (static_cast<CellBits>(cell) == CellBits::wall) {
                    break;
                }
                row += (1 + cell % 3) * power;  // Empty, own and enemy are the digits 0, 1 and 2.
            }
            table[is_after][cells] = row;
        }
    }
    return table;
}();

}  // namespace detail

[[nodiscard]] constexpr std::uint16_t edge_row(Point point, Size size) {
    const int across = std::min({point.x, size.width - 1 - point.x, edge_range});
    const int down = std::min({point.y, size.height - 1 - point.y, edge_range});
    const int far = std::max(across, down);
    return first_edge_row + far * (far + 1) / 2 + std::min(across, down);
}

[[nodiscard]] inline Rows rows_of(CellState state, std::uint16_t edge) {
    Rows rows;
    if (is_stone(state)) {
        rows.mover = state == own_stone ? own_stone_row : enemy_stone_row;
        rows.edge = edge;
        return rows;
    }
    const Pattern mover{static_cast<std::uint16_t>(state)};
    const Pattern waiter{static_cast<std::uint16_t>(state >> Pattern::bit_count)};
    const int mover_mix = detail::mix_of(mover.bits());
    const int waiter_mix = detail::mix_of(waiter.bits());
    if (mover_mix + waiter_mix == 0) {
        return rows;
    }
    for (int direction = 0; direction < direction_count; ++direction) {
        rows.lines[direction] = first_line_row + static_cast<int>(mover[direction]) * 16 +
                                static_cast<int>(waiter[direction]);
    }
    rows.mover = first_mover_row + mover_mix;
    rows.waiter = first_waiter_row + waiter_mix;
    rows.edge = edge;
    return rows;
}

/// Stones have none, nor have the cells that pick only zeros.
[[nodiscard]] constexpr bool has_half_lines(const Rows& rows) {
    return rows.waiter != 0;
}

[[nodiscard]] constexpr std::array<std::uint16_t, 2> half_lines_of(Window window, Side mover) {
    const auto as_black = [mover](unsigned cells) {
        constexpr unsigned low_bits = Window::half_mask / 3;
        return mover == Side::black ? cells : (cells & low_bits) << 1 | (cells >> 1 & low_bits);
    };
    return {detail::half_line_rows[0][as_black(window.before)],
            detail::half_line_rows[1][as_black(window.after)]};
}

}  // namespace zeno::network
