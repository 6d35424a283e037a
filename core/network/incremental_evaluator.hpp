#pragma once

#include <array>
#include <vector>

#include "core/network/evaluator.hpp"
#include "core/network/kernels.hpp"

namespace zeno::network {

/// Runs the network on a board, for one side to move.
///
/// The board does not tell it of moves. It remembers how each cell looked when it last ran, and
/// updates those that look different now, so a move and its undo cost nothing.
class IncrementalEvaluator final : public Evaluator {
public:
    IncrementalEvaluator(const Layers& layers, const Kernels& kernels, Size size);

    void evaluate(Board& board, const Summary& summary) override;
    [[nodiscard]] int rating() const override;
    [[nodiscard]] CellScore policy_score(Cell cell) const override;
    void write_policy_scores(const Board& board, CellScore* scores) const override;
    [[nodiscard]] const HeadOutput& head() const { return head_; }

private:
    struct Location {
        std::uint16_t edge = 0;
        std::uint16_t place = 0;
    };

    void catch_up(const Board& board);

    alignas(simd::alignment) std::array<CellState, max_cells> states_{};
    HeadOutput head_;
    const Layers& layers_;
    Kernels kernels_;
    Grid grid_;
    std::vector<Location> locations_;
    std::vector<Change> changes_;
    // By place in the grid.
    std::vector<Rows> rows_;
    std::vector<CellFeatures> features_;
};

}  // namespace zeno::network
