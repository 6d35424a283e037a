#pragma once

#include "core/proof/move_list.hpp"

namespace zeno {

/// Whether the move builds enough of a line to be worth asking `is_threat` about.
[[nodiscard]] bool may_threaten(const Board& board, const Summary& summary, Cell move);

/// All legal threats, which takes a search by fours for each move that may be one. The enemy must
/// have no four.
[[nodiscard]] CellList list_threats(Board& board, FourSearch& fours, const Summary& summary);

/// Whether the move makes a four or an open three.
[[nodiscard]] inline bool is_plain_threat(const Board& board, Cell move) {
    return (board.threats(move, board.side_to_move()) & (threat::four | threat::open_three)) != 0;
}

/// Whether the move is a plain threat or threatens a win by fours. Cheaper than playing it.
[[nodiscard]] bool is_threat(Board& board, FourSearch& fours, const Summary& summary, Cell move);

}  // namespace zeno
