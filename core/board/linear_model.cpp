#include "core/board/linear_model.hpp"

#include <algorithm>

#include "core/position/score.hpp"

namespace zeno {
namespace {

CellScore cell_score_of(int value, int policy, Threats threats) {
    return static_cast<CellScore>(value) << score_value_shift |
           static_cast<CellScore>(policy) << score_policy_shift | threats;
}

LinearModel::CellScores cell_scores_of(const CodeWeights& weights, Side owner, Threats threats) {
    LinearModel::CellScores scores{};
    // One more keeps every empty cell's policy above that of the occupied ones.
    scores[index_of(owner)] =
        cell_score_of(weights.value_to_move, weights.policy_to_move + 1, threats);
    scores[index_of(opponent(owner))] =
        cell_score_of(weights.value_waiting, weights.policy_waiting, 0);
    return scores;
}

/// The same shapes with one pair that is out of order swapped, which makes a lower number.
unsigned nearer_to_sorted(unsigned bits) {
    const Pattern pattern{static_cast<std::uint16_t>(bits)};
    for (int direction = 0; direction + 1 < direction_count; ++direction) {
        if (pattern[direction] < pattern[direction + 1]) {
            const unsigned pair = bits >> (direction * Pattern::bits_per_shape);
            const unsigned change =
                (pair ^ (pair >> Pattern::bits_per_shape)) & Pattern::shape_mask;
            return bits ^ (change | change << Pattern::bits_per_shape)
                              << (direction * Pattern::bits_per_shape);
        }
    }
    return bits;
}

}  // namespace

LinearModel::LinearModel(const RuleWeights& weights, Rule rule)
    : rule_weights_(&weights), scores_(std::size_t{2} << Pattern::bit_count) {
    for (const Side owner : {Side::black, Side::white}) {
        const bool has_fouls = rule == Rule::renju && owner == Side::black;
        const auto& codes = rule_weights_->codes[index_of(owner)];
        CellScores* const scores = &scores_[index_of(owner) << Pattern::bit_count];
        // Start-up is charged to the first move, so each code is worked out only once.
        for (unsigned bits = 0; bits < 1U << Pattern::bit_count; ++bits) {
            const Pattern pattern{static_cast<std::uint16_t>(bits)};
            const unsigned twin = nearer_to_sorted(bits);
            scores[bits] = twin < bits ? scores[twin]
                                       : cell_scores_of(codes[pattern.code()], owner,
                                                        threats_of(pattern, has_fouls));
        }
    }
}

Rating LinearModel::rating(Side mover, int value, Threats own, Threats enemy) const {
    value +=
        rule_weights_->threats[index_of(mover)][own % threat_set_count][enemy % threat_set_count];
    return open_rating(Rating{value / value_per_point});
}

}  // namespace zeno
