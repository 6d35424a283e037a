#pragma once

#include "core/lines/lines.hpp"

namespace zeno {

/// What Black's shapes alone tell about a renju move.
enum class FoulSign : std::uint8_t {
    legal,
    suspect,  ///< Two open threes, which count only if each can legally become a straight four.
    foul,
};

[[nodiscard]] constexpr FoulSign foul_sign(Pattern pattern) {
    if (pattern.has(Shape::five)) {
        return FoulSign::legal;
    }
    if (pattern.has(Shape::foul) || pattern.count_if(is_four) > 1) {
        return FoulSign::foul;
    }
    return pattern.count_if(is_open_three) > 1 ? FoulSign::suspect : FoulSign::legal;
}

/// Whether the empty cell is forbidden to Black in renju. `pattern` is Black's at that cell.
/// Stones are tried on the lines and taken back.
[[nodiscard]] bool is_foul(Lines& lines, Cell cell, Pattern pattern);

/// Whether the empty cell is forbidden to the side under the lines' rule.
[[nodiscard]] inline bool is_forbidden(Lines& lines, Cell cell, Side side) {
    return lines.has_fouls(side) && is_foul(lines, cell, lines.pattern(cell, side));
}

}  // namespace zeno
