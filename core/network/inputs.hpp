#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/board/cell_state.hpp"

/// The network's input: each cell picks a few rows of one table.
namespace zeno::network {

/// Shapes merged into grades, so that every mix of four occurs often enough to be learned.
alignas(16) constexpr std::array<std::uint8_t, 16> grades{0, 0, 0, 1, 1, 2, 2, 2,
                                                          3, 3, 4, 4, 5, 6, 6, 7};
constexpr int grade_count = 8;
/// Four grades in any order.
constexpr int mix_count = 330;
/// Cells further from an edge than this are alike.
constexpr int edge_range = 4;

// The table. Row 0 is all zeros.
constexpr int own_stone_row = 1;
constexpr int enemy_stone_row = 2;
constexpr int first_edge_row = 3;
constexpr int first_line_row = first_edge_row + (edge_range + 1) * (edge_range + 2) / 2;
constexpr int first_mover_row = first_line_row + 16 * 16;
constexpr int first_waiter_row = first_mover_row + mix_count;
constexpr int row_count = first_waiter_row + mix_count;

/// A cell with no two for either side picks only row 0, so empty space adds nothing to any sum even
/// where it is live.
struct Rows {
    std::array<std::uint16_t, direction_count> lines{};  ///< For the two sides' shapes there.
    std::uint16_t mover = 0;                             ///< For its mix, or for a stone.
    std::uint16_t waiter = 0;
    std::uint16_t edge = 0;
};

/// The sum over both sides' patterns of an empty cell.
[[nodiscard]] constexpr int grades_of(CellState patterns) {
    int sum = 0;
    for (int shape = 0; shape < 2 * direction_count; ++shape) {
        sum += grades[patterns >> (shape * Pattern::bits_per_shape) & Pattern::shape_mask];
    }
    return sum;
}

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

constexpr std::uint64_t one_in_each_word = 0x0001'0001'0001'0001;

/// Each shape in 16 bits of its own, so that one sum serves all four.
constexpr std::uint64_t word_by_shape(Pattern pattern) {
    const std::uint64_t bits = pattern.bits();
    const std::uint64_t pairs = (bits | bits << 24) & 0xFF'0000'00FF;
    return (pairs | pairs << 12) & Pattern::shape_mask * one_in_each_word;
}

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
    const std::uint64_t lines = first_line_row * detail::one_in_each_word +
                                detail::word_by_shape(mover) * 16 + detail::word_by_shape(waiter);
    for (int direction = 0; direction < direction_count; ++direction) {
        rows.lines[direction] = static_cast<std::uint16_t>(lines >> (16 * direction));
    }
    rows.mover = first_mover_row + mover_mix;
    rows.waiter = first_waiter_row + waiter_mix;
    rows.edge = edge;
    return rows;
}

}  // namespace zeno::network
