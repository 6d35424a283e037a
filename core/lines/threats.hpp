#pragma once

#include <cstdint>

#include "core/lines/shape.hpp"

namespace zeno {

/// What a side's stone would make on one cell, or on any cell of the board, as a set of bits.
using Threats = std::uint8_t;

namespace threat {
constexpr Threats open_four = 1 << 0;  ///< Or two fours.
constexpr Threats four_three = 1 << 1;
constexpr Threats four = 1 << 2;  ///< Of any kind.
constexpr Threats double_three = 1 << 3;
constexpr Threats open_three = 1 << 4;
constexpr Threats double_two = 1 << 5;
/// A four that wins or builds on another line too: a win by fours starts with one.
constexpr Threats chain = 1 << 6;
constexpr Threats five = 1 << 7;
}  // namespace threat

/// A renju move that is only suspected of a foul keeps its four, which it may yet have.
[[nodiscard]] Threats threats_of(Pattern pattern, bool has_fouls);

}  // namespace zeno
