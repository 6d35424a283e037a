#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/lines/cell.hpp"
#include "core/rating/note.hpp"
#include "core/rating/threats.hpp"
#include "core/rating/weights.hpp"

namespace zeno {

namespace network {
class Adviser;
}

/// One rule's weights, spread out so that a cross needs no sorting to find its notes.
class Model {
public:
    /// By the side to move.
    using Notes = std::array<Note, 2>;

    Model(std::shared_ptr<const Weights> weights, Rule rule, network::Adviser* stand_in = nullptr);

    [[nodiscard]] Notes notes(Side owner, Cross cross) const {
        return notes_[index_of(owner) << Cross::bit_count | cross.bits()];
    }

    /// The rating for the side to move, from the sum of its notes' values and the threats.
    [[nodiscard]] int rating(Side mover, int value, Threats own, Threats enemy) const;

    /// Null if the weights have no network.
    [[nodiscard]] const network::Layers* layers(Side mover) const {
        return weights_->layers(rule_, mover);
    }
    /// What takes the network's place, or null.
    [[nodiscard]] network::Adviser* stand_in() const { return stand_in_; }

private:
    std::shared_ptr<const Weights> weights_;
    Rule rule_;
    network::Adviser* stand_in_;
    const RuleWeights* rule_weights_;
    std::vector<Notes> notes_;
};

}  // namespace zeno
