// The layers that run on every live cell, in floats and with their gradients, for native_trunk.py.
// One sample at a time stays in the cache, which makes it many times as fast as PyTorch on a CPU.

#include <numeric>
#include <span>
#include <vector>

#include "core/network/grid.hpp"
#include "tournaments/training/trainer/network/channels.hpp"

namespace zeno::network::floats {

using Kernel = std::array<std::array<Channels, message_radius>, 2>;
using Square = std::array<Channels, group_channels>;

/// `TrunkWeights` in trunk.py, or their gradients. Arrays are indexed by block, and then by group.
struct TrunkWeights {
    std::array<std::array<Channels, 2>, row_count>*
        rows;  ///< What a cell keeps, and what it sends.
    Kernel* message_kernel;
    Square* send;
    Channels* send_biases;
    Kernel* block_kernel;
    Channels* own_weights;
    std::array<Channels, first_mover_row>* gates;
    Square* context;
    Channels* context_biases;
    Square* receive;
    Channels* receive_biases;
};

/// `_Work` in native_trunk.py. Arrays are indexed by sample, then by group, and then by cell.
struct Work {
    int count, width, height;
    Architecture architecture;
    const CellState* states;
    TrunkWeights weights;
    TrunkWeights gradients;
    int* live_counts;
    std::uint16_t* live_cells;  ///< Like the features, those of the live cells come first.
    Channels* features;
    std::array<Channels, 2>* pooled;  ///< The sums, and the maxima.
    const Channels* policy_weights;
    float* logits;
    const float* logit_gradient;
    Channels* policy_weight_gradient;
    const std::array<Channels, 2>* pooled_gradient;
};

namespace {

constexpr float message_limit = float{max_message} / (1 << feature_places);
constexpr float feature_limit = float{max_feature} / (1 << feature_places);

/// By live cell.
using Layer = std::vector<Channels>;

/// Adds `inputs` times a matrix to `outputs`.
void add_dense(std::span<const Channels> inputs, const Square& matrix, Channels* outputs) {
    add_product(outputs, static_cast<int>(inputs.size()), matrix.data(), group_channels,
                [&](int cell, int input) { return at(inputs[cell], input); });
}

/// Adds to the gradients of the matrix and of the inputs.
void undo_dense(std::span<const Channels> inputs, const Square& matrix, const Channels* gradient,
                Square& of_matrix, Channels* of_inputs) {
    add_product(of_matrix.data(), group_channels, gradient, static_cast<int>(inputs.size()),
                [&](int input, int cell) { return at(inputs[cell], input); });
    Square transposed;
    for (int output = 0; output < group_channels; ++output) {
        for (int input = 0; input < group_channels; ++input) {
            reinterpret_cast<float*>(&transposed[output])[input] = at(matrix[input], output);
        }
    }
    add_dense({gradient, inputs.size()}, transposed, of_inputs);
}

Channels sum_of(const Layer& layer) {
    return std::accumulate(layer.begin(), layer.end(), all(0));
}

Channels maxima_of(const Layer& layer) {
    return std::accumulate(layer.begin(), layer.end(), all(0), greater_of);
}

/// The cells that have a maximum share its gradient.
void undo_maxima(const Layer& layer, const Channels& gradient, Layer& of_layer) {
    const Channels maxima = maxima_of(layer);
    Channels equals = all(0);
    for (const Channels& cell : layer) {
        equals += is_maximum(cell, maxima);
    }
    const Channels share = gradient / greater_of(equals, all(1));
    for (std::size_t cell = 0; cell < layer.size(); ++cell) {
        of_layer[cell] += share * is_maximum(layer[cell], maxima);
    }
}

/// One sample at a time, with what the way back needs of the way forward.
class Pass {
public:
    explicit Pass(const Work& work)
        : work_(work),
          weights_(work.weights),
          gradients_(work.gradients),
          size_{work.width, work.height},
          groups_(work.architecture.groups),
          grid_(Grid::length(size_), all(0)),
          features_(work.architecture.blocks + 1),
          blocks_(work.architecture.blocks) {}

