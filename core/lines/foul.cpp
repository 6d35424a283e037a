#include "core/lines/foul.hpp"

namespace zeno {
namespace {

/// The stone on `cell` must be on the lines.
bool is_real_three(Lines& lines, Cell cell, int direction) {
    for (unsigned rest = lines.threats(cell, direction, Side::black).fours; rest != 0;) {
        const Cell next = lines.cell_at(cell, direction, pop_lowest(rest));
        const Pattern pattern = lines.pattern(next, Side::black);
        if (pattern[direction] == Shape::open_four && !pattern.has(Shape::five) &&
            !is_foul(lines, next, pattern)) {
            return true;
        }
    }
    return false;
}

}  // namespace

bool is_foul(Lines& lines, Cell cell, Pattern pattern) {
    if (const FoulSign sign = foul_sign(pattern); sign != FoulSign::suspect) {
        return sign == FoulSign::foul;
    }
    const TrialStone stone{lines, cell, Side::black};
    int real_threes = 0;
    for (int direction = 0; direction < direction_count && real_threes < 2; ++direction) {
        if (is_open_three(pattern[direction]) && is_real_three(lines, cell, direction)) {
            ++real_threes;
        }
    }
    return real_threes == 2;
}

}  // namespace zeno
