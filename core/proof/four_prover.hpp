#pragma once

#include <optional>

#include "core/proof/exact_search.hpp"
#include "core/proof/proof_budget.hpp"

namespace zeno {

/// Tries every order of the fours of the side to move, which the prover does not, and puts a win
/// into the table with all its positions.
class FourProver {
public:
    /// The arguments must outlive it. It keeps `memo_count` results, which is a power of two.
    FourProver(Board& board, Table& table, std::size_t memo_count)
        : board_(board), table_(table), memo_count_(memo_count) {}

    ProofResult prove_win(ProofBudget budget);

private:
    [[nodiscard]] bool store(ExactSearch& exact, ExactSearch::Result win, ProofBudget& budget,
                             ProofResult& result);

    Board& board_;
    Table& table_;
    std::size_t memo_count_;
    std::optional<ExactSearch> exact_;  ///< Made on first use, as short searches have none.
};

}  // namespace zeno
