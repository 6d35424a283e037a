#include "core/proof/four_prover.hpp"

#include <vector>

namespace zeno {
namespace {

/// Apart, to keep the long list out of a recursion's frames.
[[gnu::noinline]] std::vector<Cell> blocks_of_four(Board& board) {
    const CellList blocks = list_blocks(board).moves;
    return {blocks.begin(), blocks.end()};
}

}  // namespace

ProofResult FourProver::prove_win(ProofBudget budget) {
    ExactSearch& exact = exact_ ? *exact_ : exact_.emplace(board_, memo_count_);
    const std::uint64_t nodes_before = exact.nodes();
    exact.set_budget(budget.nodes, budget.stop);
    const ExactSearch::Result win = exact.attack(Means::fours, any_length);
    ProofResult result{.is_exhausted = win.is_final};
    if (win.is_win()) {
        // The memos may have lost a part of the line, which takes no longer to find again.
        exact.set_budget(budget.nodes + max_cells, budget.stop);
        result.is_proved = store(exact, win, budget, result);
    }
    result.nodes = exact.nodes() - nodes_before;
    return result;
}

bool FourProver::store(ExactSearch& exact, ExactSearch::Result win, ProofBudget& budget,
                       ProofResult& result) {
    if (win.plies > 3) {
        const TrialMove four{board_, win.move};
        for (const Cell cell : blocks_of_four(board_)) {
            const TrialMove block{board_, cell};
            const ExactSearch::Result rest = exact.attack(Means::fours, win.plies - 2);
            if (!rest.is_win() || !store(exact, rest, budget, result)) {
                return false;
            }
        }
    }
    return store_proof(board_, table_, board_.keys().key(), Score::win_in(win.plies), win.move,
                       budget, result)
        .has_value();
}

}  // namespace zeno
