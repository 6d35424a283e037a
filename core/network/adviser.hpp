#pragma once

#include "core/board/board.hpp"

namespace zeno::network {

/// Rates a position and its moves for the builder. Neither side has a four on the board.
class Adviser {
public:
    virtual ~Adviser() = default;

    /// Call this first for each position. It leaves the board as it was.
    virtual void look_at(Board& board, const Summary& summary) = 0;

    /// The log-odds of the mover's expected score, in points.
    [[nodiscard]] virtual int rating() const = 0;
    /// A cell's policy, placed as in a note and never 0.
    [[nodiscard]] virtual Note policy_note(Cell cell) const = 0;
    /// The same for every cell, with 0 for the occupied ones.
    virtual void write_policy_notes(const Board& board, Note* notes) const = 0;
};

}  // namespace zeno::network