    void forward(std::ptrdiff_t sample) {
        run(sample);
        work_.live_counts[sample] = static_cast<int>(live_.size());
        std::ranges::transform(live_, work_.live_cells + sample * size_.area(), &Live::cell);
        for (int group = 0; group < groups_; ++group) {
            const Layer& features = features_.back()[group];
            std::ranges::copy(features, work_.features + (sample * groups_ + group) * size_.area());
            work_.pooled[sample * groups_ + group] = {sum_of(features), maxima_of(features)};
        }
    }

    /// Running the sample again costs less than fetching all its layers from memory.
    void backward(std::ptrdiff_t sample) {
        run(sample);
        for (int group = 0; group < groups_; ++group) {
            const Layer& features = features_.back()[group];
            const auto& [of_sums, of_maxima] = work_.pooled_gradient[sample * groups_ + group];
            Layer& gradient = of_features_[group];
            gradient.assign(live_.size(), of_sums);
            undo_maxima(features, of_maxima, gradient);
            for_each_cell([&](std::size_t i, const Live& live) {
                const Channels of_policy =
                    work_.policy_weights[sample * groups_ + group] *
                    all(work_.logit_gradient[sample * size_.area() + live.cell]);
                gradient[i] = through_clamp(gradient[i] + of_policy, features[i], feature_limit);
            });
        }
        for (int block = work_.architecture.blocks; block-- > 0;) {
            undo_block(block);
        }
        for (int group = 0; group < groups_; ++group) {
            undo_first_round(group);
        }
    }

private:
    struct Live {
        Rows rows;
        int place;
        std::uint16_t cell;
    };
    struct BlockLayers {
        Layer messages;
        std::array<Layer, direction_count> sums;
        Layer hidden;
    };

    void for_each_cell(const auto& visit) const {
        for (std::size_t i = 0; i < live_.size(); ++i) {
            visit(i, live_[i]);
        }
    }

    void run(std::ptrdiff_t sample) {
        for_each_cell([&](std::size_t /*i*/, const Live& live) { grid_[live.place] = all(0); });
        list_live_cells(work_.states + sample * size_.area());
        for (int group = 0; group < groups_; ++group) {
            run_first_round(group);
        }
        for (int block = 0; block < work_.architecture.blocks; ++block) {
            run_block(block);
        }
        for (Layer& features : std::span{features_.back()}.first(groups_)) {
            for (Channels& cell : features) {
                cell = clamped(cell, feature_limit);
            }
        }
    }

    void list_live_cells(const CellState* states) {
        live_.clear();
        for (Point point{0, 0}; point.y < size_.height; ++point.y) {
            for (point.x = 0; point.x < size_.width; ++point.x) {
                const auto cell = static_cast<std::uint16_t>(size_.index_of(point));
                if (grades_of(is_stone(states[cell]) ? 0 : states[cell]) >=
                    work_.architecture.least_grades) {
                    live_.push_back(
                        {rows_of(states[cell], edge_row(point, size_)), Grid::place(point), cell});
                }
            }
        }
    }

    /// Of the two cells on the grid that lie `k` + 1 away.
    [[nodiscard]] HWY_INLINE Channels pair_at(const Live& live, int direction, int k) const {
        const int offset = (k + 1) * Grid::steps[direction];
        return grid_[live.place - offset] + grid_[live.place + offset];
    }

    [[nodiscard]] HWY_INLINE Channels received(const Live& live, int direction,
                                               const Kernel& kernel) const {
        Channels sum = all(0);
        for (int k = 0; k < message_radius; ++k) {
            sum += pair_at(live, direction, k) * kernel[direction / 2][k];
        }
        return sum;
    }

    /// With the gradient of what was received on the grid, which goes back as the messages came.
    /// Calls `take(i, live, gradient of its message)`.
    void undo_messages(int direction, const Kernel& kernel, Kernel& of_kernel,
                       const auto& message_of, const auto& take) const {
        auto of_weights = of_kernel[direction / 2];
        for_each_cell([&](std::size_t i, const Live& live) {
            const Channels message = message_of(i, live);
            Channels sum = all(0);
            for (int k = 0; k < message_radius; ++k) {
                const Channels pair = pair_at(live, direction, k);
                sum += pair * kernel[direction / 2][k];
                of_weights[k] += pair * message;
            }
            take(i, live, through_clamp(sum, message, message_limit));
        });
        of_kernel[direction / 2] = of_weights;
    }

