#pragma once

#include <functional>
#include <vector>

#include "core/proof/move_list.hpp"

namespace zeno {

/// Gives the winning move at the board's position, which is won within so many plies.
using Strategy = std::function<FourWin(int plies)>;

/// The strategy's play against the defence that lasts longest, up to the five.
///
/// A proof's distance is only an upper bound, since its parts may have been shortened later. The
/// length of this line is exact.
[[nodiscard]] std::vector<Cell> longest_line(Board& board, const Strategy& strategy, int plies);

}  // namespace zeno
