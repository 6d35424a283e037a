#include "core/proof/attacks.hpp"

#include <algorithm>

namespace zeno {
namespace {

/// A closed three threatens only if one of its fours has something to go on with.
bool may_threaten(Board& board, Cell move) {
    if (is_plain_threat(board, move)) {
        return true;
    }
    const Side attacker = board.side_to_move();
    const Pattern pattern = board.pattern(move, attacker);
    bool goes_on = false;
    for (unsigned lines = pattern.bits() & Pattern::three_bits; lines != 0;) {
        const int direction = pop_lowest(lines) / Pattern::bits_per_shape;
        if (!is_three(pattern[direction])) {
            continue;
        }
        for (unsigned rest = board.lines().threats(move, direction, attacker).fours; rest != 0;) {
            const Cell next = board.lines().cell_at(move, direction, pop_lowest(rest));
            goes_on |= board.pattern(next, attacker).has_three_beside(direction);
        }
    }
    return goes_on;
}

}  // namespace

CellList list_attacks(Board& board, FourSearch& fours, const Summary& summary) {
    if ((summary.enemy & threat::five) != 0) {
        return list_moves(board, fours, summary, 0).moves;
    }
    CellList moves = board.cells_with_three(board.side_to_move());
    moves.erase_if([&](Cell move) { return !may_threaten(board, move); });
    if (board.lines().has_fouls(board.side_to_move())) {
        moves.erase_if([&](Cell move) { return !board.is_legal(move); });
    }
    if ((summary.enemy & threat::open_four) != 0 && !moves.empty()) {
        if (const MoveList replies = list_moves(board, fours, summary, 0); replies.is_complete) {
            moves.erase_if([&](Cell move) { return !replies.moves.contains(move); });
        }
    }
    return moves;
}

CellList list_hidden_attacks(Board& board, FourSearch& fours, const Summary& summary) {
    const Side attacker = board.side_to_move();
    // A two is of use only to fours that are at hand.
    const Shape least = (summary.own & threat::four) != 0 ? Shape::two : Shape::three;
    const auto builds = [least](Shape shape) { return shape >= least; };
    const MoveList replies = list_moves(board, fours, summary, 0);
    CellList moves;
    for (Cell cell = 0; cell < board.area(); ++cell) {
        if (board.is_empty(cell) && board.pattern(cell, attacker).count_if(builds) > 0 &&
            (!replies.is_complete || replies.moves.contains(cell)) && !may_threaten(board, cell) &&
            board.is_legal(cell) && is_threat(board, fours, summary, cell)) {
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
