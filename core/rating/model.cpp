#include "core/rating/model.hpp"

#include <algorithm>
#include <utility>

#include "core/search/report.hpp"

namespace zeno {
namespace {

Note note_of(int value, int policy, Threats threats) {
    return static_cast<Note>(value) << note_value_shift |
           static_cast<Note>(policy) << note_policy_shift | threats;
}

Model::Notes notes_of(const CodeWeights& weights, Side owner, Threats threats) {
    Model::Notes notes{};
    // One more keeps every empty cell's policy above that of the occupied ones.
    notes[index_of(owner)] = note_of(weights.value_to_move, weights.policy_to_move + 1, threats);
    notes[index_of(opponent(owner))] = note_of(weights.value_waiting, weights.policy_waiting, 0);
    return notes;
}

/// The same shapes with one pair that is out of order swapped, which makes a lower number.
unsigned nearer_to_sorted(unsigned bits) {
    const Cross cross{static_cast<std::uint16_t>(bits)};
    for (int direction = 0; direction + 1 < direction_count; ++direction) {
        if (cross[direction] < cross[direction + 1]) {
            const unsigned pair = bits >> (direction * Cross::bits_per_shape);
            const unsigned change = (pair ^ (pair >> Cross::bits_per_shape)) & Cross::shape_mask;
            return bits ^ (change | change << Cross::bits_per_shape)
                              << (direction * Cross::bits_per_shape);
        }
    }
    return bits;
}

}  // namespace

Model::Model(std::shared_ptr<const Weights> weights, Rule rule, network::Adviser* stand_in)
    : weights_(std::move(weights)),
      rule_(rule),
      stand_in_(stand_in),
      rule_weights_(&weights_->for_rule(rule)),
      notes_(std::size_t{2} << Cross::bit_count) {
    for (const Side owner : {Side::black, Side::white}) {
        const bool has_fouls = rule == Rule::renju && owner == Side::black;
        const auto& codes = rule_weights_->codes[index_of(owner)];
        Notes* const notes = &notes_[index_of(owner) << Cross::bit_count];
        // Start-up is charged to the first move, so each code is worked out only once.
        for (unsigned bits = 0; bits < 1U << Cross::bit_count; ++bits) {
            const Cross cross{static_cast<std::uint16_t>(bits)};
            const unsigned twin = nearer_to_sorted(bits);
            notes[bits] = twin < bits
                              ? notes[twin]
                              : notes_of(codes[cross.code()], owner, threats_of(cross, has_fouls));
        }
    }
}

int Model::rating(Side mover, int value, Threats own, Threats enemy) const {
    value +=
        rule_weights_->threats[index_of(mover)][own % threat_set_count][enemy % threat_set_count];
    return std::clamp(value / value_per_point, -max_open_rating, max_open_rating);
}

}  // namespace zeno
