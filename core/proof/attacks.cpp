#include "core/proof/attacks.hpp"

namespace zeno {

bool may_threaten(const Board& board, const Summary& summary, Cell move) {
    // A two is of use only to fours that are at hand.
    const Shape least = (summary.own & threat::four) != 0 ? Shape::two : Shape::three;
    return board.pattern(move, board.side_to_move()).count_if([least](Shape shape) {
        return shape >= least;
    }) > 0;
}

CellList list_threats(Board& board, FourSearch& fours, const Summary& summary) {
    const MoveList replies = list_moves(board, fours, summary, 0);
    CellList moves;
    for (Cell cell = 0; cell < board.area(); ++cell) {
        if (board.is_empty(cell) && may_threaten(board, summary, cell) &&
            (!replies.is_complete || replies.moves.contains(cell)) && board.is_legal(cell) &&
            is_threat(board, fours, summary, cell)) {
            moves.push_back(cell);
        }
    }
    return moves;
}

bool is_threat(Board& board, FourSearch& fours, const Summary& summary, Cell move) {
    if (is_plain_threat(board, move)) {
        return true;
    }
    Lines& lines = board.lines();
    const Side attacker = board.side_to_move();
    CellList starts =
        (summary.own & threat::four) != 0 ? board.cells_with(attacker, threat::four) : CellList{};
    for (int direction = 0; direction < direction_count; ++direction) {
        for (unsigned rest = lines.threats(move, direction, attacker).fours; rest != 0;) {
            const Cell next = lines.cell_at(move, direction, pop_lowest(rest));
            if ((board.threats(next, attacker) & threat::four) == 0) {
                starts.push_back(next);
            }
        }
    }
    const TrialStone stone{lines, move, attacker};
    return fours.find(attacker, starts).has_value();
}

}  // namespace zeno
