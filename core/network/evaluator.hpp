#pragma once

#include <array>
#include <vector>

#include "core/network/adviser.hpp"
#include "core/simd/network_kernels.hpp"

namespace zeno::network {

/// Runs the network on a board, for one side to move.
///
/// The board does not tell it of moves. It remembers how each cell looked when it last ran, and
/// updates those that look different now, so a move and its undo cost nothing.
class Evaluator final : public Adviser {
public:
    Evaluator(const Layers& layers, const Kernels& kernels, Size size);

    void look_at(Board& board, const Summary& summary) override;
    [[nodiscard]] int rating() const override;
    [[nodiscard]] Note policy_note(Cell cell) const override;
    void write_policy_notes(const Board& board, Note* notes) const override;
    [[nodiscard]] const Judgement& judgement() const { return judgement_; }

private:
    struct Seat {
        std::uint16_t edge = 0;
        std::uint16_t place = 0;
    };

    void catch_up(const Board& board);

    alignas(simd::alignment) std::array<Look, max_cells> looks_{};
    Judgement judgement_;
    const Layers& layers_;
    Kernels kernels_;
    Grid grid_;
    std::vector<Seat> seats_;
    std::vector<Change> changes_;
    // By place in the grid.
    std::vector<Rows> rows_;
    std::vector<CellFeatures> features_;
};

}  // namespace zeno::network
