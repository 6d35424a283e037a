#include "core/proof/prover.hpp"

#include <algorithm>
#include <utility>

#include "core/position/fixed_log.hpp"
#include "core/proof/attacks.hpp"

namespace zeno {
namespace {

constexpr std::size_t hint_count = 1 << 14;
constexpr std::size_t memos_per_list = 64;
constexpr std::size_t memos_per_answer = 16;
constexpr int refuted = 0xFFFF;
/// Deeper attacks are not worth their stack.
constexpr std::size_t max_attack_plies = 60;
constexpr std::uint64_t nodes_between_checks = 128;
// What these cost, in moves made.
constexpr std::uint64_t nodes_per_evaluation = 3;
constexpr std::uint64_t nodes_per_quiet_evaluation = 9;
constexpr std::uint64_t stones_per_node = 16;
/// The work of a forced move or a defence that has not been tried. All other work is more.
constexpr int untried = 1;
/// As a limit: the search follows forced moves and hints, and stops at the guide's first answer.
constexpr int glance = untried + 1;
/// Of a threat that the guide does not name.
constexpr Log least_other_surprise = 10 * doubling;

}  // namespace

Prover::Prover(Board& board, const Model& model, Table& table, const ProverTuning& tuning,
               std::size_t memo_count)
    : board_(board),
      table_(table),
      tuning_(tuning),
      fours_(board.lines()),
      guide_(board, model, memo_count / memos_per_answer,
             tuning.quiet ? std::optional{Rating{tuning.quiet->even_chance}} : std::nullopt),
      memos_(memo_count),
      lists_(memos_.size() / memos_per_list),
      hints_(hint_count, no_cell),
      held_(board.area(), no_cell) {}

void Prover::limit_plies(int plies) {
    max_plies_ = plies;
    memos_.clear();
    lists_ = ListCache{memos_.size() / memos_per_list};
}

ProofResult Prover::prove_for(bool attacks, const ProofBudget& budget) {
    budget_ = budget;
    const Key key = board_.keys().key();
    const int limit = std::clamp(budget.most_work.value_or(Log{refuted}).count(), glance, refuted);
    if (const auto known = memos_.recall(key, attacks); known && known->work >= limit) {
        return {.is_exhausted = known->work == refuted};
    }
    result_ = {};
    const std::uint64_t four_nodes_before = fours_.nodes();
    next_check_ = four_nodes_before + nodes_between_checks;
    const Estimate estimate = attacks ? attack(key, limit) : defend(key, limit);
    memos_.remember(key, attacks, estimate);
    result_.is_proved = estimate.work == 0;
    result_.is_exhausted = estimate.work == refuted;
    result_.nodes += fours_.nodes() - four_nodes_before;
    return result_;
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
    memos_.remember(branch.key, attacks_next, branch.estimate);
    count_node();
}

void Prover::follow_attack(Branch& branch, const Summary& summary, int limit) {
    fours_.limit_plies(plies_left() - 2);
    if ((summary.enemy & threat::five) != 0) {
        // A forced block is no part of the plan, so the hints hold on after it.
        follow(branch, false, limit);
    } else if (tuning_.quiet || is_threat(board_, fours_, summary, branch.move)) {
        plan_.push_back(branch.move);
        follow(branch, false, limit);
        plan_.pop_back();
    } else {
        branch.estimate = {refuted};
        memos_.remember(branch.key, false, branch.estimate);
    }
}

Prover::Estimate Prover::follow_hint(Key key, const Summary& summary) {
    const Cell move = legal_hint();
    if (move == no_cell || is_out_of_budget()) {
        return {untried};
    }
    new_branches();
    Branch& branch = add_branches({&move, 1}, true, untried).front();
    if (branch.estimate.work == untried) {
        follow_attack(branch, summary, glance);
    }
    return branch.estimate.work == 0 ? prove(key, Score::win_in(branch.estimate.plies + 1), move)
                                     : branch.estimate;
}

Prover::Estimate Prover::attack(Key key, int limit) {
    const Summary summary = board_.summary();
    if (plies_left() < 3 && (summary.own & threat::five) == 0) {
        return {refuted};
    }
    fours_.limit_plies(plies_left());
    const bool is_new = !memos_.recall(key, true);
    if (const auto win = is_new ? quick_win(board_, fours_, summary) : std::nullopt) {
        hint() = static_cast<std::int16_t>(win->move);
        return prove(key, Score::win_in(win->plies), win->move);
    }
    if (const auto known = stored_proof(key, true)) {
        return *known;
    }
    if ((summary.own & threat::five) != 0 || ply_ >= max_attack_plies) {
        return {refuted};
    }
    const bool is_free = (summary.enemy & threat::five) == 0;
    // Where the hint wins, the network need not run.
    if (is_new && is_free) {
        if (const Estimate hinted = follow_hint(key, summary); hinted.work == 0) {
            return hinted;
        }
    }
    std::vector<Branch>& branches = new_branches();
    // Listing the other threats is one more choice.
    Branch others{key, no_cell, 0, {refuted}};
    if (is_free) {
        others = add_likely_attacks(summary);
    } else {
        add_blocks();
    }
    while (true) {
        Branch* best = &others;
        int least = std::min(others.estimate.work + others.cost, refuted);
        int runner_up = refuted;
        for (Branch& branch : branches) {
            if (branch.estimate.work == 0) {
                hint() = static_cast<std::int16_t>(branch.move);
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
        if (best == &others) {
            add_other_attacks(summary, others);
            others.estimate = {refuted};
        } else {
            // Staying a while after the runner-up has become cheaper saves many returns.
            const int stay = std::min(limit, runner_up + tuning_.threat_patience + 1);
            follow_attack(*best, summary, stay - best->cost);
        }
    }
}

Prover::Estimate Prover::defend(Key key, int limit) {
    const Summary summary = board_.summary();
    fours_.limit_plies(plies_left() - 1);
    if ((summary.own & threat::five) != 0 ||
        (!memos_.recall(key, false) && quick_win(board_, fours_, summary))) {
        return {refuted};
    }
    const MoveList list =
        lists_.find_or_make(static_cast<std::uint64_t>(board_.keys().plain_key()),
                            [&] { return list_moves(board_, fours_, summary, 0); });
    if (!(list.is_complete || tuning_.quiet) || list.loser_plies > plies_left() ||
        board_.empty_count() == 0) {
        return {refuted};
    }
    if (const auto known = stored_proof(key, false)) {
        return *known;
    }
    std::vector<Branch>& branches = new_branches();
    if (list.is_complete) {
        add_branches(list.moves, false, untried);
    }
    if (const int work =
            list.is_complete ? refute_defences(limit) : refute_free_moves(summary, limit);
        work > 0) {
        return {work};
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

int Prover::refute_defences(int limit) {
    std::vector<Branch>& branches = branches_[ply_];
    while (true) {
        // The defence that looks hardest goes first, since one that holds settles the matter.
        Branch* hardest = nullptr;
        int total = 0;
        for (Branch& branch : branches) {
            total += std::max(branch.estimate.work - glance, 0);
            if (branch.estimate.work > (hardest == nullptr ? 0 : hardest->estimate.work)) {
                hardest = &branch;
            }
        }
        if (hardest == nullptr) {
            return 0;
        }
        // Defences mostly fail for one reason, so the others count only in part.
        const int others =
            static_cast<int>(std::int64_t{total - std::max(hardest->estimate.work - glance, 0)} *
                             tuning_.defence_others / doubling.count());
        const int work = std::min(hardest->estimate.work + others, refuted);
        if (work >= limit || is_out_of_budget()) {
            if (branches.size() > 1 && !plan_.empty()) {
                held_[plan_.back()] = hardest->move;
            }
            return work;
        }
        Branch* const unseen = next_to_glance_at(branches);
        follow(unseen != nullptr ? *unseen : *hardest, true,
               unseen != nullptr ? glance : limit - others);
    }
}

int Prover::refute_free_moves(const Summary& summary, int limit) {
    // A four and its block lead to the same question again, which is paid for.
    const int toll = quiet_plan_ == plan_.size() ? 0 : tuning_.quiet->toll;
    if (toll > 0 && toll + glance >= limit) {
        return toll + glance;
    }
    const Prospects prospects = ask_guide(summary);
    if (prospects.size == 0) {
        return refuted;
    }
    const auto outer_plan = std::exchange(quiet_plan_, plan_.size());
    const int likely = std::min<int>(prospects.size, tuning_.quiet->likely_defences);
    for (const Cell move : std::span{prospects.moves}.first(likely)) {
        add_branches({&move, 1}, false, untried);
    }
    int work = refute_defences(limit - toll);
    const std::vector<Cell> moves = work == 0 ? order_free_moves(prospects) : std::vector<Cell>{};
    for (std::size_t i = likely; i < moves.size() && work == 0; ++i) {
        // Most of these moves change nothing, and lose to the same reply.
        if (!plan_.empty() && hint_after(plan_.back(), moves[i]) == no_cell) {
            hint_after(plan_.back(), moves[i]) = hint_after(plan_.back(), moves[i - 1]);
        }
        if (add_branches({&moves[i], 1}, false, untried).front().estimate.work > 0) {
            work = refute_defences(limit - toll);
        }
    }
    quiet_plan_ = outer_plan;
    return work == 0 ? 0 : std::min(work + toll, refuted);
}

std::vector<Cell> Prover::order_free_moves(const Prospects& prospects) {
    const std::span named = std::span{prospects.moves}.first(prospects.size);
    CellList others = list_free_moves(board_, max_cells).moves;
    others.erase_if([&](Cell move) { return std::ranges::count(named, move) > 0; });
    std::vector<Cell> moves{named.begin(), named.end()};
    const auto rest = moves.insert(moves.end(), others.begin(), others.end());
    std::stable_partition(rest, moves.end(), [this](Cell move) {
        return (board_.threats(move, board_.side_to_move()) & threat::four) == 0;
    });
    return moves;
}

Prover::Branch* Prover::next_to_glance_at(std::vector<Branch>& defences) const {
    if (defences.size() == 1) {
        return nullptr;
    }
    Branch* next = nullptr;
    for (Branch& defence : defences) {
        if (defence.estimate.work != untried) {
            continue;
        }
        if (!plan_.empty() && held_[plan_.back()] == defence.move) {
            return &defence;
        }
        // A four mostly just puts the defence off, so fours wait until all else has lost.
        if (next == nullptr &&
            (board_.threats(defence.move, board_.side_to_move()) & threat::four) == 0) {
            next = &defence;
        }
    }
    return next;
}

std::vector<Prover::Branch>& Prover::new_branches() {
    branches_.resize(std::max(branches_.size(), ply_ + 1));
    branches_[ply_].clear();
    return branches_[ply_];
}

std::span<Prover::Branch> Prover::add_branches(std::span<const Cell> moves, bool attacks,
                                               int work) {
    std::array<std::uint64_t, max_cells> keys;
    board_.keys().keys_after(moves, board_.side_to_move(), keys.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
        memos_.prefetch(Key{keys[i]});
    }
    std::vector<Branch>& branches = branches_[ply_];
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const Key key{keys[i]};
        branches.push_back(
            {key, moves[i], 0, memos_.recall(key, !attacks).value_or(Estimate{work})});
    }
    return std::span{branches}.last(moves.size());
}

void Prover::add_blocks() {
    add_branches(list_blocks(board_).moves, true, untried);
}

Prospects Prover::ask_guide(const Summary& summary) {
    const std::uint64_t evaluations = guide_.evaluations();
    const Prospects prospects = guide_.prospects(fours_, summary);
    spend((guide_.evaluations() - evaluations) *
          (tuning_.quiet ? nodes_per_quiet_evaluation : nodes_per_evaluation));
    return prospects;
}

Prover::Branch Prover::add_likely_attacks(const Summary& summary) {
    const Prospects prospects = ask_guide(summary);
    BoundedCellList<Prospects::max_moves + 1> moves;
    std::for_each_n(prospects.moves.begin(), prospects.size,
                    [&](Cell move) { moves.push_back(move); });
    const Cell hinted = legal_hint();
    if (hinted != no_cell && !moves.contains(hinted)) {
        moves.push_back(hinted);
    }
    const int work = glance + power(prospects.doubt(), tuning_.threat_doubt).count();
    const auto cost_of = [&](Log surprise) {
        return tuning_.threat_step + power(surprise, tuning_.threat_surprise).count();
    };
    Log most_surprise = least_other_surprise;
    const std::span<Branch> branches = add_branches(moves, true, work);
    for (int i = 0; i < moves.size(); ++i) {
        const Log surprise = moves[i] == hinted ? Log{} : prospects.surprise(i);
        branches[i].cost = cost_of(surprise);
        most_surprise = std::max(most_surprise, surprise);
    }
    return {Key{}, no_cell, cost_of(most_surprise), {work}};
}

void Prover::add_other_attacks(const Summary& summary, const Branch& like) {
    MoveList list =
        lists_.find_or_make(~static_cast<std::uint64_t>(board_.keys().plain_key()), [&] {
            fours_.limit_plies(plies_left() - 2);
            const std::uint64_t before = fours_.nodes();
            MoveList made{list_threats(board_, fours_, summary)};
            spend(nodes_per_evaluation + (fours_.nodes() - before) / stones_per_node);
            return made;
        });
    list.moves.erase_if(
        [&](Cell move) { return std::ranges::count(branches_[ply_], move, &Branch::move) > 0; });
    for (Branch& branch : add_branches(list.moves, true, like.estimate.work)) {
        branch.cost = like.cost;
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
    const auto plies = store_proof(board_, table_, key, score, move, budget_, result_);
    return plies ? Estimate{0, *plies} : Estimate{untried};
}

std::int16_t& Prover::hint() {
    // A probe's first move answers any idle defence, so it goes by the attacker's move alone.
    const Cell defence = ply_ == 0 ? no_cell : board_.move_before(1);
    const Cell last_attack = plan_.empty() ? board_.move_before(2) : plan_.back();
    return hint_after(last_attack, defence);
}

std::int16_t& Prover::hint_after(Cell attack, Cell defence) {
    const auto moves = static_cast<std::uint32_t>((attack + 1) * 2 * max_cells + defence + 1);
    return hints_[(moves * 0x9E3779B1 >> 16) % hint_count];
}

Cell Prover::legal_hint() {
    const Cell move = hint();
    return move != no_cell && board_.is_empty(move) && board_.is_legal(move) ? move : no_cell;
}

}  // namespace zeno
