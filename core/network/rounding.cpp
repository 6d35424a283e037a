// Rounds a block's weights to bytes.
// The trainer rounds alike, in tournaments/training/trainer/network/trunk.py.

#include <algorithm>
#include <cstdlib>
#include <span>

#include "core/network/layers.hpp"

namespace zeno::network {
namespace {

/// Of a rounded weight, in stored units. A finer one would leave the sums less room: with this they
/// hold 12 either way, and more where the weights are large.
constexpr int least_step = 6;
/// x86 adds two neighbouring products with saturation, which such weights never reach.
constexpr int most_of_pair = INT8_MAX;

int nearest_quotient(int dividend, int divisor) {
    return (dividend + (dividend < 0 ? -divisor : divisor) / 2) / divisor;
}

int largest_pair(std::span<const CellMatrix* const> matrices, int column) {
    int largest = 0;
    for (const CellMatrix* matrix : matrices) {
        for (const auto& pairs : *matrix) {
            const int first = pairs[2 * column];
            const int second = pairs[2 * column + 1];
            largest =
                std::max({largest, std::abs(first), std::abs(second), std::abs(first + second)});
        }
    }
    return largest;
}

/// Its inputs have `offset` added.
ByteLayer rounded_layer(std::span<const CellMatrix* const> matrices,
                        const Sums<group_channels>& biases, int offset, int output_places) {
    ByteLayer layer{.groups = std::vector<ByteMatrix>(matrices.size()), .biases{}, .scales{}};
    for (int output = 0; output < group_channels; ++output) {
        const int column = column_of(output);
        const int step = std::max(
            least_step, (largest_pair(matrices, column) + most_of_pair - 1) / most_of_pair);
        int bias = nearest_quotient(biases[column], step << (feature_places - byte_places));
        for (std::size_t group = 0; group < matrices.size(); ++group) {
            for (int input = 0; input < group_channels; ++input) {
                const int weight =
                    nearest_quotient((*matrices[group])[input / 2][2 * column + input % 2], step);
                layer.groups[group].by_input[input][output] = static_cast<std::int16_t>(weight);
                layer.groups[group].packed[input / 4][4 * column + input % 4] =
                    static_cast<std::int8_t>(weight);
                bias -= offset * weight;
            }
        }
        layer.biases[output] = static_cast<std::int16_t>(bias);
        layer.scales[output] = static_cast<std::int16_t>(
            step << (kernel_places + output_places - byte_places - weight_places));
    }
    return layer;
}

}  // namespace

Block::Block(const StoredBlock& stored, int group_count) : context_biases(stored.context_biases) {
    std::vector<const CellMatrix*> senders;
    for (int number = 0; number < group_count; ++number) {
        const StoredBlock::OfGroup& group = stored.groups[number];
        groups[number] = {group.own_weights, group.context};
        senders.push_back(&group.send);
        receive.push_back(
            rounded_layer(std::array{&group.receive}, group.receive_biases, 0, feature_places));
    }
    send = rounded_layer(senders, stored.send_biases, feature_byte_offset, byte_places);
    for (int channel = 0; channel < group_channels; ++channel) {
        for (int kind = 0; kind < 2; ++kind) {
            for (int k = 0; k < message_radius; ++k) {
                const int weight = nearest_quotient(stored.message_kernel[kind][k][channel],
                                                    1 << (kernel_places - byte_kernel_places));
                message_kernel.by_distance[kind][k][channel] = static_cast<std::int16_t>(weight);
                message_kernel.packed[kind][k / 2][2 * channel + k % 2] =
                    static_cast<std::int8_t>(weight);
            }
        }
        for (std::size_t row = 0; row < gates.size(); ++row) {
            gates[row][channel] = static_cast<std::int16_t>(stored.gates[row][channel]
                                                            << (gate_places - feature_places));
        }
    }
}

}  // namespace zeno::network
