// The network one number at a time: what every set of vector kernels must reproduce.

#include <algorithm>

#include "core/network/kernels.hpp"

namespace zeno::network {
namespace {

int kept(const Group& group, const Rows& rows, const HalfLines& half_lines, int channel) {
    const auto row = [&](int index) { return group.rows[index].kept[channel]; };
    int sum = row(rows.mover) + row(rows.waiter) + row(rows.edge);
    for (int direction = 0; direction < direction_count; ++direction) {
        const auto [before, after] = half_lines[direction];
        sum += row(rows.lines[direction]) + (before != 0 ? row(before) + row(after) : 0);
    }
    return sum;
}

int message(const Group& group, const Rows& rows, const HalfLines& half_lines, int direction,
            int channel) {
    const auto row = [&](int index) { return group.rows[index].sent[channel]; };
    const auto [before, after] = half_lines[direction];
    return std::clamp(row(rows.mover) + row(rows.waiter) + row(rows.lines[direction]) +
                          (before != 0 ? row(before) + row(after) : 0),
                      0, max_message);
}

int rounded(int number, int places) {
    return (number + (1 << (places - 1))) >> places;
}

void send(const Group& group, const Change& change, int direction, CellFeatures* cell) {
    const int step = Grid::steps[direction];
    for (int channel = 0; channel < group_channels; ++channel) {
        const int before =
            message(group, change.before, change.half_lines_before, direction, channel);
        const int after = message(group, change.after, change.half_lines_after, direction, channel);
        for (int distance = 1; distance <= message_radius; ++distance) {
            const int weight = group.message_kernel[direction / 2][distance - 1][channel];
            const int received =
                rounded(after * weight, kernel_places) - rounded(before * weight, kernel_places);
            cell[distance * step][channel] += received;
            cell[-distance * step][channel] += received;
        }
    }
}

void apply(const Group& group, bool /*has_exact_lines*/, std::span<const Change> changes,
           CellFeatures* features) {
    for (const Change& change : changes) {
        CellFeatures* cell = features + change.place;
        for (int channel = 0; channel < group_channels; ++channel) {
            (*cell)[channel] += kept(group, change.after, change.half_lines_after, channel) -
                                kept(group, change.before, change.half_lines_before, channel);
        }
        for (int direction = 0; direction < direction_count; ++direction) {
            send(group, change, direction, cell);
        }
    }
}

int activated(int feature) {
    return std::clamp(feature, 0, max_feature);
}

void convolve(const Group& group, Grid grid, const CellFeatures* features, CellFeatures* outputs) {
    for (int cell = 0; cell < grid.size.area(); ++cell) {
        const Point centre = grid.size.point_at(cell);
        for (int channel = 0; channel < group_channels; ++channel) {
            const auto at = [&](int right, int down) {
                const Point point{centre.x + right, centre.y + down};
                return grid.size.contains(point) ? activated(features[Grid::place(point)][channel])
                                                 : 0;
            };
            const int straight = at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1);
            const int diagonal = at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1);
            outputs[Grid::place(centre)][channel] =
                at(0, 0) + rounded(straight * group.convolution[0][channel], kernel_places) +
                rounded(diagonal * group.convolution[1][channel], kernel_places);
        }
    }
}

template <int Inputs, int Outputs>
Sums<Outputs> added(const Sums<Outputs>& start, const Matrix<Inputs, Outputs>& weights,
                    const Values<Inputs>& inputs) {
    Sums<Outputs> sums = start;
    for (int input = 0; input < Inputs; ++input) {
        for (int output = 0; output < Outputs; ++output) {
            sums[output] += inputs[input] * weights[input / 2][2 * output + input % 2];
        }
    }
    return sums;
}

template <int Outputs>
Values<Outputs> narrowed(const Sums<Outputs>& sums, int least) {
    Values<Outputs> outputs;
    std::ranges::transform(sums, outputs.begin(), [least](int sum) {
        return std::clamp(rounded(sum, weight_places), least, max_head_value);
    });
    return outputs;
}

template <int Inputs, int Outputs>
Values<Outputs> pass(const Dense<Inputs, Outputs>& layer, const Values<Inputs>& inputs, int least) {
    return narrowed(added(layer.biases, layer.weights, inputs), least);
}

Values<pooled_width> pool(Region region, const CellFeatures* features) {
    std::array<int, group_channels> totals{};
    std::array<int, group_channels> maxima{};
    for (int y = 0; y < region.size.height; ++y) {
        const CellFeatures* row = features + Grid::place({region.corner.x, region.corner.y + y});
        for (const CellFeatures& cell : std::span(row, region.size.width)) {
            for (int channel = 0; channel < group_channels; ++channel) {
                totals[channel] += activated(cell[channel]);
                maxima[channel] = std::max(maxima[channel], activated(cell[channel]));
            }
        }
    }
    Values<pooled_width> pooled;
    for (int channel = 0; channel < group_channels; ++channel) {
        pooled[channel] = std::min(totals[channel], max_feature_sum) >> sum_shift;
        pooled[group_channels + channel] = maxima[channel] << maximum_shift;
    }
    return pooled;
}

Values<region_width> sum_of_regions(const Group& group, Grid grid, const CellFeatures* features) {
    Values<region_width> totals{};
    for (int index = 0; index < Grid::region_count; ++index) {
        const Values<region_width> one = pass(group.region, pool(grid.region(index), features), 0);
        std::ranges::transform(totals, one, totals.begin(), [](int total, int value) {
            return std::min(total + value, max_head_value);
        });
    }
    return totals;
}

void run_head(const Layers& layers, Grid grid, const CellFeatures* features,
              const Values<extra_inputs>& extras, HeadOutput& head) {
    Sums<first_width> sums = added(layers.first.biases, layers.first.weights, extras);
    for (const Group& group : layers.groups) {
        sums = added(sums, group.first_of_board, pool({{}, grid.size}, features));
        if (layers.architecture.has_regions) {
            sums = added(sums, group.first_of_regions, sum_of_regions(group, grid, features));
        }
        features += grid.length();
    }
    const Values<first_width> first = narrowed(sums, 0);
    head.outcomes =
        added(layers.outcomes.biases, layers.outcomes.weights, pass(layers.second, first, 0));
    std::ranges::transform(layers.groups, head.policy_weights.begin(), [&](const Group& group) {
        return pass(group.policy, first, -max_head_value);
    });
}

void rate_moves(std::span<const CellFeatures> cells, const CellFeatures& weights,
                std::int32_t* logits) {
    for (const CellFeatures& cell : cells) {
        int logit = 0;
        for (int channel = 0; channel < group_channels; ++channel) {
            logit += activated(cell[channel]) * weights[channel];
        }
        *logits++ += logit;
    }
}

}  // namespace

Kernels plain_kernels() {
    return {"plain", apply, convolve, run_head, rate_moves};
}

}  // namespace zeno::network
