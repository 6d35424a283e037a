#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/board/board.hpp"
#include "core/proof/prover_tuning.hpp"

namespace zeno {

/// Guesses how much work a move will cost the search by threats: from the shapes that it makes, and
/// from how the same cell has done elsewhere in this search. A wrong guess costs time, not truth.
///
/// Every call is about the board's side to move. A `plan` is the attacker's threats so far.
class ThreatGuide {
public:
    /// The board and the tuning must outlive it.
    ThreatGuide(Board& board, const ProverTuning& tuning);

    // The work below a move that has not been tried. Ratings are the attacker's.
    [[nodiscard]] int attack_work(Rating rating) const;
    [[nodiscard]] int defence_work(Cell move, Rating rating, std::span<const Cell> plan) const;
    /// Added to the work below an attack, so that a line of useless threats grows dearer.
    [[nodiscard]] int attack_cost(Cell move, Policy policy_gap, std::span<const Cell> plan) const;
    /// The same for looking for hidden threats, and for making one.
    [[nodiscard]] int hidden_search_cost() const;
    [[nodiscard]] int hidden_cost() const;

    void count_try(Cell attack) { ++records_[index(attack, board_.side_to_move())].tries; }
    void count_win(Cell attack) { ++records_[index(attack, board_.side_to_move())].wins; }
    /// The defence to the last threat of the plan that has held so far.
    void record_defence(Cell defence, std::span<const Cell> plan);

private:
    /// Of one side's threats on one cell. Counts start at 1, to have a logarithm.
    struct Record {
        std::uint64_t tries = 1;
        std::uint64_t wins = 1;
        Cell defence = no_cell;
    };

    [[nodiscard]] static std::size_t index(Cell cell, Side side) {
        return static_cast<std::size_t>(cell) * 2 + index_of(side);
    }
    [[nodiscard]] Log shape_cost(Cell move) const;
    [[nodiscard]] Log plan_cost(Cell move, std::span<const Cell> plan) const;

    Board& board_;
    const ProverTuning& tuning_;
    std::vector<Record> records_;
};

}  // namespace zeno
