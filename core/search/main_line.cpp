#include "core/search/main_line.hpp"

#include <algorithm>

namespace zeno {
namespace {

/// The entry's first move, if it has one that can be played.
Cell stored_move(Board& board, const std::optional<Entry>& entry) {
    if (!entry || entry->move_count == 0 || entry->moves[0] >= board.area()) {
        return no_cell;
    }
    const Cell move = board.keys().from_table(entry->moves[0], board.keys().key());
    return board.is_empty(move) && board.is_legal(move) ? move : no_cell;
}

/// The next move of a line, or none if nothing more is known.
Cell expected_move(Workspace& work, const Summary& summary, bool is_decided) {
    Board& board = work.board;
    if (is_decided || (summary.own & threat::five) != 0) {
        if (const auto win = find_win(work, summary)) {
            return win->move;
        }
    }
    const Cell stored = stored_move(board, work.table().find(board.keys().key()));
    if (stored != no_cell || !is_decided) {
        return stored;
    }
    // The table holds nothing of what a search by fours has played out.
    const MoveList list = list_moves(board, work.fours, summary, 1);
    if (!list.is_complete) {
        return no_cell;
    }
    return playable(board, list.moves.empty() ? list.best_loser : list.moves[0]);
}

}  // namespace

std::optional<FourWin> stored_win(Workspace& work) {
    const std::optional<Entry> entry = work.table().find(work.board.keys().key());
    const Cell move = stored_move(work.board, entry);
    if (!entry || !entry->score.is_win() || move == no_cell) {
        return std::nullopt;
    }
    return FourWin{move, entry->score.plies()};
}

std::optional<FourWin> find_win(Workspace& work, const Summary& summary, const CellList& allowed) {
    Board& board = work.board;
    const Side mover = board.side_to_move();
    const auto is_barred = [&](Cell cell) { return !allowed.empty() && !allowed.contains(cell); };
    const auto allowed_with = [&](Threats threats) {
        CellList cells = board.cells_with(mover, threats);
        cells.erase_if(is_barred);
        return cells;
    };
    if (const CellList fives = allowed_with(threat::five); !fives.empty()) {
        return FourWin{fives[0], 1};
    }
    std::optional<FourWin> win;
    if (((summary.own | summary.enemy) & threat::five) == 0) {
        win = work.fours.find_shortest(mover, allowed_with(threat::four));
    }
    const std::optional<FourWin> stored = stored_win(work);
    return stored && !is_barred(stored->move) && (!win || stored->plies < win->plies) ? stored
                                                                                      : win;
}

std::vector<Cell> main_line(Workspace& work, const Child& first) {
    Board& board = work.board;
    const bool is_decided = first.score.is_win() || first.score.is_loss();
    std::vector<Cell> line;
    for (Cell move = first.cell; move != no_cell;) {
        const bool ends_game = (board.threats(move, board.side_to_move()) & threat::five) != 0 ||
                               !board.is_legal(move) || board.empty_count() == 1;
        line.push_back(move);
        board.play(move);
        move = ends_game ? no_cell : expected_move(work, board.summary(), is_decided);
    }
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
        board.undo();
    }
    return line;
}

Cell playable(Board& board, Cell move) {
    if (move != no_cell && board.is_legal(move)) {
        return move;
    }
    const CellList legal = list_free_moves(board, max_cells).moves;
    return legal.empty() ? board.best_cells(1)[0] : legal[0];
}

}  // namespace zeno