    [[nodiscard]] static std::array<int, 3 + direction_count> kept_rows(const Rows& rows) {
        return {rows.mover,    rows.waiter,   rows.edge,    rows.lines[0],
                rows.lines[1], rows.lines[2], rows.lines[3]};
    }

    [[nodiscard]] HWY_INLINE Channels first_message(const Rows& rows, int group,
                                                    int direction) const {
        const auto& table = weights_.rows[group];
        return clamped(
            table[rows.mover][1] + table[rows.waiter][1] + table[rows.lines[direction]][1],
            message_limit);
    }

    void run_first_round(int group) {
        Layer& features = features_.front()[group];
        features.resize(live_.size());
        for_each_cell([&](std::size_t i, const Live& live) {
            Channels sum = all(0);
            for (const int row : kept_rows(live.rows)) {
                sum += weights_.rows[group][row][0];
            }
            features[i] = sum;
        });
        for (int direction = 0; direction < direction_count; ++direction) {
            for_each_cell([&](std::size_t /*i*/, const Live& live) {
                grid_[live.place] = first_message(live.rows, group, direction);
            });
            for_each_cell([&](std::size_t i, const Live& live) {
                features[i] += received(live, direction, weights_.message_kernel[group]);
            });
        }
        for (Channels& cell : features) {
            cell = clamped(cell, feature_limit);
        }
    }

    void undo_first_round(int group) {
        auto& of_rows = gradients_.rows[group];
        for_each_cell([&](std::size_t i, const Live& live) {
            const Channels gradient =
                through_clamp(of_features_[group][i], features_.front()[group][i], feature_limit);
            grid_[live.place] = gradient;
            for (const int row : kept_rows(live.rows)) {
                of_rows[row][0] += gradient;
            }
        });
        for (int direction = 0; direction < direction_count; ++direction) {
            undo_messages(
                direction, weights_.message_kernel[group], gradients_.message_kernel[group],
                [&](std::size_t /*i*/, const Live& live) {
                    return first_message(live.rows, group, direction);
                },
                [&](std::size_t /*i*/, const Live& live, const Channels& gradient) {
                    for (const int row :
                         {live.rows.mover, live.rows.waiter, live.rows.lines[direction]}) {
                        of_rows[row][1] += gradient;
                    }
                });
        }
    }

    void run_block(int block) {
        Layer& messages = blocks_[block].messages;
        Layer& hidden = blocks_[block].hidden;
        const auto& features = features_[block];
        const int first = block * groups_;
        Channels context = weights_.context_biases[block];
        messages.assign(live_.size(), weights_.send_biases[block]);
        for (int group = 0; group < groups_; ++group) {
            add_dense(features[group], weights_.send[first + group], messages.data());
            add_dense(std::array{maxima_of(features[group])}, weights_.context[first + group],
                      &context);
        }
        for_each_cell([&](std::size_t i, const Live& live) {
            grid_[live.place] = messages[i] = clamped(messages[i], message_limit);
        });
        hidden.resize(live_.size());
        std::ranges::for_each(blocks_[block].sums,
                              [&](Layer& layer) { layer.resize(live_.size()); });
        gather(block, context);
        for (int group = 0; group < groups_; ++group) {
            Layer& next = features_[block + 1][group];
            next.resize(live_.size());
            std::ranges::transform(features[group], next.begin(), [&](const Channels& cell) {
                return cell + weights_.receive_biases[first + group];
            });
            add_dense(hidden, weights_.receive[first + group], next.data());
        }
    }

    void gather(int block, const Channels& context) {
        BlockLayers& layers = blocks_[block];
        for_each_cell([&](std::size_t i, const Live& live) {
            Channels own = context;
            for (int group = 0; group < groups_; ++group) {
                own += features_[block][group][i] * weights_.own_weights[block * groups_ + group];
            }
            Channels total = all(0);
            for (int direction = 0; direction < direction_count; ++direction) {
                const Channels sum = own + weights_.gates[block][live.rows.lines[direction]] +
                                     received(live, direction, weights_.block_kernel[block]);
                layers.sums[direction][i] = sum;
                total += clamped(sum, message_limit);
            }
            layers.hidden[i] = total;
        });
    }

