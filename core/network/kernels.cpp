#include "core/network/kernels.hpp"

#include <algorithm>
#include <cstring>

// Highway compiles this file once for each instruction set. plain_kernels.cpp says the same more
// simply, and stands in where there are no vectors.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/network/kernels.cpp"
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace zeno::network::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> narrow;
constexpr hn::ScalableTag<std::uint16_t> narrow_unsigned;
constexpr hn::ScalableTag<std::int32_t> wide;
constexpr int lanes = static_cast<int>(hn::MaxLanes(narrow));
constexpr int wide_lanes = lanes / 2;
constexpr int cell_vectors = channels / lanes;
using Narrow = hn::Vec<decltype(narrow)>;
using Wide = hn::Vec<decltype(wide)>;

HWY_INLINE Narrow clamped(Narrow values, std::int16_t most) {
    return hn::Min(hn::Max(values, hn::Zero(narrow)), hn::Set(narrow, most));
}

HWY_INLINE void add_to(std::int16_t* values, Narrow change) {
    hn::Store(hn::Add(hn::Load(narrow, values), change), narrow, values);
}

/// The products of neighbouring lanes, added in pairs.
HWY_INLINE Wide pair_products(Narrow a, Narrow b) {
    Wide odd = hn::Zero(wide);
    const Wide even = hn::ReorderWidenMulAccumulate(wide, a, b, hn::Zero(wide), odd);
    return hn::RearrangeToOddPlusEven(even, odd);
}

HWY_INLINE Narrow kept(const Layers& layers, const Rows& rows, int channel) {
    const auto row = [&](int index)
                         HWY_ATTR { return hn::Load(narrow, &layers.rows[index].kept[channel]); };
    return hn::Add(hn::Add(hn::Add(row(rows.mover), row(rows.waiter)), row(rows.edge)),
                   hn::Add(hn::Add(row(rows.lines[0]), row(rows.lines[1])),
                           hn::Add(row(rows.lines[2]), row(rows.lines[3]))));
}

HWY_INLINE void send(const Layers& layers, const Change& change, int channel, CellFeatures* cell) {
    const auto sent = [&](std::size_t row)
                          HWY_ATTR { return hn::Load(narrow, &layers.rows[row].sent[channel]); };
    const Narrow mixes_before = hn::Add(sent(change.before.mover), sent(change.before.waiter));
    const Narrow mixes_after = hn::Add(sent(change.after.mover), sent(change.after.waiter));
    HWY_UNROLL(2)
    for (int slant = 0; slant < 2; ++slant) {
        Narrow message_kernel[message_radius];
        for (int i = 0; i < message_radius; ++i) {
            message_kernel[i] = hn::Load(narrow, &layers.message_kernel[slant][i][channel]);
        }
        HWY_UNROLL(2)
        for (int direction = 2 * slant; direction < 2 * slant + 2; ++direction) {
            const Narrow before =
                clamped(hn::Add(mixes_before, sent(change.before.lines[direction])), max_message);
            const Narrow after =
                clamped(hn::Add(mixes_after, sent(change.after.lines[direction])), max_message);
            for (int i = 0; i < message_radius; ++i) {
                // Each is rounded by itself, so that taking a message back is exact.
                const Narrow heard = hn::Sub(hn::MulFixedPoint15(after, message_kernel[i]),
                                             hn::MulFixedPoint15(before, message_kernel[i]));
                const std::ptrdiff_t offset = std::ptrdiff_t{i + 1} * Grid::steps[direction];
                add_to(&cell[offset][channel], heard);
                add_to(&cell[-offset][channel], heard);
            }
        }
    }
}

void apply(const Layers& layers, std::span<const Change> changes, CellFeatures* features) {
    // A copy, which the compiler knows that the stores below leave alone.
    for (const Change change : changes) {
        CellFeatures* cell = features + change.place;
        for (int channel = 0; channel < channels; channel += lanes) {
            add_to(&(*cell)[channel], hn::Sub(kept(layers, change.after, channel),
                                              kept(layers, change.before, channel)));
        }
        HWY_UNROLL(2)
        for (int channel = 0; channel < sent_channels; channel += lanes) {
            send(layers, change, channel, cell);
        }
    }
}

HWY_INLINE void pool(Grid grid, const CellFeatures* features, Values<head_inputs>& inputs) {
    hn::Vec<decltype(narrow_unsigned)> totals[cell_vectors];
    Narrow maxima[cell_vectors];
    for (int i = 0; i < cell_vectors; ++i) {
        totals[i] = hn::Zero(narrow_unsigned);
        maxima[i] = hn::Zero(narrow);
    }
    for (int y = 0; y < grid.size.height; ++y) {
        for (const CellFeatures& cell :
             std::span(features + Grid::place({0, y}), grid.size.width)) {
            for (int i = 0; i < cell_vectors; ++i) {
                const Narrow active = clamped(hn::Load(narrow, &cell[i * lanes]), max_feature);
                totals[i] = hn::SaturatedAdd(totals[i], hn::BitCast(narrow_unsigned, active));
                maxima[i] = hn::Max(maxima[i], active);
            }
        }
    }
    for (int i = 0; i < cell_vectors; ++i) {
        hn::StoreU(hn::BitCast(narrow, hn::ShiftRight<sum_shift>(totals[i])), narrow,
                   &inputs[i * lanes]);
        hn::StoreU(hn::ShiftLeft<maximum_shift>(maxima[i]), narrow, &inputs[channels + i * lanes]);
    }
}

