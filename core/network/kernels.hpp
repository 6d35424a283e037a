#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/network/grid.hpp"

namespace zeno::network {

/// A cell that picks other rows than before.
struct Change {
    int place = 0;  ///< In the grid.
    Rows before;
    Rows after;
    // Row 0 without exact lines.
    HalfLines half_lines_before{};
    HalfLines half_lines_after{};
};

/// What the head makes of a position.
struct HeadOutput {
    /// The logits of a win, a draw, a loss and a forced win, with `head_places` + `weight_places`.
    Sums<outcome_width> outcomes{};
    std::array<CellFeatures, max_groups> policy_weights{};
};

/// All the network's arithmetic, for one instruction set. Every set gives the same bits.
struct Kernels {
    std::string_view name;
    /// Brings a group's grid of features up to date.
    void (*apply)(const Group&, bool has_exact_lines, std::span<const Change>,
                  CellFeatures* features);
    /// Clamps them, and adds to each cell a share of its eight neighbours.
    void (*convolve)(const Group&, Grid, const CellFeatures* features, CellFeatures* outputs);
    /// Takes one grid after another, for each group.
    void (*run_head)(const Layers&, Grid, const CellFeatures* features,
                     const Values<extra_inputs>& extras, HeadOutput&);
    /// Adds a group's part of each cell's policy logit, with `feature_places` + `head_places`.
    void (*rate_moves)(std::span<const CellFeatures>, const CellFeatures& weights,
                       std::int32_t* logits);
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
