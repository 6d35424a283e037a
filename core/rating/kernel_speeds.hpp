#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/position/position.hpp"
#include "core/rating/weights.hpp"

namespace zeno {

struct KernelSpeed {
    std::string_view name;  ///< Of the instruction set, or "plain".
    std::uint64_t evaluations = 0;
    std::chrono::nanoseconds elapsed{};
};

/// Times the network with each instruction set of this machine: the one in use first, the plain one
/// last. An evaluation is the rating and the whole policy after one move. Each position gets so
/// many, after its best moves in turn. Weights without a network give nothing.
[[nodiscard]] std::vector<KernelSpeed> measure_kernels(
    const std::shared_ptr<const Weights>& weights, std::span<const Position> positions,
    std::uint64_t evaluations);

}  // namespace zeno
