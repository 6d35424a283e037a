#include "core/proof/prover.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"
#include "core/proof/attacks.hpp"
#include "core/proof/main_line.hpp"

namespace zeno {
namespace {

constexpr std::size_t hint_count = 1 << 14;
constexpr std::size_t memos_per_list = 64;
constexpr std::size_t memos_per_exact_memo = 4;
constexpr int refuted = 0xFFFF;
/// Deeper attacks are not worth their stack.
constexpr std::size_t max_attack_plies = 60;
constexpr std::uint64_t nodes_between_checks = 128;
// What a list of hidden threats costs, in moves made.
constexpr std::uint64_t nodes_per_hidden_list = 4;
constexpr std::uint64_t stones_per_node = 16;
/// Keeps what is known with hidden threats apart from what is known without.
constexpr std::uint64_t hidden_salt = 0x9E3779B97F4A7C15;

/// Apart, to keep the long list out of a recursion's frames.
[[gnu::noinline]] std::vector<Cell> blocks_of_four(Board& board) {
    const CellList blocks = list_blocks(board).moves;
    return {blocks.begin(), blocks.end()};
}

}  // namespace

Prover::Prover(Board& board, Table& table, const ProverTuning& tuning, std::size_t memo_count)
    : board_(board),
      table_(table),
      tuning_(tuning),
      fours_(board.lines()),
      guide_(board, tuning),
      memos_(memo_count),
      lists_(memos_.size() / memos_per_list),
      hints_(hint_count, no_cell) {}

void Prover::limit_plies(int plies) {
    max_plies_ = plies;
    std::ranges::fill(memos_, Memo{});
    lists_ = ListCache{memos_.size() / memos_per_list};
}

ProofResult Prover::prove_for(bool attacks, const ProofBudget& budget) {
    budget_ = budget;
    const Key key = board_.keys().key();
    if (const auto known = recall(key, attacks); known && known->work == refuted) {
        return {.is_exhausted = true};
    }
    result_ = {};
    const std::uint64_t four_nodes_before = fours_.nodes();
    next_check_ = four_nodes_before + nodes_between_checks;
    const Estimate estimate = attacks ? attack(key, refuted - 1) : defend(key, refuted - 1);
    remember(key, attacks, estimate);
    result_.is_proved = estimate.work == 0;
    result_.is_exhausted = estimate.work >= refuted - 1;
    result_.nodes += fours_.nodes() - four_nodes_before;
    return result_;
}

ProofResult Prover::prove_by_fours(const ProofBudget& budget) {
    if (!exact_) {
        exact_.emplace(board_, memos_.size() / memos_per_exact_memo);
    }
    budget_ = budget;
    result_ = {};
    const std::uint64_t nodes_before = exact_->nodes();
    exact_->set_budget(budget.nodes, budget.stop);
    const ExactSearch::Result win = exact_->attack(Means::fours, max_plies_);
    result_.is_exhausted = win.is_final;
    if (win.is_win()) {
        // The memos may have lost a part of the line, which takes no longer to find again.
        exact_->set_budget(budget.nodes + max_cells, budget.stop);
        result_.is_proved = store_fours(win).work == 0;
    }
    result_.nodes = exact_->nodes() - nodes_before;
    return result_;
}

Prover::Estimate Prover::store_fours(ExactSearch::Result win) {
    const Key key = board_.keys().key();
    if (win.plies > 3) {
        const TrialMove four{board_, win.move};
        for (const Cell cell : blocks_of_four(board_)) {
            const TrialMove block{board_, cell};
            const ExactSearch::Result rest = exact_->attack(Means::fours, win.plies - 2);
            if (!rest.is_win() || store_fours(rest).work != 0) {
                return {1};
            }
        }
    }
    return prove(key, Score::win_in(win.plies), win.move);
}

void Prover::count_node() {
    const std::uint64_t nodes = ++result_.nodes + fours_.nodes();
    if (nodes >= next_check_) {
        next_check_ = nodes + nodes_between_checks;
        budget_.nodes = budget_.stop.is_met() ? 0 : budget_.nodes;
    }
}

void Prover::follow(Branch& branch, bool attacks_next, int limit) {
    spend(1);
    table_.prefetch(branch.key);
    const TrialMove move{board_, branch.move};
    ++ply_;
    branch.estimate = attacks_next ? attack(branch.key, limit) : defend(branch.key, limit);
    --ply_;
    remember(branch.key, attacks_next, branch.estimate);
    count_node();
}

void Prover::follow_attack(Branch& branch, const Summary& summary, int limit) {
    fours_.limit_plies(plies_left() - 2);
    if ((summary.enemy & threat::five) != 0) {
        // A forced block is no part of the plan, so the hints hold on after it.
        follow(branch, false, limit);
    } else if (is_threat(board_, fours_, summary, branch.move)) {
        guide_.count_try(branch.move);
        plan_.push_back(branch.move);
        follow(branch, false, limit);
        plan_.pop_back();
    } else {
        branch.estimate = {refuted};
        remember(branch.key, false, branch.estimate);
    }
}

Prover::Estimate Prover::attack(Key key, int limit) {
    const Summary summary = board_.summary();
    if (plies_left() < 3 && (summary.own & threat::five) == 0) {
        return {refuted};
    }
    fours_.limit_plies(plies_left());
    if (const auto win = recall(key, true) ? std::nullopt : quick_win(board_, fours_, summary)) {
        hint() = static_cast<std::int16_t>(win->move);
        return prove(key, Score::win_in(win->plies), win->move);
    }
    const MoveList list = moves_for(true, summary);
    if (const auto known = stored_proof(key, true)) {
        return *known;
    }
    if ((summary.own & threat::five) != 0 || ply_ >= max_attack_plies) {
        return {refuted};
    }
    std::vector<Branch>& branches = new_branches();
    add_branches(list.moves, true, summary.rating);
    const bool is_free = (summary.enemy & threat::five) == 0;
    if (is_free) {
        set_costs(branches);
    }
    // Looking for hidden threats is one more choice, with a cost of its own.
    int hidden_cost = refuted;
    if (is_free && budget_.tries_hidden_threats) {
        hidden_cost = guide_.hidden_search_cost();
        add_hint(list.moves, summary);
    }
    while (true) {
        Branch* best = nullptr;
        int least = hidden_cost;
        int runner_up = refuted;
        for (Branch& branch : branches) {
            if (branch.estimate.work == 0) {
                hint() = static_cast<std::int16_t>(branch.move);
                if (is_free) {
                    guide_.count_win(branch.move);
                }
                return prove(key, Score::win_in(branch.estimate.plies + 1), branch.move);
            }
            const int work = std::min(branch.estimate.work + branch.cost, refuted);
            runner_up = std::min(runner_up, std::max(least, work));
            if (work < least) {
                least = work;
                best = &branch;
            }
        }
        if (least >= limit || is_out_of_budget()) {
            return {least};
        }
        if (best == nullptr) {
            add_hidden_attacks(summary);
            hidden_cost = refuted;
            continue;
        }
        // Staying a while after the runner-up has become cheaper saves many returns.
        const int stay = runner_up + runner_up * tuning_.threat_stay / doubling.count() + 1;
        follow_attack(*best, summary, std::min(limit, stay) - best->cost);
    }
}

Prover::Estimate Prover::defend(Key key, int limit) {
    const Summary summary = board_.summary();
    fours_.limit_plies(plies_left() - 1);
    if ((summary.own & threat::five) != 0 ||
        (!recall(key, false) && quick_win(board_, fours_, summary))) {
        return {refuted};
    }
    const MoveList list = moves_for(false, summary);
    if (!list.is_complete || list.loser_plies > plies_left() || board_.empty_count() == 0) {
        return {refuted};
    }
    if (const auto known = stored_proof(key, false)) {
        return *known;
    }
    std::vector<Branch>& branches = new_branches();
    add_branches(list.moves, false, -summary.rating);
    while (true) {
        // The defence that looks hardest goes first, since one that holds settles the matter.
        Branch* hardest = nullptr;
        int total = 0;
        for (Branch& branch : branches) {
            total = std::min(total + branch.estimate.work, refuted);
            if (branch.estimate.work > (hardest == nullptr ? 0 : hardest->estimate.work)) {
                hardest = &branch;
            }
        }
        if (hardest == nullptr) {
            break;
        }
        if (total >= limit || is_out_of_budget()) {
            if (branches.size() > 1) {
                guide_.record_defence(hardest->move, plan_);
            }
            return {total};
        }
        follow(*hardest, true, limit - total + hardest->estimate.work);
    }
    Cell longest = list.best_loser;
    int plies = list.loser_plies;
    for (const Branch& branch : branches) {
        if (branch.estimate.plies + 1 >= plies) {
            longest = branch.move;
            plies = branch.estimate.plies + 1;
        }
    }
    return prove(key, Score::loss_in(plies), longest);
}

MoveList Prover::moves_for(bool attacks, const Summary& summary) {
    const auto key = static_cast<std::uint64_t>(board_.keys().plain_key());
    return lists_.find_or_make(attacks ? ~key : key, [&] {
        return attacks ? MoveList{list_attacks(board_, fours_, summary)}
                       : list_moves(board_, fours_, summary, 0);
    });
}

std::vector<Prover::Branch>& Prover::new_branches() {
    branches_.resize(std::max(branches_.size(), ply_ + 1));
    branches_[ply_].clear();
    return branches_[ply_];
}

void Prover::add_branches(std::span<const Cell> moves, bool attacks, Rating rating) {
    std::array<std::uint64_t, max_cells> keys;
    board_.keys().keys_after(moves, board_.side_to_move(), keys.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        prefetch(&memo_of(Key{keys[i]}));
    }
    std::vector<Branch>& branches = branches_[ply_];
    const int attack_work = attacks ? guide_.attack_work(rating) : 0;
    const Cell hinted = attacks ? hint() : no_cell;
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Key key{keys[i]};
        std::optional<Estimate> estimate = recall(key, !attacks);
        if (!estimate && attacks) {
            estimate = {moves[i] == hinted ? 1 : attack_work};
        } else if (!estimate) {
            estimate = {guide_.defence_work(moves[i], rating, plan_)};
        }
        branches.push_back({key, moves[i], 0, *estimate});
    }
}

