#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "core/proof/attack_guide.hpp"
#include "core/proof/list_cache.hpp"
#include "core/proof/memos.hpp"
#include "core/proof/move_list.hpp"
#include "core/proof/proof_budget.hpp"
#include "core/proof/prover_tuning.hpp"

namespace zeno {

/// Looks for a win by continuous threats (VCT), or by quiet moves too, with a depth-first
/// proof-number search.
///
/// An attack rates badly until it wins, since it uses up its threes, so the builder alone is slow
/// to follow one. The prover goes where a proof looks least work: the logarithm of one over the
/// guide's chance for the line and for a win at its end. Proofs go into the table. The
/// estimates are kept apart, so that a later call goes on where this one stopped.
class Prover {
public:
    /// The board, the model and the table must outlive it. It keeps `memo_count` estimates, which
    /// is a power of two.
    Prover(Board& board, const Model& model, Table& table, const ProverTuning& tuning,
           std::size_t memo_count);

    /// Tries to prove that the board's side to move wins.
    ProofResult prove_win(const ProofBudget& budget) { return prove_for(true, budget); }
    /// Tries to prove that it loses to the threat that it faces.
    ProofResult prove_loss(const ProofBudget& budget) { return prove_for(false, budget); }
    /// Forgets the estimates, and from now on accepts no longer proof. Until the next such call,
    /// all calls must be at one position.
    void limit_plies(int plies);

private:
    using Estimate = ProofEstimate;
    struct Branch {
        Key key;
        Cell move;
        int cost;  ///< Of making the move, if it attacks.
        Estimate estimate;
    };

    ProofResult prove_for(bool attacks, const ProofBudget& budget);
    [[nodiscard]] int plies_left() const { return max_plies_ - static_cast<int>(ply_); }

    // These return as soon as the estimate reaches the limit.
    Estimate attack(Key key, int limit);
    Estimate defend(Key key, int limit);
    /// Returns the work left to refute this ply's branches.
    int refute_defences(int limit);
    /// The same for every legal move, after a quiet one.
    int refute_free_moves(const Summary& summary, int limit);
    void follow(Branch& branch, bool attacks_next, int limit);
    void follow_attack(Branch& branch, const Summary& summary, int limit);

    /// Glances at the hint, and proves the position if it wins.
    [[nodiscard]] Estimate follow_hint(Key key, const Summary& summary);

    [[nodiscard]] Prospects ask_guide(const Summary& summary);

    /// This ply's, emptied.
    std::vector<Branch>& new_branches();

    // Those with long lists are kept out of the recursion's frames.

    /// Returns the new ones. Those that have no estimate yet get the given work.
    [[gnu::noinline]] std::span<Branch> add_branches(std::span<const Cell> moves, bool attacks,
                                                     int work);
    [[gnu::noinline]] void add_blocks();
    /// Adds the threats that the guide names. Returns what any other would cost, and its work.
    [[nodiscard]] Branch add_likely_attacks(const Summary& summary);
    [[gnu::noinline]] void add_other_attacks(const Summary& summary, const Branch& like);
    /// All legal moves: the guide's first, and the other fours last.
    [[gnu::noinline]] std::vector<Cell> order_free_moves(const Prospects& prospects);
    [[nodiscard]] Branch* next_to_glance_at(std::vector<Branch>& defences) const;
    [[nodiscard]] std::optional<Estimate> stored_proof(Key key, bool attacks) const;
    Estimate prove(Key key, Score score, Cell move);
    void count_node();
    void spend(std::uint64_t nodes) { budget_.nodes -= std::min(budget_.nodes, nodes); }
    [[nodiscard]] bool is_out_of_budget() const {
        return budget_.nodes == 0 || budget_.positions == 0;
    }

    /// The move that last won after the same attack and defence. Most defences change nothing, so
    /// the proof of one leads straight to the proof of the next.
    [[nodiscard]] std::int16_t& hint();
    [[nodiscard]] std::int16_t& hint_after(Cell attack, Cell defence);
    /// That move if it can be played here, or none.
    [[nodiscard]] Cell legal_hint();

    Board& board_;
    Table& table_;
    ProverTuning tuning_;
    FourSearch fours_;
    AttackGuide guide_;
    Memos memos_;
    ListCache lists_;
    std::vector<std::int16_t> hints_;
    std::deque<std::vector<Branch>> branches_;  ///< For each ply, reused.
    std::vector<Cell> held_;  ///< By the cell of a threat: the defence that last held against it.
    std::vector<Cell> plan_;  ///< The attacks on the way here, but for forced blocks.
    /// The plan's length at the last quiet move on the way here.
    std::optional<std::size_t> quiet_plan_;
    std::size_t ply_ = 0;
    int max_plies_ = any_length;
    ProofBudget budget_;  ///< What is left of it.
    ProofResult result_;
    std::uint64_t next_check_ = 0;
};

}  // namespace zeno
