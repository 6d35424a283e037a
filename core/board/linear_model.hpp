#pragma once

#include <array>
#include <vector>

#include "core/board/cell_score.hpp"
#include "core/board/linear_weights.hpp"
#include "core/lines/threats.hpp"
#include "core/position/cell.hpp"

namespace zeno {

/// One rule's linear weights, spread out so that a pattern needs no sorting to find its scores.
class LinearModel {
public:
    /// By the side to move.
    using CellScores = std::array<CellScore, 2>;

    /// The weights must outlive the model.
    LinearModel(const RuleWeights& weights, Rule rule);

    [[nodiscard]] CellScores scores(Side owner, Pattern pattern) const {
        return scores_[index_of(owner) << Pattern::bit_count | pattern.bits()];
    }

    /// The rating for the side to move, from the sum of its scores' values and the threats.
    [[nodiscard]] Rating rating(Side mover, int value, Threats own, Threats enemy) const;

private:
    const RuleWeights* rule_weights_;
    std::vector<CellScores> scores_;
};

}  // namespace zeno
