// The network one number at a time: what every set of vector kernels must reproduce.

#include <algorithm>
#include <numeric>

#include "core/network/kernels.hpp"

namespace zeno::network {
namespace {

template <typename Number>
Number rounded(Number number, int places) {
    return (number + (1 << (places - 1))) >> places;
}

std::int16_t wrapped(std::int64_t number) {
    return static_cast<std::int16_t>(number);
}

std::int16_t clamped(std::int16_t number, int most) {
    return wrapped(std::clamp<int>(number, 0, most));
}

std::span<const LiveCell> list_live(const Board& board, int least_grades, LiveList& list) {
    std::size_t count = 0;
    for (Cell cell = 0; cell < board.area(); ++cell) {
        if (grades_of(board.patterns()[cell]) >= least_grades) {
            const std::uint32_t location = list.locations[cell];
            list.cells[count++] = {rows_of(state_for(board.side_to_move(), board.state(cell)),
                                           static_cast<std::uint16_t>(location)),
                                   static_cast<std::uint16_t>(location >> LiveList::place_shift)};
        }
    }
    return {list.cells.data(), count};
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

std::uint8_t byte_of(int number, int places) {
    return std::clamp(rounded(number, places - byte_places), 0, UINT8_MAX);
}

CellFeatures pass(const ByteLayer& layer, std::span<const CellBytes> inputs) {
    CellFeatures outputs;
    for (int output = 0; output < group_channels; ++output) {
        int sum = layer.biases[output];
        for (std::size_t group = 0; group < inputs.size(); ++group) {
            for (int input = 0; input < group_channels; ++input) {
                sum += inputs[group][input] * layer.groups[group].by_input[input][output];
            }
        }
        outputs[output] = wrapped(rounded(wrapped(sum) * layer.scales[output], kernel_places));
    }
    return outputs;
}

/// Of a block's context, before they are rounded.
class CellSums {
public:
    explicit CellSums(const Sums<group_channels>& biases) {
        std::ranges::copy(biases, sums_.begin());
    }

    void add(const CellMatrix& weights, const CellFeatures& inputs) {
        for (int input = 0; input < group_channels; ++input) {
            for (int output = 0; output < group_channels; ++output) {
                sums_[output] +=
                    std::int64_t{inputs[input]} * weights[input / 2][2 * output + input % 2];
            }
        }
    }

    [[nodiscard]] std::int16_t output(int channel) const {
        return wrapped(rounded(sums_[column_of(channel)], weight_places));
    }

private:
    std::array<std::int64_t, group_channels> sums_{};
};

/// The layers, for one position.
class Pass {
public:
    Pass(const Layers& layers, std::span<const LiveCell> cells, Activations& activations)
        : layers_(layers),
          cells_(cells),
          activations_(activations),
          groups_(layers.architecture.groups) {}

    void run(const Values<extra_inputs>& extras) {
        for (int group = 0; group < groups_; ++group) {
            keep_rows(group);
            for (int direction = 0; direction < direction_count; ++direction) {
                exchange(group, direction);
            }
        }
        clamp_features();
        for (const Block& block : layers_.blocks) {
            run_block(block);
        }
        for (const LiveCell& cell : cells_) {
            activations_.messages[cell.place] = {};
        }
        clamp_features();
        run_head(extras);
    }

private:
    [[nodiscard]] CellFeatures& features(std::size_t cell, int group) const {
        return activations_.features[cell * groups_ + group];
    }

    /// The two that come to a cell from so far.
    [[nodiscard]] std::array<int, 2> messages(std::size_t cell, int direction, int distance,
                                              int channel) const {
        const int offset = distance * Grid::steps[direction];
        return {activations_.messages[cells_[cell].place - offset][channel],
                activations_.messages[cells_[cell].place + offset][channel]};
    }

    void keep_rows(int group) {
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            const auto& [lines, mover, waiter, edge] = cells_[cell].rows;
            features(cell, group) = {};
            for (const int row : {mover, waiter, edge, lines[0], lines[1], lines[2], lines[3]}) {
                for (int channel = 0; channel < group_channels; ++channel) {
                    features(cell, group)[channel] += layers_.groups[group].rows[row].kept[channel];
                }
            }
        }
    }

    void exchange(int group, int direction) {
        const Group& weights = layers_.groups[group];
        for (const auto& [rows, place] : cells_) {
            for (int channel = 0; channel < group_channels; ++channel) {
                const auto sent = [&](int row) { return weights.rows[row].sent[channel]; };
                activations_.messages[place][channel] = clamped(
                    wrapped(sent(rows.mover) + sent(rows.waiter) + sent(rows.lines[direction])),
                    max_message);
            }
        }
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            for (int distance = 1; distance <= message_radius; ++distance) {
                for (int channel = 0; channel < group_channels; ++channel) {
                    const int weight = weights.message_kernel[direction / 2][distance - 1][channel];
                    for (const int message : messages(cell, direction, distance, channel)) {
                        features(cell, group)[channel] += rounded(message * weight, kernel_places);
                    }
                }
            }
        }
    }

