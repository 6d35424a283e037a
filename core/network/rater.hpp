#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/network/evaluator.hpp"
#include "core/network/policy_shifts.hpp"

namespace zeno {

/// The builder's rating and policy of whatever position is on a board. They are the network's,
/// and the board's own linear ones if there is no network or a four leaves nothing to judge.
class Rater {
public:
    /// The board and the model must outlive it.
    Rater(Board& board, const Model& model);

    /// The board's summary, with the better rating.
    [[nodiscard]] Summary rated(Summary summary);
    [[nodiscard]] int policy(Cell cell, const Summary& summary);
    void sort_by_policy(CellList& cells, const Summary& summary);
    /// Up to `count` empty cells, legal or not, best first.
    [[nodiscard]] CellList best_cells(int count, const Summary& summary);

    /// Those of the side to move. They apply to the network's policy alone.
    [[nodiscard]] PolicyShifts& shifts() { return shifts_[index_of(board_.side_to_move())]; }

private:
    /// One that has looked at the position, or null where the linear weights serve.
    [[nodiscard]] const network::Adviser* adviser(const Summary& summary);
    [[nodiscard]] std::span<const Note> policies() const {
        return {policies_.data(), board_.scan_length()};
    }

    alignas(simd::alignment) std::array<Note, max_cells> policies_{};
    Board& board_;
    network::Adviser* stand_in_;
    // By the side to move.
    std::vector<network::Evaluator> evaluators_;
    std::array<std::optional<std::int64_t>, 2> keys_seen_;
    std::array<PolicyShifts, 2> shifts_;
};

}  // namespace zeno
