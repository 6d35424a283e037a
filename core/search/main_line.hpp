#pragma once

#include <optional>
#include <vector>

#include "core/search/node.hpp"

namespace zeno {

/// The table's proof of a win for the side to move.
[[nodiscard]] std::optional<FourWin> stored_win(Workspace& work);

/// The quickest win at hand for the side to move: a five, a win by fours, or the table's proof.
/// If `allowed` is not empty, the win must start with one of those moves.
[[nodiscard]] std::optional<FourWin> find_win(Workspace& work, const Summary& summary,
                                              const CellList& allowed = {});

/// The expected play, starting with `first`. A won or lost line runs to the five if it can.
[[nodiscard]] std::vector<Cell> main_line(Workspace& work, const Child& first);

/// The move itself if it is legal, else the best legal one, else any empty cell.
[[nodiscard]] Cell playable(Board& board, Cell move);

}  // namespace zeno