    void clamp_features() {
        for (CellFeatures& group :
             std::span{activations_.features}.first(cells_.size() * groups_)) {
            std::ranges::transform(group, group.begin(), [](std::int16_t feature) {
                return clamped(feature, max_feature);
            });
        }
    }

    void run_block(const Block& block) {
        send(block);
        const CellSums context = context_of(block);
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            receive(block, cell, gathered(block, own_part(block, context, cell), cell));
        }
    }

    void send(const Block& block) {
        std::vector<CellBytes> inputs(groups_);
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            for (int group = 0; group < groups_; ++group) {
                std::ranges::transform(features(cell, group), inputs[group].begin(), [](int value) {
                    return byte_of(value + (feature_byte_offset << (feature_places - byte_places)),
                                   feature_places);
                });
            }
            std::ranges::transform(
                pass(block.send, inputs), activations_.messages[cells_[cell].place].begin(),
                [](std::int16_t message) { return clamped(message, max_message_byte); });
        }
    }

    [[nodiscard]] CellFeatures maxima(int group) const {
        CellFeatures most{};
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
            std::ranges::transform(most, features(cell, group), most.begin(), std::ranges::max);
        }
        return most;
    }

    [[nodiscard]] CellSums context_of(const Block& block) const {
        CellSums sums{block.context_biases};
        for (int group = 0; group < groups_; ++group) {
            sums.add(block.groups[group].context, maxima(group));
        }
        return sums;
    }

    /// What all the lines of a cell add up, with `gate_places`.
    [[nodiscard]] CellFeatures own_part(const Block& block, const CellSums& context,
                                        std::size_t cell) const {
        CellFeatures own;
        for (int channel = 0; channel < group_channels; ++channel) {
            int sum = context.output(channel);
            for (int group = 0; group < groups_; ++group) {
                sum += rounded(
                    features(cell, group)[channel] * block.groups[group].own_weights[channel],
                    kernel_places);
            }
            own[channel] = wrapped(sum << (gate_places - feature_places));
        }
        return own;
    }

    [[nodiscard]] CellBytes gathered(const Block& block, const CellFeatures& own,
                                     std::size_t cell) const {
        CellBytes hidden;
        for (int channel = 0; channel < group_channels; ++channel) {
            int total = 0;
            for (int direction = 0; direction < direction_count; ++direction) {
                int received = 0;
                for (int distance = 1; distance <= message_radius; ++distance) {
                    const auto [before, after] = messages(cell, direction, distance, channel);
                    received +=
                        (before + after) *
                        block.message_kernel.by_distance[direction / 2][distance - 1][channel];
                }
                const int gate = block.gates[cells_[cell].rows.lines[direction]][channel];
                total += std::clamp(wrapped(received) + wrapped(own[channel] + gate), 0,
                                    max_gated_message);
            }
            hidden[channel] = byte_of(total, gate_places);
        }
        return hidden;
    }

    void receive(const Block& block, std::size_t cell, const CellBytes& hidden) {
        for (int group = 0; group < groups_; ++group) {
            const CellFeatures change = pass(block.receive[group], {&hidden, 1});
            for (int channel = 0; channel < group_channels; ++channel) {
                features(cell, group)[channel] =
                    wrapped(features(cell, group)[channel] + change[channel]);
            }
        }
    }

    [[nodiscard]] Values<pooled_width> pool(int group) const {
        const CellFeatures most = maxima(group);
        Values<pooled_width> pooled;
        for (int channel = 0; channel < group_channels; ++channel) {
            int total = 0;
            for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
                total += features(cell, group)[channel];
            }
            pooled[channel] = std::min(total, max_feature_sum) >> sum_shift;
            pooled[group_channels + channel] = most[channel] << maximum_shift;
        }
        return pooled;
    }

    void run_head(const Values<extra_inputs>& extras) {
        Sums<first_width> sums = added(layers_.first.biases, layers_.first.weights, extras);
        for (int group = 0; group < groups_; ++group) {
            sums = added(sums, layers_.groups[group].first_of_board, pool(group));
        }
        const Values<first_width> first = narrowed(sums, 0);
        activations_.outcomes = added(layers_.outcomes.biases, layers_.outcomes.weights,
                                      pass(layers_.second, first, 0));
        std::fill_n(activations_.logits.begin(), cells_.size(), 0);
        for (int group = 0; group < groups_; ++group) {
            const CellFeatures weights = pass(layers_.groups[group].policy, first, -max_head_value);
            for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
                activations_.logits[cell] += std::inner_product(weights.begin(), weights.end(),
                                                                features(cell, group).begin(), 0);
            }
        }
    }

    const Layers& layers_;
    std::span<const LiveCell> cells_;
    Activations& activations_;
    int groups_;
};

void run(const Layers& layers, std::span<const LiveCell> cells, const Values<extra_inputs>& extras,
         Activations& activations) {
    Pass{layers, cells, activations}.run(extras);
}

}  // namespace

Kernels plain_kernels() {
    return {"plain", list_live, run};
}

}  // namespace zeno::network
