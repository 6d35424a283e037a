#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/network/incremental_evaluator.hpp"
#include "core/rating/model.hpp"
#include "core/rating/policy_shifts.hpp"

namespace zeno {

/// The builder's rating and policy of whatever position is on a board. They are the network's,
/// and the board's own linear ones if there is no network or a four leaves nothing to rate.
class Rater {
public:
    /// The board and the model must outlive it.
    Rater(Board& board, const Model& model);

    /// The board's summary, with the better rating.
    [[nodiscard]] Summary rated(Summary summary);
    [[nodiscard]] Policy policy(Cell cell, const Summary& summary);
    void sort_by_policy(CellList& cells, const Summary& summary);
    /// Up to `count` empty cells, legal or not, best first.
    [[nodiscard]] CellList best_cells(int count, const Summary& summary);

    /// Those of the side to move. They apply to the network's policy alone.
    [[nodiscard]] PolicyShifts& shifts() { return shifts_[index_of(board_.side_to_move())]; }

private:
    /// The evaluator, once it has run on the position, or null where the linear weights serve.
    [[nodiscard]] const network::Evaluator* evaluated(const Summary& summary);
    [[nodiscard]] std::span<const CellScore> policies() const {
        return {policies_.data(), board_.scan_length()};
    }

    alignas(simd::alignment) std::array<CellScore, max_cells> policies_{};
    Board& board_;
    network::Evaluator* external_;
    // By the side to move.
    std::vector<network::IncrementalEvaluator> evaluators_;
    std::array<std::optional<std::int64_t>, 2> keys_seen_;
    std::array<PolicyShifts, 2> shifts_;
};

}  // namespace zeno
