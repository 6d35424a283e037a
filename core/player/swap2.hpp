#pragma once

#include <cstdint>

#include "core/player/balance.hpp"
#include "core/player/opening_rules.hpp"

namespace zeno {

/// On an empty board, three stones that leave it level; another seed gives others. With White to
/// move, White's move if that is the better colour, and no move to take Black; the rating is then
/// White's. It never adds two stones, as a choice is worth more than giving it away.
[[nodiscard]] RatedLine swap2_answer(Engine& engine, const Position& position, const Limits& limits,
                                     std::uint64_t seed);

}  // namespace zeno
