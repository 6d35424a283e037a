#include "core/lines/lines.hpp"

namespace zeno {
namespace {

CellBits cell_bits_of(Stone stone) {
    switch (stone) {
        case Stone::none:
            return CellBits::empty;
        case Stone::black:
            return CellBits::black;
        case Stone::white:
            return CellBits::white;
        case Stone::dead:
            break;
    }
    return CellBits::wall;
}

}  // namespace

Lines::Lines(const Position& position)
    : table_(&LineTable::of(position.rule())),
      size_(position.size()),
      rule_(position.rule()),
      steps_{1, size_.width, size_.width + 1, 1 - size_.width} {
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            const std::array line{y, x, x - y + Size::max_side, x + y};
            const std::array place{x, y, x, x};
            const auto bits = static_cast<std::uint64_t>(cell_bits_of(position.at({x, y})));
            spots_[size_.index_of({x, y})] = static_cast<std::int16_t>(y * spot_stride + x);
            Location& location = locations_[size_.index_of({x, y})];
            for (int direction = 0; direction < direction_count; ++direction) {
                location.word[direction] = direction * words_per_direction + line[direction];
                location.shift[direction] = place[direction] * bits_per_cell;
                words_[location.word[direction]] |= bits << location.shift[direction];
            }
        }
    }
}

}  // namespace zeno
