#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/network/inputs.hpp"
#include "core/position/position.hpp"

/// The network's layers and number formats, which docs/network.md explains. The trainer has them in
/// tournaments/training/trainer/network/layout.py.
namespace zeno::network {

/// A cell's features come in groups of so many.
constexpr int group_channels = 32;
constexpr int max_groups = 2;
constexpr int max_blocks = 8;
constexpr int max_least_grades = 8;
/// How many cells far a message goes each way.
constexpr int message_radius = 4;

/// Each channel's sum, and then each one's maximum.
constexpr int pooled_width = 2 * group_channels;
/// Threats and the count of stones.
constexpr int extra_inputs = 16;
constexpr int first_width = 64;
constexpr int second_width = 32;
/// Win, draw, loss and the uncertainty, padded to a whole vector.
constexpr int outcome_width = 16;
constexpr int uncertainty_output = 3;

/// What may differ between networks. The defaults are those of version 1.
struct Architecture {
    int groups = 1;
    /// A cell is live if the grades of its eight shapes add up to this. Only live cells have
    /// features. At 0 the stones are live too.
    int least_grades = 0;
    int blocks = 0;
};

// Numbers are integers with so many binary places. With the limits below no sum overflows, but for
// those of a block. They wrap around, alike everywhere, at sizes beyond a trained network's.
constexpr int feature_places = 7;
constexpr int kernel_places = 15;
constexpr int head_places = 8;
constexpr int weight_places = 10;
/// A block multiplies bytes: values with these places, by a message kernel with those.
constexpr int byte_places = 4;
constexpr int byte_kernel_places = 6;
constexpr int gate_places = byte_places + byte_kernel_places;

constexpr int max_row_weight = 1023;
constexpr int max_kernel_weight = 32767;
constexpr int max_message = 511;
constexpr int max_feature = 1023;
constexpr int max_feature_sum = 65535;
constexpr int max_head_value = 4095;
constexpr int max_head_weight = 2047;
constexpr int max_head_bias = 1 << 24;
constexpr int max_message_byte = (max_message + 1) >> (feature_places - byte_places);
constexpr int max_gated_message = max_message << (gate_places - feature_places);
/// A feature may be negative, so its byte has this added.
constexpr int feature_byte_offset = 128;
/// A channel's sum enters the head divided by 32, and its maximum as it is.
constexpr int sum_shift = 5 + feature_places - head_places;
constexpr int maximum_shift = head_places - feature_places;

static_assert((3 + direction_count) * max_row_weight +
                  2 * direction_count * message_radius * max_message <=
              INT16_MAX);
static_assert(std::int64_t{max_head_weight} *
                      (max_groups * group_channels * (max_head_value + 2 * max_feature) +
                       extra_inputs * (2 << head_places)) +
                  max_head_bias + (1 << weight_places) <=
              INT32_MAX);

template <int Count>
struct alignas(Count % 32 == 0 ? 64 : 32) Values : std::array<std::int16_t, Count> {};

template <int Count>
struct alignas(64) Sums : std::array<std::int32_t, Count> {};

using CellFeatures = Values<group_channels>;

struct alignas(group_channels) CellBytes : std::array<std::uint8_t, group_channels> {};

struct InputRow {
    CellFeatures kept;
    CellFeatures sent;
};

/// By pair of inputs, then by output, then by input of the pair: one instruction multiplies both
/// and adds them.
template <int Inputs, int Outputs>
struct Matrix : std::array<Values<2 * Outputs>, Inputs / 2> {};

template <int Inputs, int Outputs>
struct Dense {
    Matrix<Inputs, Outputs> weights;
    Sums<Outputs> biases;
};

/// The weight of a message, on straight and on diagonal lines, at each distance.
using MessageKernel = std::array<std::array<CellFeatures, message_radius>, 2>;

/// The weights that lead to one group of channels, and from it.
struct Group {
    std::array<InputRow, row_count> rows;
    MessageKernel message_kernel;
    Matrix<pooled_width, first_width> first_of_board;
    /// Gives the weights by which a cell's features count.
    Dense<first_width, group_channels> policy;
};

/// From one group of a cell's channels to another. The even outputs come before the odd ones, so
/// that their sums merge into one vector without a shuffle.
using CellMatrix = Matrix<group_channels, group_channels>;

/// Where a `CellMatrix` has that output.
[[nodiscard]] constexpr int column_of(int output) {
    return output / 2 + output % 2 * (group_channels / 2);
}

/// A block as a file has it: finer than it runs, so that one fit can go on from another.
struct StoredBlock {
    /// The weights that lead from one group into the block, and back.
    struct OfGroup {
        CellMatrix send;
        CellFeatures own_weights;
        CellMatrix context;
        CellMatrix receive;
        Sums<group_channels> receive_biases;
    };
    std::array<OfGroup, max_groups> groups;
    Sums<group_channels> send_biases;
    Sums<group_channels> context_biases;
    MessageKernel message_kernel;
    std::array<CellFeatures, first_mover_row> gates;
};

/// Weights that each fit a byte, in two layouts.
struct ByteMatrix {
    std::array<CellFeatures, group_channels> by_input;
    /// For x86: by four inputs, then by `column_of` the output, then by input of the four.
    alignas(64) std::array<std::array<std::int8_t, 4 * group_channels>, group_channels / 4> packed;
};

/// A dense layer on bytes. Its sums have 16 bits, and each is then multiplied by its scale.
struct ByteLayer {
    std::vector<ByteMatrix> groups;  ///< By group of inputs.
    CellFeatures biases;
    CellFeatures scales;  ///< With `kernel_places`.
};

/// A message kernel with `byte_kernel_places`, in two layouts.
struct RoundedKernel {
    MessageKernel by_distance;
    /// For x86, two distances at a time: by channel, then by distance.
    using PackedPair = std::array<std::int8_t, 2 * group_channels>;
    alignas(64) std::array<std::array<PackedPair, message_radius / 2>, 2> packed;
};

/// One more round of messages, which are made from the features. The weights for the work on each
/// cell are rounded to bytes, so that one instruction does twice as much.
struct Block {
    Block(const StoredBlock& stored, int group_count);

