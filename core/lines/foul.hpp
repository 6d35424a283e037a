#pragma once

#include "core/lines/lines.hpp"

namespace zeno {

/// What Black's shapes alone tell about a renju move.
enum class FoulSign : std::uint8_t {
    legal,
    suspect,  ///< Two open threes, which count only if each can legally become a straight four.
    foul,
};

[[nodiscard]] constexpr FoulSign foul_sign(Cross cross) {
    if (cross.has(Shape::five)) {
        return FoulSign::legal;
    }
    if (cross.has(Shape::foul) || cross.count_if(is_four) > 1) {
        return FoulSign::foul;
    }
    return cross.count_if(is_open_three) > 1 ? FoulSign::suspect : FoulSign::legal;
}

/// Whether the empty cell is forbidden to Black in renju. `cross` is Black's at that cell.
/// Stones are tried on the lines and taken back.
[[nodiscard]] bool is_foul(Lines& lines, Cell cell, Cross cross);

/// Whether the empty cell is forbidden to the side under the lines' rule.
[[nodiscard]] inline bool is_forbidden(Lines& lines, Cell cell, Side side) {
    return lines.has_fouls(side) && is_foul(lines, cell, lines.cross(cell, side));
}

}  // namespace zeno
