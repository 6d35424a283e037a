// The network one number at a time: what every set of vector kernels must reproduce.

#include <algorithm>

#include "core/network/kernels.hpp"

namespace zeno::network {
namespace {

int kept(const Layers& layers, const Rows& rows, int channel) {
    int sum = layers.rows[rows.mover].kept[channel] + layers.rows[rows.waiter].kept[channel] +
              layers.rows[rows.edge].kept[channel];
    for (const int row : rows.lines) {
        sum += layers.rows[row].kept[channel];
    }
    return sum;
}

int message(const Layers& layers, const Rows& rows, int direction, int channel) {
    const int sum = layers.rows[rows.mover].sent[channel] + layers.rows[rows.waiter].sent[channel] +
                    layers.rows[rows.lines[direction]].sent[channel];
    return std::clamp(sum, 0, max_message);
}

int rounded(int number, int places) {
    return (number + (1 << (places - 1))) >> places;
}

void send(const Layers& layers, const Change& change, int direction, int step, CellFeatures* cell) {
    for (int channel = 0; channel < sent_channels; ++channel) {
        const int before = message(layers, change.before, direction, channel);
        const int after = message(layers, change.after, direction, channel);
        for (int distance = 1; distance <= message_radius; ++distance) {
            const int tap = layers.message_kernel[direction / 2][distance - 1][channel];
            const int heard =
                rounded(after * tap, kernel_places) - rounded(before * tap, kernel_places);
            cell[distance * step][channel] += heard;
            cell[-distance * step][channel] += heard;
        }
    }
}

void apply(const Layers& layers, std::span<const Change> changes, CellFeatures* features) {
    for (const Change& change : changes) {
        CellFeatures* cell = features + change.place;
        for (int channel = 0; channel < channels; ++channel) {
            (*cell)[channel] +=
                kept(layers, change.after, channel) - kept(layers, change.before, channel);
        }
        for (int direction = 0; direction < direction_count; ++direction) {
            send(layers, change, direction, Grid::steps[direction], cell);
        }
    }
}

int activated(int feature) {
    return std::clamp(feature, 0, max_feature);
}

template <int Inputs, int Outputs>
std::array<std::int32_t, Outputs> sums(const Dense<Inputs, Outputs>& layer,
                                       const Values<Inputs>& inputs) {
    std::array<std::int32_t, Outputs> totals = layer.biases;
    for (int input = 0; input < Inputs; ++input) {
        for (int output = 0; output < Outputs; ++output) {
            totals[output] += inputs[input] * layer.weights[input / 2][2 * output + input % 2];
        }
    }
    return totals;
}

template <int Inputs, int Outputs>
Values<Outputs> pass(const Dense<Inputs, Outputs>& layer, const Values<Inputs>& inputs, int least) {
    Values<Outputs> outputs;
    std::ranges::transform(sums(layer, inputs), outputs.begin(), [least](int sum) {
        return std::clamp(rounded(sum, weight_places), least, max_head_value);
    });
    return outputs;
}

void run_head(const Layers& layers, Grid grid, const CellFeatures* features,
              const Values<extra_inputs>& extras, HeadOutput& head) {
    std::array<int, channels> totals{};
    std::array<int, channels> maxima{};
    for (int y = 0; y < grid.size.height; ++y) {
        for (const CellFeatures& cell :
             std::span(features + Grid::place({0, y}), grid.size.width)) {
            for (int channel = 0; channel < channels; ++channel) {
                totals[channel] += activated(cell[channel]);
                maxima[channel] = std::max(maxima[channel], activated(cell[channel]));
            }
        }
    }
    Values<head_inputs> inputs;
    for (int channel = 0; channel < channels; ++channel) {
        inputs[channel] = std::min(totals[channel], max_feature_sum) >> sum_shift;
        inputs[channels + channel] = maxima[channel] << maximum_shift;
    }
    std::ranges::copy(extras, &inputs[2 * channels]);

    const Values<first_width> first = pass(layers.first, inputs, 0);
    head.outcomes = sums(layers.outcomes, pass(layers.second, first, 0));
    head.policy_weights = pass(layers.policy, first, -max_head_value);
}

void rate_moves(std::span<const CellFeatures> cells, const HeadOutput& head, std::int32_t* logits) {
    for (const CellFeatures& cell : cells) {
        int logit = 0;
        for (int channel = 0; channel < channels; ++channel) {
            logit += activated(cell[channel]) * head.policy_weights[channel];
        }
        *logits++ = logit;
    }
}

}  // namespace

Kernels plain_kernels() {
    return {"plain", apply, run_head, rate_moves};
}

}  // namespace zeno::network
