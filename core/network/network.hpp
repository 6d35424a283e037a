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
    struct Location {
        std::uint16_t edge = 0;
        std::uint16_t place = 0;
    };

    /// Returns their count.
    std::size_t list_live_cells(const Board& board, int least_grades);

    Activations activations_;
    LayersBySide layers_;
    Kernels kernels_;
    std::vector<Location> locations_;
    std::vector<LiveCell> live_;
    std::vector<std::uint16_t> cells_of_live_;
};

}  // namespace zeno::network
