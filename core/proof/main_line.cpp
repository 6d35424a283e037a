#include "core/proof/main_line.hpp"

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
Cell expected_move(Board& board, FourSearch& fours, const Table& table, bool is_decided) {
    const Summary summary = board.summary();
    if (is_decided || (summary.own & threat::five) != 0) {
        if (const auto win = find_win(board, fours, table)) {
            return win->move;
        }
    }
    const Cell stored = stored_move(board, table.find(board.keys().key()));
    if (stored != no_cell || !is_decided) {
        return stored;
    }
    // The table holds nothing of what a search by fours has played out.
    const MoveList list = list_moves(board, fours, summary, 1);
    if (!list.is_complete) {
        return no_cell;
    }
    return playable(board, list.moves.empty() ? list.best_loser : list.moves[0]);
}

}  // namespace

Entry proved_entry(const Board& board, Key key, Score score, Cell move) {
    Entry entry{.score = score, .has_more = false};
    if (move != no_cell) {
        entry.moves[entry.move_count++] = board.keys().to_table(move, key);
    }
    return entry;
}

std::optional<FourWin> stored_win(Board& board, const Table& table) {
    const std::optional<Entry> entry = table.find(board.keys().key());
    const Cell move = stored_move(board, entry);
    if (!entry || !entry->score.is_win() || move == no_cell) {
        return std::nullopt;
    }
    return FourWin{move, entry->score.plies()};
}

std::optional<FourWin> find_win(Board& board, FourSearch& fours, const Table& table,
                                const CellList& allowed) {
    const Summary summary = board.summary();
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
        win = fours.find_shortest(mover, allowed_with(threat::four));
    }
    const std::optional<FourWin> stored = stored_win(board, table);
    return stored && !is_barred(stored->move) && (!win || stored->plies < win->plies) ? stored
                                                                                      : win;
}

std::vector<Cell> main_line(Board& board, FourSearch& fours, const Table& table, Cell first,
                            Score score) {
    const bool is_decided = score.is_win() || score.is_loss();
    std::vector<Cell> line;
    for (Cell move = first; move != no_cell;) {
        const bool ends_game = (board.threats(move, board.side_to_move()) & threat::five) != 0 ||
                               !board.is_legal(move) || board.empty_count() == 1;
        line.push_back(move);
        board.play(move);
        move = ends_game ? no_cell : expected_move(board, fours, table, is_decided);
    }
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
        board.undo();
    }
    return line;
}

}  // namespace zeno
