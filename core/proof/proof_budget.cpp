#include "core/proof/proof_budget.hpp"

#include "core/proof/main_line.hpp"

namespace zeno {

std::optional<int> store_proof(const Board& board, Table& table, Key key, Score score, Cell move,
                               ProofBudget& budget, ProofResult& result) {
    const auto known = table.find_stats(key);
    if (known && known->score.outcome() == score.outcome() &&
        known->score.plies() <= score.plies()) {
        return known->score.plies();
    }
    Entry entry = proved_entry(board, key, score, move);
    if (known) {
        entry.effort = known->effort;
    } else if (budget.positions == 0) {
        return std::nullopt;
    } else {
        ++result.positions;
        if (--budget.positions == 0 && budget.more_positions) {
            budget.positions = budget.more_positions();
        }
    }
    result.places_filled += table.store(key, entry) ? 1 : 0;
    return score.plies();
}

}  // namespace zeno
