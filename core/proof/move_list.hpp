#pragma once

#include "core/board/board.hpp"
#include "core/proof/four_search.hpp"

namespace zeno {

/// The moves worth a position of their own, best policy first.
struct MoveList {
    CellList moves;
    /// Whether every legal move that is not listed is proved to lose.
    bool is_complete = false;
    /// Of those, one that holds out longest, and for how many plies.
    Cell best_loser = no_cell;
    int loser_plies = 0;
};

/// Lists the forced replies under a four or a threatened win by fours, and otherwise about
/// `count` of the best legal moves. The side to move must have no five to play.
[[nodiscard]] MoveList list_moves(Board& board, FourSearch& fours, const Summary& summary,
                                  int count);

/// The replies to a four.
[[nodiscard]] MoveList list_blocks(Board& board);

/// About `count` of the best legal moves, whatever is threatened.
[[nodiscard]] MoveList list_free_moves(Board& board, int count);

/// The legal ones among some empty cells, in the same order.
[[nodiscard]] MoveList list_legal_moves(Board& board, const CellList& cells);

/// The cells where a win by fours could begin, among the `starts` that make a four.
[[nodiscard]] CellList list_leads(Board& board, Side attacker, const CellList& starts);

/// A five, or a win by fours that a quick search finds, for the side to move.
[[nodiscard]] std::optional<FourWin> quick_win(Board& board, FourSearch& fours,
                                               const Summary& summary);

/// The move itself if it is legal, else the best legal one, else any empty cell.
[[nodiscard]] Cell playable(Board& board, Cell move);

/// Whether a side with these threats is worth a search by fours.
[[nodiscard]] inline bool may_win_by_fours(const Lines& lines, Side side, Threats threats) {
    // Against Black in renju any four may win, if its block is a foul.
    return (threats & (lines.has_fouls(opponent(side)) ? threat::four : threat::chain)) != 0;
}

}  // namespace zeno
