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

/// A cell's features come in groups of so many, which first meet in the head.
constexpr int group_channels = 32;
constexpr int max_groups = 3;
/// How many cells far a message goes each way.
constexpr int message_radius = 4;

/// Each channel's sum, and then each one's maximum.
constexpr int pooled_width = 2 * group_channels;
constexpr int region_width = 32;
/// Threats and the count of stones.
constexpr int extra_inputs = 16;
constexpr int first_width = 64;
constexpr int second_width = 32;
/// Win, draw, loss and forced win, padded to a whole vector.
constexpr int outcome_width = 16;
constexpr int forced_win_output = 3;

/// The parts that a network may lack.
struct Architecture {
    int groups = 1;
    bool has_exact_lines = false;
    bool has_convolution = false;
    bool has_regions = false;
    bool has_forced_wins = false;  ///< Without it that output is untrained.

    [[nodiscard]] constexpr int row_count() const {
        return first_half_line_row + (has_exact_lines ? half_line_count : 0);
    }
};

// Numbers are integers with so many binary places. With the limits below, no sum overflows.
constexpr int feature_places = 7;
constexpr int kernel_places = 15;
constexpr int head_places = 8;
constexpr int weight_places = 10;

constexpr int max_row_weight = 1023;
constexpr int max_kernel_weight = 32767;
constexpr int max_message = 511;
constexpr int max_feature = 1023;
constexpr int max_feature_sum = 65535;
constexpr int max_head_value = 4095;
constexpr int max_head_weight = 2047;
constexpr int max_head_bias = 1 << 24;
/// A channel's sum enters the head divided by 32, and its maximum as it is.
constexpr int sum_shift = 5 + feature_places - head_places;
constexpr int maximum_shift = head_places - feature_places;

static_assert((3 + 3 * direction_count) * max_row_weight +
                  2 * direction_count * message_radius * max_message <=
              INT16_MAX);
static_assert(std::int64_t{max_head_weight} *
                      (max_groups * (group_channels * (max_head_value + 2 * max_feature) +
                                     region_width * max_head_value) +
                       extra_inputs * (2 << head_places)) +
                  max_head_bias + (1 << weight_places) <=
              INT32_MAX);

template <int Count>
struct alignas(Count % 32 == 0 ? 64 : 32) Values : std::array<std::int16_t, Count> {};

template <int Count>
struct alignas(64) Sums : std::array<std::int32_t, Count> {};

using CellFeatures = Values<group_channels>;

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

/// The weights that lead to one group of channels, and from it.
struct Group {
    /// The weight of a message, on straight and on diagonal lines, at each distance.
    std::array<std::array<CellFeatures, message_radius>, 2> message_kernel;
    /// The weight of the four straight neighbours, and of the four diagonal ones.
    std::array<CellFeatures, 2> convolution;
    Dense<pooled_width, region_width> region;
    Matrix<pooled_width, first_width> first_of_board;
    Matrix<region_width, first_width> first_of_regions;
    /// Gives the weights by which a cell's features count.
    Dense<first_width, group_channels> policy;
    std::vector<InputRow> rows;
};

/// The weights for one rule and, in renju, one side to move.
struct Layers {
    /// All zeros.
    explicit Layers(Architecture parts) : architecture(parts), groups(parts.groups) {
        for (Group& group : groups) {
            group.rows.resize(parts.row_count());
        }
    }

    /// Calls `visit(numbers, limit)` with each array that the architecture has, as a file orders
    /// them.
    void for_each_part(const auto& visit);

    Dense<extra_inputs, first_width> first{};  ///< Each group adds to its sums.
    Dense<first_width, second_width> second{};
    Dense<second_width, outcome_width> outcomes{};
    Architecture architecture;
    std::vector<Group> groups;
};

void Layers::for_each_part(const auto& visit) {
    const auto each = [&](auto& arrays, int limit) {
        for (auto& numbers : arrays) {
            visit(numbers, limit);
        }
    };
    const auto dense = [&](auto& layer) {
        each(layer.weights, max_head_weight);
        visit(layer.biases, max_head_bias);
    };
    const auto by_group = [&](bool is_present, const auto& part) {
        if (is_present) {
            std::ranges::for_each(groups, part);
        }
    };
    by_group(true, [&](Group& group) {
        for (InputRow& row : group.rows) {
            visit(row.kept, max_row_weight);
            visit(row.sent, max_row_weight);
        }
    });
    by_group(true, [&](Group& group) {
        for (auto& by_distance : group.message_kernel) {
            each(by_distance, max_kernel_weight);
        }
    });
    by_group(architecture.has_convolution,
             [&](Group& group) { each(group.convolution, max_kernel_weight); });
    by_group(architecture.has_regions,
             [&](Group& group) { each(group.region.weights, max_head_weight); });
    by_group(architecture.has_regions,
             [&](Group& group) { visit(group.region.biases, max_head_bias); });
    by_group(true, [&](Group& group) { each(group.first_of_board, max_head_weight); });
    by_group(architecture.has_regions,
             [&](Group& group) { each(group.first_of_regions, max_head_weight); });
    dense(first);
    dense(second);
    dense(outcomes);
    by_group(true, [&](Group& group) { each(group.policy.weights, max_head_weight); });
    by_group(true, [&](Group& group) { visit(group.policy.biases, max_head_bias); });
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
