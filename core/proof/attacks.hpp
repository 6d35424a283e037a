#pragma once

#include "core/proof/move_list.hpp"

namespace zeno {

/// The legal moves that may keep up an attack by threats. Some turn out to threaten nothing.
[[nodiscard]] CellList list_attacks(Board& board, FourSearch& fours, const Summary& summary);

/// The threats that `list_attacks` leaves out, which are few and dear to find: a two or a lone
/// three that completes a win by fours, or in renju a trap. The enemy must have no four.
[[nodiscard]] CellList list_hidden_attacks(Board& board, FourSearch& fours, const Summary& summary);

/// Whether the move makes a four or an open three.
[[nodiscard]] inline bool is_plain_threat(const Board& board, Cell move) {
    return (board.threats(move, board.side_to_move()) & (threat::four | threat::open_three)) != 0;
}

/// Whether the move is a plain threat or threatens a win by fours. Cheaper than playing it.
[[nodiscard]] bool is_threat(Board& board, FourSearch& fours, const Summary& summary, Cell move);

}  // namespace zeno
