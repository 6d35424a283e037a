#include "core/search/workspace.hpp"

#include <algorithm>
#include <bit>

#include "core/position/fixed_log.hpp"

namespace zeno {
namespace {

/// Enough to choose among a few moves, even with no time at all.
constexpr std::uint64_t positions_before_first_check = 12;
/// A search's first positions wait for fresh memory, so checks start out more often than this.
constexpr std::uint64_t most_work_between_checks = 128;

constexpr std::size_t memos_per_exact_memo = 4;
constexpr std::size_t memos_at_length = 1 << 17;

/// A short search gets few, because clearing them costs time.
std::size_t memo_count(std::uint64_t positions) {
    constexpr std::size_t memos_per_position = 32;
    return std::bit_ceil(
               static_cast<std::size_t>(std::clamp<std::uint64_t>(positions, 128, 4096))) *
           memos_per_position;
}

}  // namespace

Workspace::Workspace(const Position& position, const Model& model, Table& table,
                     const Tuning& tuning, Quota& quota, const StopCondition& stop)
    : board(position, model.linear),
      fours(board.lines()),
      rater(board, model),
      model_(model),
      table_(table),
      prover_(board, model, table, tuning, memo_count(quota.total())),
      four_prover_(board, table, memo_count(quota.total()) / memos_per_exact_memo),
      tuning_(tuning),
      quota_(quota),
      stop_(stop),
      positions_claimed_(quota.claim()),
      is_stopped_(positions_claimed_ == 0) {}

Stats Workspace::store(Key key, const Entry& entry) {
    counts_.places_filled += table_.store(key, entry) ? 1 : 0;
    return entry.stats();
}

MoveList Workspace::ranked_moves(const Summary& summary, int count) {
    MoveList list = list_moves(board, fours, summary, 0);
    if (list.is_complete) {
        rater.sort_by_policy(list.moves, summary);
        return list;
    }
    return list_legal_moves(board, rater.best_cells(count, summary));
}

bool Workspace::probe_fours_at_length(std::uint64_t nodes) {
    return count_probe(FourProver{board, table_, memos_at_length}.prove_win(budget_for(nodes)));
}

bool Workspace::probe_quietly(std::uint64_t nodes) {
    if (!model_.has_network()) {
        return false;
    }
    if (!quiet_prover_) {
        quiet_prover_ = std::make_unique<Prover>(board, model_, table_, quiet_prover_tuning,
                                                 memo_count(quota_.total()));
    }
    ProofBudget budget = budget_for(nodes);
    budget.most_work.reset();
    return count_probe(quiet_prover_->prove_win(budget));
}

ProofBudget Workspace::budget_for(std::uint64_t nodes) {
    return {
        .nodes = is_stopped_ ? 0 : nodes,
        .positions = positions_claimed_ - counts_.positions,
        .stop = stop_,
        .most_work = Log{tuning_.probe_work} + power(fixed_log(nodes), tuning_.probe_work_power),
        .more_positions = [this] { return claim_positions(); }};
}

bool Workspace::count_probe(const ProofResult& result) {
    counts_.probe_nodes += result.nodes;
    counts_.places_filled += result.places_filled;
    count_positions(result.positions);
    return result.is_proved;
}

std::uint64_t Workspace::claim_positions() {
    const std::uint64_t count = quota_.claim();
    positions_claimed_ += count;
    return count;
}

void Workspace::count_positions(std::uint64_t count) {
    counts_.positions += count;
    if (counts_.positions == positions_claimed_ && claim_positions() == 0) {
        is_stopped_ = true;
    }
    if (counts_.positions >= positions_before_first_check || counts_.probe_nodes > 0) {
        check_stop_condition();
    }
}

void Workspace::check_stop_condition() {
    const std::uint64_t work = counts_.positions + counts_.probe_nodes + fours.nodes();
    if (work >= next_check_) {
        next_check_ = work + std::min(counts_.positions / 64 + 1, most_work_between_checks);
        is_stopped_ = is_stopped_ || stop_.is_met();
    }
}

WorkCounts Workspace::counts() const {
    WorkCounts counts = counts_;
    counts.probe_nodes += fours.nodes();
    return counts;
}

}  // namespace zeno
