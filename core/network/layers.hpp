#pragma once

#include <array>
#include <cstdint>

#include "core/network/inputs.hpp"
#include "core/position/position.hpp"

/// The network's shape and number formats, which docs/network.md explains. The trainer has them in
/// tournaments/training/trainer/network/layout.py.
namespace zeno::network {

/// A cell's features. The first `sent_channels` also get messages from the cells along its lines.
constexpr int channels = 32;
constexpr int sent_channels = 32;
/// How many cells far a message goes each way.
constexpr int message_radius = 4;

/// Of the head: each channel's sum and maximum, then threats and the count of stones.
constexpr int extra_inputs = 16;
constexpr int head_inputs = 2 * channels + extra_inputs;
constexpr int first_width = 64;
constexpr int second_width = 32;
/// Win, draw and loss, padded to a whole vector.
constexpr int outcome_width = 16;

// Numbers are integers with so many binary places. With the limits below, no sum overflows.
constexpr int feature_places = 7;
constexpr int kernel_places = 15;
constexpr int head_places = 8;
constexpr int weight_places = 10;

constexpr int max_row_weight = 1023;
constexpr int max_message = 511;
constexpr int max_feature = 1023;
constexpr int max_feature_sum = 65535;
constexpr int max_head_value = 4095;
constexpr int max_head_weight = 2047;
constexpr int max_head_bias = 1 << 24;
/// A channel's sum enters the head divided by 32, and its maximum as it is.
constexpr int sum_shift = 5 + feature_places - head_places;
constexpr int maximum_shift = head_places - feature_places;

template <int Count>
struct alignas(Count % 32 == 0 ? 64 : 32) Values : std::array<std::int16_t, Count> {};

using CellFeatures = Values<channels>;

struct InputRow {
    CellFeatures kept;
    Values<sent_channels> sent;
};

template <int Inputs, int Outputs>
struct Dense {
    /// By pair of inputs, then by output, then by input of the pair: one instruction multiplies
    /// both and adds them.
    std::array<Values<2 * Outputs>, Inputs / 2> weights;
    alignas(64) std::array<std::int32_t, Outputs> biases;
};

/// The weights for one rule and, in renju, one side to move.
struct Layers {
    std::array<InputRow, row_count> rows;
    /// The weight of a message, on straight and on diagonal lines, at each distance.
    std::array<std::array<Values<sent_channels>, message_radius>, 2> message_kernel;
    Dense<head_inputs, first_width> first;
    Dense<first_width, second_width> second;
    Dense<second_width, outcome_width> outcomes;
    Dense<first_width, channels> policy;  ///< Gives the weights by which a cell's features count.
};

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

/// Where cells lie in an array with a margin, which takes the messages that leave the board.
struct Grid {
    /// The same for every board, so that the kernels find a cell's neighbours at fixed offsets.
    static constexpr int stride = Size::max_side + message_radius;
    /// By direction, in the order of `Lines`.
    static constexpr std::array<int, direction_count> steps{1, stride, stride + 1, stride - 1};

    Size size;

    [[nodiscard]] static constexpr int place(Point point) {
        return (point.y + message_radius) * stride + point.x + message_radius;
    }
    [[nodiscard]] constexpr int length() const {
        return place({size.width + message_radius, size.height - 1 + message_radius});
    }
};

}  // namespace zeno::network
