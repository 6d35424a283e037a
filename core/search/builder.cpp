#include "core/search/builder.hpp"

#include <algorithm>

#include "core/search/main_line.hpp"

namespace zeno {
namespace {

/// Enough to choose among a few moves, even with no time at all.
constexpr std::uint64_t positions_before_first_check = 12;
/// A search's first positions wait for fresh memory, so checks start out more often than this.
constexpr std::uint64_t most_work_between_checks = 128;
/// Below this, booking a budget costs more than two threads meeting there would.
constexpr std::uint64_t least_booked_budget = 4;

CellList allowed_moves(Board& board, const std::vector<Point>& barred) {
    const Size size = board.lines().size();
    CellList moves = list_free_moves(board, max_cells).moves;
    moves.erase_if([&](Cell cell) { return std::ranges::count(barred, size.point_at(cell)) > 0; });
    return moves;
}

}  // namespace

Builder::Builder(const Position& position, const Model& model, Table& table,
                 const Allocator& allocator, const Limits& limits, const Brakes& brakes,
                 bool shares_table)
    : board_(position, model),
      fours_(board_.lines()),
      table_(table),
      sources_{board_, fours_, table_},
      allocator_(allocator),
      brakes_(brakes),
      shares_table_(shares_table),
      nodes_(1),
      next_check_(positions_before_first_check) {
    load_root(limits);
    next_check_ += fours_.nodes();
    check_brakes();
}

void Builder::load_root(const Limits& limits) {
    Node& root = nodes_.front();
    const Key key = board_.keys().key();
    const Summary summary = board_.summary();
    CellList allowed;
    if (!limits.barred_moves.empty()) {
        allowed = allowed_moves(board_, limits.barred_moves);
    }
    if (const auto win = find_win(sources_, summary, allowed)) {
        root.load_win(key, summary, win->move, Score::win_in(win->plies));
    } else if (!allowed.empty()) {
        root.load_only(sources_, allowed, summary);
    } else {
        // A lost or drawn root is proved again from its moves, so that they can be reported.
        const std::optional<Entry> entry = table_.find(key);
        root.load(sources_, key, entry && !entry->score.is_proved() ? *entry : Entry{}, summary);
    }
    // What holds for some of its moves need not hold for the position.
    stores_root_ = allowed.empty();
}

void Builder::step() {
    Node& root = nodes_.front();
    if (shares_table_) {
        root.refresh(table_);
        root.top_up(sources_);
    }
    spend(root, allocator_.grant(root.effort));
    const Entry entry = root.to_entry(board_, allocator_.back_up(root));
    if (stores_root_) {
        store(root.key, entry);
    }
}

void Builder::spend(Node& node, std::uint64_t budget) {
    const std::uint64_t end = counts_.positions + budget;
    while (!node.is_proved() && !is_braked_) {
        const std::uint64_t before = counts_.positions;
        // Opening is allowed past the budget: the visit is paid for, and a rating from fewer
        // moves than are due would mislead.
        if (allocator_.wants_next_move(node, ply_ == 0)) {
            rate_next_move(node);
        } else if (before < end) {
            const std::size_t chosen = allocator_.neediest(node);
            const Child& child = node.open[chosen];
            const std::uint64_t grant =
                node.open.size() == 1 && !node.has_waiting()
                    ? end - before
                    : std::min(allocator_.grant(child.effort), end - before);
            node.update(chosen, revisit(child, grant));
        } else {
            break;
        }
        node.effort += counts_.positions - before;
        node.top_up(sources_);
    }
}

void Builder::rate_next_move(Node& node) {
    const Child& child = node.next_waiting();
    if (shares_table_) {
        if (const auto position = table_.find_brief(child.key)) {
            node.open_next(*position);
            return;
        }
    }
    ++counts_.moves_made;
    const TrialMove move{board_, child.cell};
    node.open_next(rate(child.key));
}

Table::Brief Builder::rate(Key key) {
    ++counts_.positions;
    check_brakes();
    const Summary summary = board_.summary();
    const Side mover = board_.side_to_move();
    Entry entry{.score = Score::rated(summary.rating)};
    const auto prove_win = [&](FourWin win) {
        entry = {.score = Score::win_in(win.plies), .move_count = 1, .has_more = false};
        entry.moves[0] = board_.keys().to_table(win.move, key);
    };
    if ((summary.own & threat::five) != 0) {
        prove_win({board_.cells_with(mover, threat::five)[0], 1});
    } else if ((summary.enemy & threat::five) != 0) {
        // A rating means nothing under a four, so the forced reply is played through.
        return grow(key, entry, summary, 0);
    } else if (const Threats starts = chain_starts(board_.lines(), mover);
               (summary.own & starts) != 0) {
        if (const auto win = fours_.find(mover, board_.cells_with(mover, starts))) {
            prove_win(*win);
        }
    } else if (board_.is_dead()) {
        entry.score = Score::draw();
    }
    return store(key, entry);
}

Table::Brief Builder::revisit(const Child& child, std::uint64_t budget) {
    // The parent still knows the gist of a child that has been evicted.
    const Entry entry = table_.find(child.key).value_or(
        Entry{.score = child.score.for_parent(), .effort = child.effort});
    if (entry.score.is_proved()) {
        return {entry.score, entry.effort};
    }
    ++counts_.moves_made;
    const TrialMove move{board_, child.cell};
    return grow(child.key, entry, board_.summary(), budget);
}

Table::Brief Builder::grow(Key key, const Entry& entry, const Summary& summary,
                           std::uint64_t budget) {
    // Effort that is booked on the way down steers the other threads elsewhere.
    const bool books = shares_table_ && budget >= least_booked_budget;
    if (books) {
        Entry booked = entry;
        booked.effort += budget;
        store(key, booked);
    }
    if (++ply_ == nodes_.size()) {
        nodes_.emplace_back();
    }
    Node& node = nodes_[ply_];
    node.load(sources_, key, entry, summary);
    spend(node, budget);
    --ply_;
    if (const auto now = books ? table_.find_brief(key) : std::nullopt) {
        node.effort += now->effort - std::min(now->effort, entry.effort + budget);
    }
    return store(key, node.to_entry(board_, allocator_.back_up(node)));
}

Table::Brief Builder::store(Key key, const Entry& entry) {
    counts_.places_filled += table_.store(key, entry) ? 1 : 0;
    return {entry.score, entry.effort};
}

void Builder::check_brakes() {
    is_braked_ = counts_.positions >= brakes_.positions;
    const std::uint64_t work = counts_.positions + fours_.nodes();
    if (work < next_check_) {
        return;
    }
    next_check_ = work + std::min(counts_.positions / 64 + 1, most_work_between_checks);
    is_braked_ = is_braked_ || (brakes_.deadline && Clock::now() >= *brakes_.deadline) ||
                 (brakes_.stop != nullptr && brakes_.stop->load(std::memory_order_relaxed));
}

WorkCounts Builder::counts() const {
    WorkCounts counts = counts_;
    counts.probe_nodes = fours_.nodes();
    return counts;
}

}  // namespace zeno
