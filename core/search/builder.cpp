#include "core/search/builder.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"
#include "core/proof/main_line.hpp"
#include "core/search/history.hpp"

namespace zeno {
namespace {

/// A smaller budget is not worth marking as virtual effort.
constexpr std::uint64_t least_virtual_effort = 4;
/// Below this, a best move that is not proved to win says nothing about other positions.
constexpr std::uint64_t least_effort_to_share = 8;

CellList allowed_moves(Workspace& work, const Summary& summary, const std::vector<Point>& barred) {
    const Size size = work.board.lines().size();
    CellList moves = list_legal_moves(work.board, work.rater.best_cells(max_cells, summary)).moves;
    moves.erase_if([&](Cell cell) { return std::ranges::count(barred, size.point_at(cell)) > 0; });
    return moves;
}

}  // namespace

Builder::Builder(const Position& position, const Model& model, Table& table,
                 const Allocator& allocator, const Limits& limits, Quota& quota,
                 const StopCondition& stop, Role role)
    : work_(position, model, table, allocator.tuning(), quota, stop),
      allocator_(allocator),
      shares_table_(role != Role::alone),
      // Each thread counts the root's effort by itself, so all would make the same probes there.
      probes_root_(role != Role::helper),
      nodes_(1) {
    load_root(limits);
}

void Builder::load_root(const Limits& limits) {
    Node& root = nodes_.front();
    const Key key = work_.board.keys().key();
    const Summary summary = work_.rater.rated(work_.board.summary());
    CellList allowed;
    if (!limits.barred_moves.empty()) {
        allowed = allowed_moves(work_, summary, limits.barred_moves);
    }
    if (const auto win = find_win(work_.board, work_.fours, work_.table(), allowed)) {
        root.reset(key, summary);
        root.add_win(*win);
    } else if (!allowed.empty()) {
        root.load_only(work_, allowed, summary);
    } else {
        // A lost or drawn root is proved again from its moves, so that they can be reported.
        const std::optional<Entry> entry = work_.table().find(key);
        was_root_proved_ = entry && entry->score.is_proved();
        root.load(work_, key, entry && !was_root_proved_ ? *entry : Entry{}, summary);
        if (limits.noise_seed && !root.is_proved()) {
            root.add_noise(work_, *limits.noise_seed);
        }
    }
    // With moves barred, the root's score is not the position's.
    stores_root_ = allowed.empty();
}

void Builder::step() {
    Node& root = nodes_.front();
    if (shares_table_) {
        root.refresh(work_.table());
        root.top_up(work_);
    }
    spend(root, allocator_.grant(root.effort));
    const Entry entry = root.to_entry(work_.board, allocator_.back_up(root));
    if (stores_root_) {
        work_.store(root.key, entry);
    }
}

void Builder::probe_root_by_fours(std::uint64_t nodes) {
    if (stores_root_ && !is_done() && work_.probe_fours_at_length(nodes)) {
        add_stored_win(nodes_.front());
    }
}

void Builder::probe_root_quietly(std::uint64_t nodes) {
    if (stores_root_ && !is_done() && work_.probe_quietly(nodes)) {
        add_stored_win(nodes_.front());
    }
}

void Builder::shorten_win(std::uint64_t nodes) {
    Node& root = nodes_.front();
    for (int plies = any_length; root.is_proved() && root.proof().score.is_win() &&
                                 root.proof().score.plies() < plies && !work_.is_stopped();) {
        plies = root.proof().score.plies();
        work_.limit_probes(plies - 2);
        if (stores_root_ && plies > 3 && work_.probe(nodes)) {
            add_stored_win(root);
        }
    }
}

void Builder::add_stored_win(Node& node) {
    if (const auto win = stored_win(work_.board, work_.table())) {
        node.add_win(*win);
    }
}

void Builder::spend(Node& node, std::uint64_t budget) {
    const std::uint64_t end = work_.positions() + budget;
    const std::uint64_t effort_before = node.effort;
    while (!node.is_proved() && !work_.is_stopped()) {
        const std::uint64_t before = work_.positions();
        // Moves that are due are rated even past the budget: the node is loaded already, and a
        // rating from too few moves would mislead.
        if (allocator_.wants_next_move(node, ply_ == 0)) {
            rate_next_move(node);
        } else if (before < end) {
            serve_neediest(node, end - before);
        } else {
            break;
        }
        node.effort += work_.positions() - before;
        node.top_up(work_);
    }
    if (!work_.is_stopped()) {
        probe(node, effort_before);
    }
}

void Builder::serve_neediest(Node& node, std::uint64_t budget) {
    const std::size_t chosen = allocator_.neediest(node);
    const Child& child = node.open[chosen];
    const bool has_rivals = node.open.size() > 1 || node.has_waiting();
    next_node().lead = node.open.front().standing - child.standing - node.lead;
    next_node().may_refute = ply_ == 0 && chosen == 0;
    node.update(chosen, revisit(child, has_rivals ? std::min(allocator_.grant(child.effort), budget)
                                                  : budget));
}

Node& Builder::next_node() {
    if (ply_ + 1 == nodes_.size()) {
        nodes_.emplace_back();
    }
    return nodes_[ply_ + 1];
}

void Builder::rate_next_move(Node& node) {
    const Child& child = node.next_waiting();
    if (shares_table_) {
        if (const auto position = work_.table().find_stats(child.key)) {
            node.open_next(*position);
            return;
        }
    }
    work_.count_move();
    const TrialMove move{work_.board, child.cell};
    next_node().lead = -node.lead;
    next_node().may_refute = false;
    Stats position = rate(child.key);
    if (const std::uint64_t nodes = allocator_.first_probe_nodes(node, position);
        nodes > 0 && work_.probe(nodes)) {
        position = work_.table().find_stats(child.key).value_or(position);
    }
    node.open_next(position);
}

Stats Builder::rate(Key key) {
    work_.count_positions(1);
    work_.rater.prefetch();
    const Summary summary = work_.board.summary();
    if (const auto win = quick_win(work_.board, work_.fours, summary)) {
        return work_.store(key,
                           proved_entry(work_.board, key, Score::win_in(win->plies), win->move));
    }
    Entry entry{.score = Score::draw()};
    if (!work_.board.is_dead()) {
        const Summary rated = work_.rater.rated(summary);
        entry = {.score = Score::rated(allocator_.leaf_rating(rated)),
                 .uncertainty = rated.uncertainty};
    }
    // A rating means nothing under a four, so the forced reply is played through.
    return (summary.enemy & threat::five) != 0 ? grow(key, entry, summary, 0)
                                               : work_.store(key, entry);
}

void Builder::probe(Node& node, std::uint64_t effort_before) {
    // Probing only when the effort has doubled makes each probe large enough to get somewhere.
    if (!has_doubled(effort_before, node.effort) || node.is_proved() ||
        (ply_ == 0 && !(stores_root_ && probes_root_))) {
        return;
    }
    const std::uint64_t four_nodes = allocator_.four_nodes(node, ply_ == 0);
    const std::uint64_t threat_nodes = allocator_.probe_nodes(node, ply_ == 0);
    if ((four_nodes > 0 && work_.probe_fours(four_nodes)) ||
        (threat_nodes > 0 && work_.probe(threat_nodes))) {
        add_stored_win(node);
    }
}

Stats Builder::revisit(const Child& child, std::uint64_t budget) {
    // If the child has been evicted, the parent's copy of its stats serves.
    const Entry entry =
        work_.table().find(child.key).value_or(Entry{.score = child.score.for_parent(),
                                                     .effort = child.effort,
                                                     .uncertainty = child.uncertainty});
    if (entry.score.is_proved()) {
        return entry.stats();
    }
    work_.count_move();
    const TrialMove move{work_.board, child.cell};
    return grow(child.key, entry, work_.rater.rated(work_.board.summary()), budget);
}

Stats Builder::grow(Key key, const Entry& entry, const Summary& summary, std::uint64_t budget) {
    // Virtual effort: the budget counts as spent on the way down, so other threads go elsewhere.
    const bool marks_effort = shares_table_ && budget >= least_virtual_effort;
    if (marks_effort) {
        Entry marked = entry;
        marked.effort += budget;
        work_.store(key, marked);
    }
    Node& node = next_node();
    ++ply_;
    node.load(work_, key, entry, summary);
    spend(node, budget);
    --ply_;
    if (const auto now = marks_effort ? work_.table().find_stats(key) : std::nullopt) {
        node.effort += now->effort - std::min(now->effort, entry.effort + budget);
    }
    const Entry grown = node.to_entry(work_.board, allocator_.back_up(node));
    share_best_move(node, grown, entry.effort);
    return work_.store(key, grown);
}

void Builder::share_best_move(Node& node, const Entry& grown, std::uint64_t effort_before) {
    const bool wins = grown.score.is_win();
    if (!wins && (grown.score.is_proved() || grown.effort < least_effort_to_share)) {
        return;
    }
    node.killer = work_.board.keys().from_table(grown.moves[0], node.key);
    // Learning at every visit would let the few positions near the root drown the rest.
    if (wins || has_doubled(effort_before, grown.effort)) {
        learn_best_move(node, node.killer, allocator_.tuning(), work_.rater.shifts());
    }
}

}  // namespace zeno