void Prover::add_hint(const CellList& listed, const Summary& summary) {
    const Cell move = hint();
    if (move != no_cell && board_.is_empty(move) && !listed.contains(move) &&
        board_.is_legal(move)) {
        add_branches({&move, 1}, true, summary.rating);
    }
}

void Prover::add_hidden_attacks(const Summary& summary) {
    const auto key = static_cast<std::uint64_t>(board_.keys().plain_key()) ^ hidden_salt;
    const MoveList list = lists_.find_or_make(key, [&] {
        fours_.limit_plies(plies_left() - 2);
        const std::uint64_t before = fours_.nodes();
        MoveList made{list_hidden_attacks(board_, fours_, summary)};
        spend(nodes_per_hidden_list + (fours_.nodes() - before) / stones_per_node);
        return made;
    });
    std::vector<Branch>& branches = branches_[ply_];
    const std::size_t known = branches.size();
    add_branches(list.moves, true, summary.rating);
    for (Branch& branch : std::span{branches}.subspan(known)) {
        branch.cost = guide_.hidden_cost();
    }
}

void Prover::set_costs(std::vector<Branch>& branches) {
    const Cell hinted = hint();
    Policy top_policy;
    for (const Branch& branch : branches) {
        top_policy = std::max(top_policy, board_.policy(branch.move));
    }
    for (Branch& branch : branches) {
        if (branch.move != hinted && branch.estimate.work != refuted) {
            branch.cost =
                guide_.attack_cost(branch.move, top_policy - board_.policy(branch.move), plan_);
        }
    }
}

