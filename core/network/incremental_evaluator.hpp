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

    void catch_up(Board& board);
    /// Adds the cells that have the same shapes as before, but other stones on their lines.
    void add_cells_in_line(const Board& board, CellList& changed) const;
    void pick_half_lines(Board& board, std::span<Change> changes);
    /// For `count` cells of one row.
    void add_logits(int place, int count, std::int32_t* logits) const;
    /// What the head and the policy read.
    [[nodiscard]] const CellFeatures* outputs() const {
        return convolved_.empty() ? features_.data() : convolved_.data();
    }

    alignas(simd::alignment) std::array<CellState, max_cells> states_{};
    HeadOutput head_;
    const Layers& layers_;
    Kernels kernels_;
    Grid grid_;
    std::vector<Location> locations_;
    std::vector<Change> changes_;
    // By place in the grid.
    std::vector<Rows> rows_;
    std::vector<HalfLines> half_lines_;  ///< Empty without exact lines.
    // By group, and then by place.
    std::vector<CellFeatures> features_;
    std::vector<CellFeatures> convolved_;  ///< Empty without a convolution.
};

}  // namespace zeno::network
