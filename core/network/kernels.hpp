#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/network/grid.hpp"
#include "core/network/live_list.hpp"

namespace zeno::network {

/// The kernels take live cells in batches, and so touch up to this many less one past the last.
constexpr int cells_per_batch = 4;

/// What the layers work in. Only `logits` and `outcomes` mean anything afterwards.
struct Activations {
    Activations(Architecture architecture, Size size)
        : features(static_cast<std::size_t>(architecture.groups) * (size.area() + cells_per_batch)),
          mixes(size.area()),
          messages(Grid::length(size)),
          bytes(architecture.blocks > 0 ? features.size() : 0),
          block_messages(architecture.blocks > 0 ? messages.size() : 0),
          logits(size.area() + cells_per_batch) {}

    /// The logits of a win, a draw and a loss, with `head_places` + `weight_places`.
    Sums<outcome_width> outcomes{};
    std::vector<CellFeatures> features;  ///< By live cell, and then by group.
    std::vector<CellFeatures>
        mixes;  ///< By live cell: the part of its messages that all lines share.
    std::vector<CellFeatures> messages;  ///< By place in the grid. All zeros between runs.
    std::vector<CellBytes> bytes;  ///< The inputs of a `ByteLayer`, by live cell and then by group.
    std::vector<CellBytes> block_messages;  ///< Like `messages`.
    /// Each live cell's policy, with `feature_places` + `head_places`.
    std::vector<std::int32_t> logits;
};

/// All the network's arithmetic, for one instruction set. Every set gives the same bits.
struct Kernels {
    std::string_view name;
    /// Returns the live cells in the board's order, with their rows for the side to move.
    std::span<const LiveCell> (*list_live)(const Board&, int least_grades, LiveList&);
    void (*run)(const Layers&, std::span<const LiveCell>, const Values<extra_inputs>& extras,
                Activations&);
};

/// Without vector instructions.
[[nodiscard]] Kernels plain_kernels();
/// Those that this machine can run: the fastest first, and the plain ones last.
[[nodiscard]] std::vector<Kernels> supported_kernels();

[[nodiscard]] inline const Kernels& fastest_kernels() {
    // Asking the CPU is slow in a virtual machine.
    static const Kernels fastest = supported_kernels().front();
    return fastest;
}

}  // namespace zeno::network