std::optional<Prover::Estimate> Prover::stored_proof(Key key, bool attacks) const {
    const auto known = table_.find_stats(key);
    if (!known || !known->score.is_proved()) {
        return std::nullopt;
    }
    const bool is_won = attacks ? known->score.is_win() : known->score.is_loss();
    if (is_won && known->score.plies() > plies_left()) {
        return std::nullopt;
    }
    return is_won ? Estimate{0, known->score.plies()} : Estimate{refuted};
}

Prover::Estimate Prover::prove(Key key, Score score, Cell move) {
    const auto known = table_.find_stats(key);
    if (known && known->score.outcome() == score.outcome() &&
        known->score.plies() <= score.plies()) {
        return {0, known->score.plies()};
    }
    Entry entry = proved_entry(board_, key, score, move);
    if (known) {
        entry.effort = known->effort;
    } else if (budget_.positions == 0) {
        return {1};
    } else {
        --budget_.positions;
        ++result_.positions;
    }
    result_.places_filled += table_.store(key, entry) ? 1 : 0;
    return {0, score.plies()};
}

std::uint64_t Prover::memo_key(Key key) const {
    return key.identity() ^ (budget_.tries_hidden_threats ? hidden_salt : 0);
}

Prover::Memo& Prover::memo_of(Key key) {
    return memos_[memo_key(key) & (memos_.size() - 1)];
}

std::uint32_t Prover::memo_check(Key key, bool attacks) const {
    return static_cast<std::uint32_t>(memo_key(key) >> 16) ^ (attacks ? 1 : 0);
}

std::optional<Prover::Estimate> Prover::recall(Key key, bool attacks) {
    const Memo memo = memo_of(key);
    if (memo.check != memo_check(key, attacks) || memo.work + memo.plies == 0) {
        return std::nullopt;
    }
    return Estimate{memo.work, memo.plies};
}

void Prover::remember(Key key, bool attacks, Estimate estimate) {
    memo_of(key) = {memo_check(key, attacks), static_cast<std::uint16_t>(estimate.work),
                    static_cast<std::uint16_t>(estimate.plies)};
}

std::int16_t& Prover::hint() {
    // A probe's first move answers any idle defence, so it goes by the attacker's move alone.
    const Cell defence = ply_ == 0 ? no_cell : board_.move_before(1);
    const Cell last_attack = plan_.empty() ? board_.move_before(2) : plan_.back();
    const auto moves = static_cast<std::uint32_t>((last_attack + 1) * 2 * max_cells + defence + 1);
    return hints_[(moves * 0x9E3779B1 >> 16) % hint_count];
}

}  // namespace zeno
