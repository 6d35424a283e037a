#pragma once

#include <optional>
#include <vector>

#include "core/proof/move_list.hpp"
#include "core/table/table.hpp"

// Reading lines and proofs back from the table. All is about the position on the board.

namespace zeno {

/// The entry of a position that is proved, by the move if there is one.
[[nodiscard]] Entry proved_entry(const Board& board, Key key, Score score, Cell move);

/// The table's proof of a win for the side to move.
[[nodiscard]] std::optional<FourWin> stored_win(Board& board, const Table& table);

/// The quickest win at hand for the side to move: a five, a win by fours, or the table's proof.
/// If `allowed` is not empty, the win must start with one of those moves.
[[nodiscard]] std::optional<FourWin> find_win(Board& board, FourSearch& fours, const Table& table,
                                              const CellList& allowed = {});

/// The expected play, starting with the move `first`, which has that score. A won or lost line runs
/// to the five if it can.
[[nodiscard]] std::vector<Cell> main_line(Board& board, FourSearch& fours, const Table& table,
                                          Cell first, Score score);

}  // namespace zeno
