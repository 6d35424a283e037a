#pragma once

#include <compare>
#include <cstdint>

namespace zeno {

enum class Side : std::uint8_t { black, white };

[[nodiscard]] constexpr Side opponent(Side side) {
    return side == Side::black ? Side::white : Side::black;
}

/// What a point holds. A dead stone belongs to no line and acts like the board's edge.
enum class Stone : std::uint8_t { none, black, white, dead };

[[nodiscard]] constexpr Stone stone_of(Side side) {
    return side == Side::black ? Stone::black : Stone::white;
}

/// The values are those of the protocol's `INFO rule`.
enum class Rule : std::uint8_t {
    freestyle = 0,      ///< Five or more.
    standard = 1,       ///< Exactly five.
    renju = 4,          ///< Black needs exactly five and may not foul; White five or more.
    caro_overline = 8,  ///< An overline, or five not blocked at both ends.
    caro = 9,           ///< Exactly five, not blocked at both ends.
};

[[nodiscard]] constexpr bool is_caro(Rule rule) {
    return rule == Rule::caro || rule == Rule::caro_overline;
}

/// Column and row, from 0 at the top left.
struct Point {
    int x = 0;
    int y = 0;
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for one.
    friend constexpr auto operator<=>(const Point&, const Point&) = default;
};

struct Size {
    static constexpr int min_side = 5;
    static constexpr int max_side = 32;

    int width = 15;
    int height = 15;

    [[nodiscard]] constexpr bool is_supported() const {
        return width >= min_side && width <= max_side && height >= min_side && height <= max_side;
    }
    [[nodiscard]] constexpr bool contains(Point point) const {
        return point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
    }
    [[nodiscard]] constexpr int area() const { return width * height; }
    /// Points are numbered row by row.
    [[nodiscard]] constexpr int index_of(Point point) const { return point.y * width + point.x; }
    [[nodiscard]] constexpr Point point_at(int index) const {
        return {index % width, index / width};
    }
    friend constexpr bool operator==(const Size&, const Size&) = default;
};

}  // namespace zeno
