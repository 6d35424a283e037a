#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace zeno {

constexpr int direction_count = 4;

/// The line that a stone on an empty cell would be part of, weakest first. Each shape is defined
/// by what one more stone can make of it, so the rule decides which is which. The pictures are
/// for freestyle. A wide shape has more such stones than a plain one.
enum class Shape : std::uint8_t {
    dead,             ///< O.X..O     No five fits.
    one,              ///< OX....     Makes a two.
    open_one,         ///< ...X...    Makes an open two.
    two,              ///< OXX...     Makes a three.
    wide_two,         ///< .X...X...
    open_two,         ///< .X..X.     Makes an open three.
    wide_open_two,    ///< ..X.X..
    widest_open_two,  ///< ...XX...
    three,            ///< OXXX..     Makes a four.
    wide_three,       ///< X.X.X.X
    open_three,       ///< .XX.X.     Makes an open four.
    wide_open_three,  ///< ..XXX..
    four,             ///< OXXXX.     Makes a five, but one stone stops that.
    open_four,        ///< .XXXX.     No one stone stops the five.
    five,
    foul,  ///< Black's overline, or two fours in one line, in renju.
};

[[nodiscard]] constexpr bool is_four(Shape shape) {
    return shape == Shape::four || shape == Shape::open_four;
}
[[nodiscard]] constexpr bool is_open_three(Shape shape) {
    return shape == Shape::open_three || shape == Shape::wide_open_three;
}
[[nodiscard]] constexpr bool is_three(Shape shape) {
    return shape >= Shape::three && shape <= Shape::wide_open_three;
}
[[nodiscard]] constexpr bool is_open_two(Shape shape) {
    return shape >= Shape::open_two && shape <= Shape::widest_open_two;
}

/// One side's shapes at a cell, four bits for each direction.
class Pattern {
public:
    static constexpr int bits_per_shape = 4;
    static constexpr int shape_mask = (1 << bits_per_shape) - 1;
    static constexpr int bit_count = bits_per_shape * direction_count;

    /// The shapes from a three on are those with the top bit.
    static constexpr unsigned three_bits = 0x8888;
    static_assert(static_cast<int>(Shape::three) == 8);

    constexpr explicit Pattern(std::uint16_t bits = 0) : bits_(bits) {}

    [[nodiscard]] constexpr std::uint16_t bits() const { return bits_; }
    [[nodiscard]] constexpr Shape operator[](int direction) const {
        return static_cast<Shape>((bits_ >> (direction * bits_per_shape)) & shape_mask);
    }
    /// The direction's shape must still be `dead`.
    constexpr void add(int direction, Shape shape) {
        bits_ |= static_cast<int>(shape) << (direction * bits_per_shape);
    }

    template <typename Predicate>
    [[nodiscard]] constexpr int count_if(Predicate matches) const {
        int count = 0;
        for (int direction = 0; direction < direction_count; ++direction) {
            count += matches((*this)[direction]) ? 1 : 0;
        }
        return count;
    }
    [[nodiscard]] constexpr bool has(Shape wanted) const {
        return count_if([wanted](Shape shape) { return shape == wanted; }) > 0;
    }

    /// Whether another direction has a three or better.
    [[nodiscard]] constexpr bool has_three_beside(int direction) const {
        return (bits_ & three_bits & ~(shape_mask << (direction * bits_per_shape))) != 0;
    }

    /// Numbers the patterns densely, ignoring which direction has which shape.
    [[nodiscard]] constexpr int code() const {
        std::array<int, direction_count> s{};
        for (int direction = 0; direction < direction_count; ++direction) {
            s[direction] = static_cast<int>((*this)[direction]);
        }
        std::sort(s.begin(), s.end());
        return s[0] + s[1] * (s[1] + 1) / 2 + s[2] * (s[2] + 1) * (s[2] + 2) / 6 +
               s[3] * (s[3] + 1) * (s[3] + 2) * (s[3] + 3) / 24;
    }

    friend constexpr bool operator==(Pattern, Pattern) = default;

private:
    std::uint16_t bits_;
};

}  // namespace zeno
