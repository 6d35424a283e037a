#pragma once

#include <array>
#include <vector>

#include "core/network/evaluator.hpp"
#include "core/network/kernels.hpp"

namespace zeno::network {

/// By the side to move.
using LayersBySide = std::array<const Layers*, 2>;

/// Runs a network on boards of one size. It keeps nothing from one position to the next.
class Network final : public Evaluator {
public:
    /// The layers must outlive it.
    Network(LayersBySide layers, Size size, const Kernels& kernels = fastest_kernels());

    [[nodiscard]] Verdict evaluate(Board& board, const Summary& summary,
                                   std::span<std::uint8_t> policies) override;

private:
    Activations activations_;
    LayersBySide layers_;
    Kernels kernels_;
    LiveList live_;
    std::vector<std::uint16_t> cells_by_place_;
};

}  // namespace zeno::network
