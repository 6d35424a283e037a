#include "core/proof/move_list.hpp"

#include <algorithm>

namespace zeno {
namespace {

/// Any move, then the five.
constexpr int ignored_four_plies = 2;

void add_loser(MoveList& list, Cell move, int plies) {
    if (plies > list.loser_plies) {
        list.best_loser = move;
        list.loser_plies = plies;
    }
}

/// In caro a stone on the far end of a five stops it too, and may stop two at once.
void list_caro_blocks(Board& board, const CellList& fives, MoveList& list) {
    Lines& lines = board.lines();
    const Side attacker = opponent(board.side_to_move());
    list.moves.push_back(fives[0]);
    for (int direction = 0; direction < direction_count; ++direction) {
        if (board.pattern(fives[0], attacker)[direction] != Shape::five) {
            continue;
        }
        for (unsigned rest = lines.threats(fives[0], direction, attacker).opens; rest != 0;) {
            list.moves.push_back(lines.cell_at(fives[0], direction, pop_lowest(rest)));
        }
    }
    list.moves.erase_if([&](Cell block) {
        const TrialStone stone{lines, block, board.side_to_move()};
        return std::ranges::any_of(fives, [&](Cell five) {
            return five != block && lines.pattern(five, attacker).has(Shape::five);
        });
    });
    board.sort_by_policy(list.moves);
}

/// Keeps the cells of the zone after which no win by fours is found, and the defender's own fours.
MoveList list_defences(Board& board, FourSearch& fours, const CellList& starts,
                       const CellList& leads, const CellSet& zone, FourWin after_pass) {
    const Side defender = board.side_to_move();
    MoveList list;
    list.is_complete = true;
    add_loser(list, after_pass.move, after_pass.plies + 1);
    for (Cell cell = zone.next(0); cell < board.area(); cell = zone.next(cell + 1)) {
        if (!board.is_empty(cell) || (board.threats(cell, defender) & threat::four) != 0 ||
            !board.is_legal(cell)) {
            continue;
        }
        const TrialStone stone{board.lines(), cell, defender};
        if (const auto win = fours.find(opponent(defender), starts, leads)) {
            add_loser(list, cell, win->plies + 1);
        } else {
            list.moves.push_back(cell);
        }
    }
    for (const Cell cell : board.cells_with(defender, threat::four)) {
        if (board.is_legal(cell)) {
            list.moves.push_back(cell);
        }
    }
    board.sort_by_policy(list.moves);
    return list;
}

}  // namespace

MoveList list_blocks(Board& board) {
    MoveList list;
    list.is_complete = true;
    const CellList fives = board.cells_with(opponent(board.side_to_move()), threat::five);
    if (is_caro(board.lines().rule())) {
        list_caro_blocks(board, fives, list);
    } else if (fives.size() == 1 && board.is_legal(fives[0])) {
        list.moves.push_back(fives[0]);
    }
    if (list.moves.empty()) {
        add_loser(list, fives[0], ignored_four_plies);
    }
    return list;
}

MoveList list_free_moves(Board& board, int count) {
    return list_legal_moves(board, board.best_cells(count));
}

MoveList list_legal_moves(Board& board, const CellList& cells) {
    MoveList list;
    std::ranges::for_each(cells, [&](Cell cell) { list.moves.push_back(cell); });
    list.is_complete = list.moves.size() == board.empty_count();
    if (board.lines().has_fouls(board.side_to_move())) {
        list.moves.erase_if([&](Cell cell) { return !board.is_legal(cell); });
    }
    return list;
}

CellList list_leads(Board& board, Side attacker, const CellList& starts) {
    CellList leads;
    std::ranges::for_each(starts, [&](Cell cell) { leads.push_back(cell); });
    leads.erase_if([&](Cell cell) {
        return !may_win_by_fours(board.lines(), attacker, board.threats(cell, attacker));
    });
    return leads;
}

std::optional<FourWin> quick_win(Board& board, FourSearch& fours, const Summary& summary) {
    const Side mover = board.side_to_move();
    if ((summary.own & threat::five) != 0) {
        return FourWin{board.cells_with(mover, threat::five)[0], 1};
    }
    if (!may_win_by_fours(board.lines(), mover, summary.own) ||
        (summary.enemy & threat::five) != 0) {
        return std::nullopt;
    }
    const CellList starts = board.cells_with(mover, threat::four);
    return fours.find(mover, starts, list_leads(board, mover, starts));
}

Cell playable(Board& board, Cell move) {
    if (move != no_cell && board.is_legal(move)) {
        return move;
    }
    const CellList legal = list_free_moves(board, max_cells).moves;
    return legal.empty() ? board.best_cells(1)[0] : legal[0];
}

MoveList list_moves(Board& board, FourSearch& fours, const Summary& summary, int count) {
    if ((summary.enemy & threat::five) != 0) {
        return list_blocks(board);
    }
    const Side attacker = opponent(board.side_to_move());
    if (!may_win_by_fours(board.lines(), attacker, summary.enemy)) {
        return list_free_moves(board, count);
    }
    // Suppose a pass. A win that follows it also follows every move outside that win's zone.
    const CellList starts = board.cells_with(attacker, threat::four);
    // A defender's stone makes no new leads, so these serve for every defence too.
    const CellList leads = list_leads(board, attacker, starts);
    CellSet zone;
    const std::optional<FourWin> win = fours.find(attacker, starts, leads, &zone);
    if (!win) {
        return list_free_moves(board, count);
    }
    return list_defences(board, fours, starts, leads, zone, *win);
}

}  // namespace zeno
