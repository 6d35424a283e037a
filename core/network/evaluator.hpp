#pragma once

#include "core/board/board.hpp"

namespace zeno::network {

/// Rates a position and its moves for the builder. Neither side has a four on the board.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// Call this first for each position. It leaves the board as it was.
    virtual void evaluate(Board& board, const Summary& summary) = 0;

    /// The log-odds of the mover's expected score, in points.
    [[nodiscard]] virtual int rating() const = 0;
    /// A cell's policy, placed as in a cell score and never 0.
    [[nodiscard]] virtual CellScore policy_score(Cell cell) const = 0;
    /// The same for every cell, with 0 for the occupied ones.
    virtual void write_policy_scores(const Board& board, CellScore* scores) const = 0;
};

}  // namespace zeno::network
