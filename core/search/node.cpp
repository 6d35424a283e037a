#include "core/search/node.hpp"

#include <algorithm>
#include <random>

#include "core/position/fixed_log.hpp"
#include "core/proof/attacks.hpp"

namespace zeno {

void Child::set(Stats position) {
    score = position.score.for_parent();
    effort = position.effort;
    log_effort = fixed_log(effort);
    uncertainty = position.uncertainty;
}

void Node::reset(Key new_key, const Summary& new_summary) {
    key = new_key;
    summary = new_summary;
    effort = 1;
    has_more_ = false;
    open.clear();
    proved.clear();
    waiting_.clear();
    next_waiting_ = 0;
    listed_count_ = 0;
    has_win_ = false;
    best_loser_ = no_cell;
    loser_plies_ = 0;
}

void Node::load(Workspace& work, Key new_key, const Entry& entry, const Summary& new_summary) {
    reset(new_key, new_summary);
    effort = entry.effort;
    has_more_ = entry.has_more;
    BoundedCellList<Entry::max_moves> cells;
    for (int i = 0; i < entry.move_count; ++i) {
        // Once in a billion lookups the entry is another position's.
        if (entry.moves[i] < work.board.area()) {
            const Cell cell = work.board.keys().from_table(entry.moves[i], key);
            if (work.board.is_empty(cell) && work.board.is_legal(cell)) {
                cells.push_back(cell);
            }
        }
    }
    add_moves(work, cells);
    top_up(work);
}

void Node::load_only(Workspace& work, const CellList& moves, const Summary& new_summary) {
    reset(work.board.keys().key(), new_summary);
    listed_count_ = max_cells;
    add_moves(work, moves);
}

void Node::add_win(FourWin win) {
    Child child;
    child.cell = win.move;
    child.effort = 1;
    for (std::vector<Child>* children : {&open, &proved}) {
        if (const auto known = std::ranges::find(*children, win.move, &Child::cell);
            known != children->end()) {
            child = *known;
            children->erase(known);
        }
    }
    child.score = Score::win_in(win.plies);
    add_rated(child);
}

void Node::add_noise(Workspace& work, std::uint64_t seed) {
    constexpr int picks = 3;
    constexpr int candidates = 40;
    const CellList moves = work.ranked_moves(summary, candidates).moves;
    std::mt19937_64 random{seed};
    for (int pick = 0; pick < picks && !moves.empty(); ++pick) {
        const Cell cell = moves[static_cast<int>(random() % moves.size())];
        const auto has = [cell](const auto& children) {
            return std::ranges::count(children, cell, &Child::cell) > 0;
        };
        if (!has(open) && !has(proved) && !has(waiting_)) {
            add_moves(work, {&cell, 1});
        }
        const auto unrated = std::span{waiting_}.subspan(next_waiting_);
        if (const auto picked = std::ranges::find(unrated, cell, &Child::cell);
            picked != unrated.end()) {
            picked->policy = work.rater.policy(moves[0], summary);
            std::rotate(unrated.begin(), picked, picked + 1);
        }
    }
}

void Node::top_up(Workspace& work) {
    // The length of a loss depends on the moves that an entry leaves out, so they are listed again.
    const auto lacks_losers = [this] { return open.empty() && listed_count_ == 0; };
    while (!has_win_ && !has_waiting() && (has_more_ || lacks_losers())) {
        list_more(work);
    }
}

void Node::put_killer_first(Board& board, MoveList& list) const {
    if (list.is_complete || killer == no_cell || !board.is_empty(killer) ||
        !board.is_legal(killer)) {
        return;
    }
    Cell* place = std::ranges::find(list.moves, killer);
    if (place == list.moves.end()) {
        list.moves.push_back(killer);
    }
    std::rotate(list.moves.begin(), place, place + 1);
}

void Node::list_more(Workspace& work) {
    const int known_count = static_cast<int>(open.size() + proved.size());
    listed_count_ = std::max(listed_count_, known_count) * 3 / 2 + Entry::max_moves;
    MoveList list = work.ranked_moves(summary, listed_count_);
    has_more_ = !list.is_complete;
    best_loser_ = list.best_loser;
    loser_plies_ = list.loser_plies;
    put_killer_first(work.board, list);
    if (known_count > 0) {
        CellSet known;
        for (const auto* children : {&open, &proved}) {
            std::ranges::for_each(*children, [&](const Child& child) { known.insert(child.cell); });
        }
        list.moves.erase_if([&](Cell cell) { return known.contains(cell); });
    }
    add_moves(work, list.moves);
}

void Node::add_moves(Workspace& work, std::span<const Cell> cells) {
    if (cells.empty()) {
        return;
    }
    const Board& board = work.board;
    std::array<std::uint64_t, max_cells> keys;
    board.keys().keys_after(cells, board.side_to_move(), keys.data());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        work.table().prefetch(Key{keys[i]});
    }
    const bool has_twins = board.keys().is_symmetric();
    for (std::size_t i = 0; i < cells.size(); ++i) {
        Child child;
        child.key = Key{keys[i]};
        child.cell = cells[i];
        child.policy = work.rater.policy(child.cell, summary);
        child.is_forcing = is_plain_threat(board, child.cell);
        if (has_twins && has_child(child.key)) {
            continue;
        }
        if (const auto position = work.table().find_stats(child.key)) {
            child.set(*position);
            add_rated(child);
        } else {
            waiting_.push_back(child);
        }
    }
}

