#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/network/layers.hpp"

namespace zeno::network {

/// A cell that picks other rows than before.
struct Change {
    int place = 0;  ///< In the grid.
    Rows before;
    Rows after;
};

/// What the head makes of a position.
struct HeadOutput {
    /// The logits of a win, a draw and a loss, with `head_places` + `weight_places`.
    alignas(64) std::array<std::int32_t, outcome_width> outcomes{};
    Values<channels> policy_weights{};
};

/// All the network's arithmetic, for one instruction set. Every set gives the same bits.
struct Kernels {
    std::string_view name;
    /// Brings the features of a grid up to date.
    void (*apply)(const Layers&, std::span<const Change>, CellFeatures* features);
    void (*run_head)(const Layers&, Grid, const CellFeatures* features,
                     const Values<extra_inputs>& extras, HeadOutput&);
    /// The policy logit of each cell, with `feature_places` + `head_places`.
    void (*rate_moves)(std::span<const CellFeatures>, const HeadOutput&, std::int32_t* logits);
};

/// Without vector instructions.
[[nodiscard]] Kernels plain_kernels();
/// Those that this machine can run: the fastest first, and the plain ones last.
[[nodiscard]] std::vector<Kernels> supported_kernels();

}  // namespace zeno::network
