#pragma once

#include <cstdint>

#include "core/player/balance.hpp"

namespace zeno {

// In Swap2 the opener places three stones. The other player takes a colour, or adds two stones
// and leaves that choice to the opener.
constexpr int swap2_first_stones = 3;
constexpr int swap2_all_stones = 5;

/// On an empty board, three stones that leave it level; another seed gives others. With White to
/// move, White's move if that is the better colour, and no move to take Black; the rating is then
/// White's. It never adds two stones, as a choice is worth more than giving it away.
[[nodiscard]] RatedLine swap2_answer(Engine& engine, const Position& position, const Limits& limits,
                                     std::uint64_t seed);

}  // namespace zeno