    void undo_block(int block) {
        const int first = block * groups_;
        of_hidden_.assign(live_.size(), all(0));
        for (int group = 0; group < groups_; ++group) {
            gradients_.receive_biases[first + group] += sum_of(of_features_[group]);
            undo_dense(blocks_[block].hidden, weights_.receive[first + group],
                       of_features_[group].data(), gradients_.receive[first + group],
                       of_hidden_.data());
        }
        undo_gather(block);
        const Channels of_context = sum_of(of_own_);
        gradients_.context_biases[block] += of_context;
        gradients_.send_biases[block] += sum_of(of_messages_);
        for (int group = 0; group < groups_; ++group) {
            const Layer& features = features_[block][group];
            Layer& gradient = of_features_[group];
            Channels of_own_weights = all(0);
            for (std::size_t i = 0; i < live_.size(); ++i) {
                of_own_weights += of_own_[i] * features[i];
                gradient[i] += of_own_[i] * weights_.own_weights[first + group];
            }
            gradients_.own_weights[first + group] += of_own_weights;
            undo_dense(features, weights_.send[first + group], of_messages_.data(),
                       gradients_.send[first + group], gradient.data());
            Channels of_maxima = all(0);
            undo_dense(std::array{maxima_of(features)}, weights_.context[first + group],
                       &of_context, gradients_.context[first + group], &of_maxima);
            undo_maxima(features, of_maxima, gradient);
        }
    }

    void undo_gather(int block) {
        const BlockLayers& layers = blocks_[block];
        of_own_.assign(live_.size(), all(0));
        of_messages_.assign(live_.size(), all(0));
        for (int direction = 0; direction < direction_count; ++direction) {
            for_each_cell([&](std::size_t i, const Live& live) {
                const Channels gradient =
                    through_clamp(of_hidden_[i], layers.sums[direction][i], message_limit);
                grid_[live.place] = gradient;
                of_own_[i] += gradient;
                gradients_.gates[block][live.rows.lines[direction]] += gradient;
            });
            undo_messages(
                direction, weights_.block_kernel[block], gradients_.block_kernel[block],
                [&](std::size_t i, const Live& /*live*/) { return layers.messages[i]; },
                [&](std::size_t i, const Live& /*live*/, const Channels& gradient) {
                    of_messages_[i] += gradient;
                });
        }
    }

    const Work& work_;
    TrunkWeights weights_;
    TrunkWeights gradients_;
    Size size_;
    int groups_;
    std::vector<Live> live_;
    Layer grid_;  ///< By place, and zeros but for the live cells.
    /// Before each block, and after the last.
    std::vector<std::array<Layer, max_groups>> features_;
    std::vector<BlockLayers> blocks_;
    // Gradients.
    std::array<Layer, max_groups> of_features_;
    Layer of_hidden_;
    Layer of_own_;
    Layer of_messages_;
};

/// Calls `visit(place of the policy's weights, features, place of the logit)`.
void for_each_live_cell(const Work& work, const auto& visit) {
    const std::ptrdiff_t area = std::ptrdiff_t{work.width} * work.height;
    const int groups = work.architecture.groups;
    for (std::ptrdiff_t weights = 0; weights < std::ptrdiff_t{work.count} * groups; ++weights) {
        const std::ptrdiff_t sample = weights / groups;
        for (int i = 0; i < work.live_counts[sample]; ++i) {
            visit(weights, work.features[weights * area + i],
                  sample * area + work.live_cells[sample * area + i]);
        }
    }
}

}  // namespace

// The logits and the gradients must start as zeros.
extern "C" {

void pool_forward(const Work& work) {
    Pass pass{work};
    for (int sample = 0; sample < work.count; ++sample) {
        pass.forward(sample);
    }
}

/// Takes the gradient of the logits too, since both pass through the same features.
void pool_backward(const Work& work) {
    Pass pass{work};
    for (int sample = 0; sample < work.count; ++sample) {
        pass.backward(sample);
    }
}

void policy_forward(const Work& work) {
    for_each_live_cell(work,
                       [&](std::ptrdiff_t weights, const Channels& features, std::ptrdiff_t logit) {
                           work.logits[logit] += dot(features, work.policy_weights[weights]);
                       });
}

void policy_backward(const Work& work) {
    for_each_live_cell(
        work, [&](std::ptrdiff_t weights, const Channels& features, std::ptrdiff_t logit) {
            work.policy_weight_gradient[weights] += features * all(work.logit_gradient[logit]);
        });
}

}  // extern "C"

}  // namespace zeno::network::floats
