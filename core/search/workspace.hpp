#pragma once

#include <cstdint>
#include <memory>

#include "core/board/board.hpp"
#include "core/proof/four_prover.hpp"
#include "core/proof/prover.hpp"
#include "core/rating/rater.hpp"
#include "core/search/quota.hpp"
#include "core/search/tuning.hpp"
#include "core/table/table.hpp"

namespace zeno {

struct WorkCounts {
    std::uint64_t positions = 0;
    std::uint64_t probe_nodes = 0;
    std::uint64_t moves_made = 0;
    std::uint64_t places_filled = 0;  ///< In the table.
};

/// What one thread works with: its own board, the shared table, and a count of its work.
class Workspace {
public:
    Workspace(const Position& position, const Model& model, Table& table, const Tuning& tuning,
              Quota& quota, const StopCondition& stop);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    [[nodiscard]] const Table& table() const { return table_; }
    Stats store(Key key, const Entry& entry);

    /// Like `list_moves`, in the order of the rater's policy.
    [[nodiscard]] MoveList ranked_moves(const Summary& summary, int count);
    /// Gives the prover so many nodes, and returns whether it proved a win for the side to move.
    bool probe(std::uint64_t nodes) { return count_probe(prover_.prove_win(budget_for(nodes))); }
    /// The same with the complete search by fours.
    bool probe_fours(std::uint64_t nodes) {
        return count_probe(four_prover_.prove_win(budget_for(nodes)));
    }
    /// The same, once, with more memos than a whole search could spare.
    bool probe_fours_at_length(std::uint64_t nodes);
    /// The same with quiet moves too, if there is a network to name them.
    bool probe_quietly(std::uint64_t nodes);
    /// See `Prover::limit_plies`.
    void limit_probes(int plies) { prover_.limit_plies(plies); }

    void count_positions(std::uint64_t count);
    void count_move() { ++counts_.moves_made; }
    [[nodiscard]] std::uint64_t positions() const { return counts_.positions; }
    [[nodiscard]] WorkCounts counts() const;
    /// Whether the quota is used up, or the stop condition was met at the last count.
    [[nodiscard]] bool is_stopped() const { return is_stopped_; }

    Board board;
    FourSearch fours;
    Rater rater;

private:
    [[nodiscard]] ProofBudget budget_for(std::uint64_t nodes);
    /// Returns whether it proved a win.
    bool count_probe(const ProofResult& result);
    /// Returns how many more the quota has given.
    std::uint64_t claim_positions();
    void check_stop_condition();

    const Model& model_;
    Table& table_;
    Prover prover_;
    std::unique_ptr<Prover> quiet_prover_;  ///< Made at its first use, which most searches lack.
    FourProver four_prover_;
    const Tuning& tuning_;
    Quota& quota_;
    StopCondition stop_;
    WorkCounts counts_;
    std::uint64_t next_check_ = 0;
    std::uint64_t positions_claimed_;
    bool is_stopped_;
};

}  // namespace zeno
