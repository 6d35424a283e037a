#include "core/search/workspace.hpp"

#include <algorithm>

namespace zeno {
namespace {

/// Enough to choose among a few moves, even with no time at all.
constexpr std::uint64_t positions_before_first_check = 12;
/// A search's first positions wait for fresh memory, so checks start out more often than this.
constexpr std::uint64_t most_work_between_checks = 128;

}  // namespace

Workspace::Workspace(const Position& position, const Model& model, Table& table,
                     const Brakes& brakes)
    : board(position, model.linear),
      fours(board.lines()),
      rater(board, model),
      table_(table),
      brakes_(brakes),
      positions_claimed_(brakes.quota.claim()),
      is_braked_(positions_claimed_ == 0) {}

Table::Brief Workspace::store(Key key, const Entry& entry) {
    counts_.places_filled += table_.store(key, entry) ? 1 : 0;
    return {entry.score, entry.effort};
}

Entry Workspace::proved_entry(Key key, Score score, Cell move) const {
    Entry entry{.score = score, .has_more = false};
    if (move != no_cell) {
        entry.moves[entry.move_count++] = board.keys().to_table(move, key);
    }
    return entry;
}

std::optional<FourWin> Workspace::quick_win(const Summary& summary) {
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

MoveList Workspace::ranked_moves(const Summary& summary, int count) {
    MoveList list = list_moves(board, fours, summary, 0);
    if (list.is_complete) {
        rater.sort_by_policy(list.moves, summary);
        return list;
    }
    return list_legal_moves(board, rater.best_cells(count, summary));
}

void Workspace::count_position() {
    if (++counts_.positions == positions_claimed_) {
        positions_claimed_ += brakes_.quota.claim();
        is_braked_ = is_braked_ || counts_.positions == positions_claimed_;
    }
    if (counts_.positions >= positions_before_first_check) {
        check_brakes();
    }
}

void Workspace::count_probe_node() {
    ++counts_.probe_nodes;
    check_brakes();
}

void Workspace::check_brakes() {
    const std::uint64_t work = counts_.positions + counts_.probe_nodes + fours.nodes();
    if (work < next_check_) {
        return;
    }
    next_check_ = work + std::min(counts_.positions / 64 + 1, most_work_between_checks);
    is_braked_ = is_braked_ || (brakes_.deadline && Clock::now() >= *brakes_.deadline) ||
                 (brakes_.stop != nullptr && brakes_.stop->load(std::memory_order_relaxed));
}

WorkCounts Workspace::counts() const {
    WorkCounts counts = counts_;
    counts.probe_nodes += fours.nodes();
    return counts;
}

}  // namespace zeno