template <int Inputs, int Outputs>
HWY_INLINE void sum_up(const Dense<Inputs, Outputs>& layer, const Values<Inputs>& inputs,
                       std::int32_t* sums) {
    constexpr int vectors = Outputs / wide_lanes;
    Wide totals[vectors];
    for (int i = 0; i < vectors; ++i) {
        totals[i] = hn::Load(wide, &layer.biases[i * wide_lanes]);
    }
    for (int pair = 0; pair < Inputs / 2; ++pair) {
        std::int32_t both = 0;
        std::memcpy(&both, &inputs[2 * pair], sizeof both);
        const Narrow spread = hn::BitCast(narrow, hn::Set(wide, both));
        for (int i = 0; i < vectors; ++i) {
            const Narrow weights = hn::Load(narrow, &layer.weights[pair][i * lanes]);
            totals[i] = hn::Add(totals[i], pair_products(spread, weights));
        }
    }
    for (int i = 0; i < vectors; ++i) {
        hn::Store(totals[i], wide, sums + i * wide_lanes);
    }
}

template <int Inputs, int Outputs>
HWY_INLINE void pass(const Dense<Inputs, Outputs>& layer, const Values<Inputs>& inputs, int least,
                     Values<Outputs>& outputs) {
    const hn::Rebind<std::int16_t, decltype(wide)> half;
    HWY_ALIGN std::array<std::int32_t, Outputs> sums;
    sum_up(layer, inputs, sums.data());
    for (int output = 0; output < Outputs; output += wide_lanes) {
        const Wide rounded = hn::ShiftRight<weight_places>(
            hn::Add(hn::Load(wide, &sums[output]), hn::Set(wide, 1 << (weight_places - 1))));
        const Wide value = hn::Clamp(rounded, hn::Set(wide, least), hn::Set(wide, max_head_value));
        hn::Store(hn::DemoteTo(half, value), half, &outputs[output]);
    }
}

void run_head(const Layers& layers, Grid grid, const CellFeatures* features,
              const Values<extra_inputs>& extras, HeadOutput& head) {
    Values<head_inputs> inputs;
    pool(grid, features, inputs);
    std::ranges::copy(extras, &inputs[2 * channels]);
    Values<first_width> first;
    pass(layers.first, inputs, 0, first);
    Values<second_width> second;
    pass(layers.second, first, 0, second);
    sum_up(layers.outcomes, second, head.outcomes.data());
    pass(layers.policy, first, -max_head_value, head.policy_weights);
}

void rate_moves(std::span<const CellFeatures> cells, const HeadOutput& head, std::int32_t* logits) {
    Narrow weights[cell_vectors];
    for (int i = 0; i < cell_vectors; ++i) {
        weights[i] = hn::Load(narrow, &head.policy_weights[i * lanes]);
    }
    for (const CellFeatures& cell : cells) {
        Wide total = hn::Zero(wide);
        for (int i = 0; i < cell_vectors; ++i) {
            const Narrow active = clamped(hn::Load(narrow, &cell[i * lanes]), max_feature);
            total = hn::Add(total, pair_products(active, weights[i]));
        }
        *logits++ = hn::GetLane(hn::SumOfLanes(wide, total));
    }
}

}  // namespace zeno::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace zeno::network {

// HWY_CHOOSE gives null for a set that is not compiled for this platform.
#define ZENO_KERNELS(SET)                                              \
    std::pair<std::int64_t, Kernels> {                                 \
        HWY_##SET, {                                                   \
#SET, HWY_CHOOSE_##SET(apply), HWY_CHOOSE_##SET(run_head), \
                HWY_CHOOSE_##SET(rate_moves)                           \
        }                                                              \
    }

std::vector<Kernels> supported_kernels() {
    // The whole program is compiled for the static target, so that needs no asking. On ARM64 it is
    // NEON, which Highway would deny to a CPU without AES, though no kernel uses that.
    const std::int64_t targets = HWY_SUPPORTED_TARGETS | HWY_STATIC_TARGET;
    std::vector<Kernels> sets;
    for (const auto& [target, kernels] :
         {ZENO_KERNELS(AVX3), ZENO_KERNELS(AVX2), ZENO_KERNELS(SSE4), ZENO_KERNELS(SSSE3),
#ifdef HWY_NEON_WITHOUT_AES
          ZENO_KERNELS(NEON_WITHOUT_AES),
#endif
          ZENO_KERNELS(NEON)}) {
        if (kernels.apply != nullptr && (targets & target) != 0) {
            sets.push_back(kernels);
        }
    }
    sets.push_back(plain_kernels());
    return sets;
}

}  // namespace zeno::network
#endif
