#pragma once

#include <array>
#include <cstdint>

#include "core/lines/shape.hpp"
#include "core/position/cell.hpp"

namespace zeno {

/// A five through a cell, and the two cells that could spoil it, lie within this distance.
constexpr int reach = 5;

/// Cells of one line around a centre: bit `reach + n` is the cell n steps away.
using LineMask = std::uint16_t;

/// A cell in a line's word. Zero is the wall, so shifts fill in walls by themselves.
enum class CellBits : std::uint8_t { wall = 0, black = 1, white = 2, empty = 3 };
constexpr int bits_per_cell = 2;

/// The `reach` cells before a centre and those after it, as they lie in the line's word.
struct Window {
    static constexpr int half_bits = reach * bits_per_cell;
    static constexpr unsigned half_mask = (1U << half_bits) - 1;

    unsigned before;
    unsigned after;
};

/// What a stone on the centre would prepare along one line.
struct LineThreats {
    LineMask fives = 0;  ///< Cells that would then complete a five.
    LineMask stops = 0;  ///< Cells where one enemy stone would take all of those away.
    LineMask fours = 0;  ///< Cells that would then make a four.
    /// The empty cells that any of this depends on. A field, so that the whole takes eight bytes.
    LineMask opens : 2 * reach + 1 = 0;
    /// Whether the line has a two or better.
    bool builds : 1 = false;
};

/// Every window's meaning under one rule.
///
/// A side sees nothing beyond an enemy stone or a wall, so a half window shrinks to a seven-bit
/// view, and the tables that the search reads all the time fit the first-level cache.
class LineTable {
public:
    static constexpr int view_bits = 7;
    static constexpr int views_per_side = 1 << (2 * view_bits);

    /// Built on first use.
    [[nodiscard]] static const LineTable& of(Rule rule);

    /// Both sides' table indexes, Black's in the low half.
    [[nodiscard]] std::uint32_t views(Window window) const {
        return before_[window.before] + after_[window.after];
    }
    [[nodiscard]] Shape shape(std::uint32_t views, Side side) const {
        return shapes_[view_of(views, side)];
    }
    [[nodiscard]] const LineThreats& threats(std::uint32_t views, Side side) const {
        return threats_[view_of(views, side)];
    }
    /// The empty cells whose shapes a stone on the centre can change.
    [[nodiscard]] unsigned in_sight(Window window) const {
        return sight_before_[window.before] | sight_after_[window.after];
    }

private:
    static constexpr int half_count = 1 << Window::half_bits;
    static constexpr int side_shift = 16;

    explicit LineTable(Rule rule);

    static unsigned view_of(std::uint32_t views, Side side) {
        return side == Side::black ? static_cast<std::uint16_t>(views) : views >> side_shift;
    }

    std::array<std::uint32_t, half_count> before_{};
    std::array<std::uint32_t, half_count> after_{};
    std::array<LineMask, half_count> sight_before_{};
    std::array<LineMask, half_count> sight_after_{};
    std::array<Shape, std::size_t{2} * views_per_side> shapes_{};
    std::array<LineThreats, std::size_t{2} * views_per_side> threats_{};
};

}  // namespace zeno
