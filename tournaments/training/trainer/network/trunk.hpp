#pragma once

#include <cstddef>

#include "core/network/grid.hpp"

/// The layers that run on every cell, in floats and with their gradients, for trunks.py. PyTorch
/// takes many times as long over so many small sums.
namespace zeno::network {

struct CellRows : Rows {
    HalfLines half_lines{};
};

/// `_Work` in trunks.py, for one group of channels. Arrays are indexed by sample, then by cell or
/// region, then by channel.
struct Work {
    int count, width, height;
    int has_exact_lines;
    int regions;  ///< 1 for the whole board.
    const CellState* states;
    CellRows* rows;
    const float* table;
    const float* message_kernel;
    const float* convolution;  ///< Null if there is none.
    float* convolution_inputs;
    float* features;
    float* pooled;  ///< The sums, then the maxima.
    const float* policy_weights;
    float* logits;
    const float* logit_gradient;
    float* policy_weight_gradient;
    const float* pooled_gradient;
    float* table_gradient;
    float* kernel_gradient;
    float* convolution_gradient;
};

constexpr float message_limit = float{max_message} / (1 << feature_places);
constexpr float feature_limit = float{max_feature} / (1 << feature_places);

// Places in the table and in the message kernel.
constexpr std::ptrdiff_t kept_at(std::ptrdiff_t row) {
    return row * 2 * group_channels;
}
constexpr std::ptrdiff_t sent_at(std::ptrdiff_t row) {
    return kept_at(row) + group_channels;
}
constexpr std::ptrdiff_t kernel_at(std::ptrdiff_t direction, int distance) {
    return (direction / 2 * message_radius + distance - 1) * group_channels;
}

extern "C" {
void pick_rows(const Work& work);
void pool_forward(const Work& work);
void policy_forward(const Work& work);
void policy_backward(const Work& work);
/// Takes the gradient of the logits too, since both pass through the same features.
void pool_backward(const Work& work);
}

}  // namespace zeno::network
