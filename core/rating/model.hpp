#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/lines/cell.hpp"
#include "core/rating/note.hpp"
#include "core/rating/threats.hpp"
#include "core/rating/weights.hpp"

namespace zeno {

/// One rule's weights, spread out so that a cross needs no sorting to find its notes.
class Model {
public:
    /// By the side to move.
    using Notes = std::array<Note, 2>;

    Model(std::shared_ptr<const Weights> weights, Rule rule);

    [[nodiscard]] Notes notes(Side owner, Cross cross) const {
        return notes_[index_of(owner) << Cross::bit_count | cross.bits()];
    }

    /// The rating for the side to move, from the sum of its notes' values and the threats.
    [[nodiscard]] int rating(Side mover, int value, Threats own, Threats enemy) const;

    /// Null if the weights have no network.
    [[nodiscard]] const network::Layers* layers(Side mover) const {
        return weights_->layers(rule_, mover);
    }

private:
    std::shared_ptr<const Weights> weights_;
    Rule rule_;
    const RuleWeights* rule_weights_;
    std::vector<Notes> notes_;
};

}  // namespace zeno