bool Node::has_child(Key child_key) const {
    const auto is_twin = [&](const Child& child) {
        return child.key.identity() == child_key.identity();
    };
    return std::ranges::any_of(open, is_twin) || std::ranges::any_of(proved, is_twin) ||
           std::ranges::any_of(waiting_, is_twin);
}

void Node::add_rated(const Child& child) {
    (child.score.is_proved() ? proved : open).push_back(child);
    has_win_ = has_win_ || child.score.is_win();
}

void Node::open_next(Stats position) {
    Child& child = waiting_[next_waiting_++];
    child.set(position);
    add_rated(child);
}

void Node::update(std::size_t open_index, Stats position) {
    open[open_index].set(position);
    if (position.score.is_proved()) {
        add_rated(open[open_index]);
        open.erase(open.begin() + static_cast<std::ptrdiff_t>(open_index));
    }
}

void Node::refresh(const Table& table) {
    for (std::size_t i = open.size(); i-- > 0;) {
        if (const auto position = table.find_stats(open[i].key)) {
            update(i, *position);
        }
    }
}

const Child* Node::best_proved() const {
    const auto best = std::ranges::max_element(
        proved, {}, [](const Child& child) { return child.score.points(); });
    return best == proved.end() ? nullptr : &*best;
}

Child Node::proof() const {
    Child best;
    best.cell = best_loser_;
    // With no legal move at all, Black's next stone is a foul.
    best.score = Score::loss_in(std::max(loser_plies_, 1));
    if (const Child* child = best_proved();
        child != nullptr && child->score.points() >= best.score.points()) {
        best = *child;
    }
    return best;
}

Rating Node::best_open_rating() const {
    return rating_of(*std::ranges::max_element(open, {}, rating_of));
}

bool Node::has_only_move() const {
    const Child* best = best_proved();
    return !has_more_ && open.size() + waiting_.size() - next_waiting_ == 1 &&
           (best == nullptr || best->score.is_loss());
}

Entry Node::to_entry(const Board& board, network::Verdict verdict) const {
    Entry entry{.score = Score::rated(verdict.rating),
                .effort = effort,
                .uncertainty = verdict.uncertainty,
                .has_more = has_more_};
    const auto keep = [&](Cell cell) {
        if (entry.move_count == Entry::max_moves) {
            entry.has_more = true;
        } else {
            entry.moves[entry.move_count++] = board.keys().to_table(cell, key);
        }
    };
    if (is_proved()) {
        const Child best = proof();
        entry.score = best.score;
        entry.has_more = false;
        if (best.cell != no_cell) {
            keep(best.cell);
        }
        return entry;
    }
    // Open and drawn moves go first, so none of them is dropped in favour of a waiting one.
    for (const Child& child : open) {
        keep(child.cell);
    }
    for (const Child& child : proved) {
        if (child.score.is_draw()) {
            keep(child.cell);
        }
    }
    for (const Child& child : std::span{waiting_}.subspan(next_waiting_)) {
        keep(child.cell);
    }
    for (const Child& child : proved) {
        if (child.score.is_loss()) {
            keep(child.cell);
        }
    }
    return entry;
}

}  // namespace zeno