    struct OfGroup {
        CellFeatures own_weights;
        CellMatrix context;
    };
    std::array<OfGroup, max_groups> groups{};
    Sums<group_channels> context_biases;
    ByteLayer send;                  ///< Its outputs have `byte_places`.
    std::vector<ByteLayer> receive;  ///< By group of outputs.
    RoundedKernel message_kernel;
    /// By the row of a line's shapes, with `gate_places`.
    std::array<CellFeatures, first_mover_row> gates;
};

/// The weights for one rule and, in renju, one side to move.
struct Layers {
    /// Calls `fill(numbers, limit)` with each array, as a file orders them.
    Layers(Architecture parts, const auto& fill);

    Dense<extra_inputs, first_width> first{};  ///< Each group adds to its sums.
    Dense<first_width, second_width> second{};
    Dense<second_width, outcome_width> outcomes{};
    Architecture architecture;
    std::vector<Group> groups;
    std::vector<Block> blocks;
};

Layers::Layers(Architecture parts, const auto& fill) : architecture(parts), groups(parts.groups) {
    std::vector<StoredBlock> stored(parts.blocks);
    const auto each = [&](auto& arrays, int limit) {
        for (auto& numbers : arrays) {
            fill(numbers, limit);
        }
    };
    const auto dense = [&](auto& layer) {
        each(layer.weights, max_head_weight);
        fill(layer.biases, max_head_bias);
    };
    const auto kernel = [&](auto& owner) {
        for (auto& by_distance : owner.message_kernel) {
            each(by_distance, max_kernel_weight);
        }
    };
    const auto by_group = [&](const auto& part) { std::ranges::for_each(groups, part); };
    const auto by_block = [&](const auto& part) { std::ranges::for_each(stored, part); };
    const auto by_both = [&](const auto& part) {
        by_block([&](StoredBlock& block) {
            std::for_each_n(block.groups.begin(), groups.size(), part);
        });
    };
    by_group([&](Group& group) {
        for (InputRow& row : group.rows) {
            fill(row.kept, max_row_weight);
            fill(row.sent, max_row_weight);
        }
    });
    by_group(kernel);
    by_both([&](StoredBlock::OfGroup& part) { each(part.send, max_head_weight); });
    by_block([&](StoredBlock& block) { fill(block.send_biases, max_head_bias); });
    by_block(kernel);
    by_both([&](StoredBlock::OfGroup& part) { fill(part.own_weights, max_kernel_weight); });
    by_block([&](StoredBlock& block) { each(block.gates, max_row_weight); });
    by_both([&](StoredBlock::OfGroup& part) { each(part.context, max_head_weight); });
    by_block([&](StoredBlock& block) { fill(block.context_biases, max_head_bias); });
    by_both([&](StoredBlock::OfGroup& part) { each(part.receive, max_head_weight); });
    by_both([&](StoredBlock::OfGroup& part) { fill(part.receive_biases, max_head_bias); });
    by_group([&](Group& group) { each(group.first_of_board, max_head_weight); });
    dense(first);
    dense(second);
    dense(outcomes);
    by_group([&](Group& group) { each(group.policy.weights, max_head_weight); });
    by_group([&](Group& group) { fill(group.policy.biases, max_head_bias); });

    // So that empty space adds nothing.
    by_group([](Group& group) { group.rows[0] = {}; });
    blocks.reserve(stored.size());
    by_block([&](const StoredBlock& block) { blocks.emplace_back(block, parts.groups); });
}

/// Freestyle, standard, renju for Black, renju for White, caro of both kinds.
constexpr int variant_count = 5;

[[nodiscard]] constexpr int variant_of(Rule rule, Side mover) {
    if (rule == Rule::renju) {
        return mover == Side::black ? 2 : 3;
    }
    if (is_caro(rule)) {
        return 4;
    }
    return rule == Rule::standard ? 1 : 0;
}

}  // namespace zeno::network
