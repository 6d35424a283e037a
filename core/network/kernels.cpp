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
constexpr int cell_vectors = group_channels / lanes;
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

/// A message, which is never negative, times a fraction in 15 bits.
HWY_INLINE Narrow weighted(Narrow message, Narrow weight) {
#ifdef __wasm_relaxed_simd__
    // WebAssembly's strict product takes five instructions on x86, to saturate -1 times -1.
    return Narrow{wasm_i16x8_relaxed_q15mulr(message.raw, weight.raw)};
#else
    return hn::MulFixedPoint15(message, weight);
#endif
}

template <bool HasExactLines>
HWY_INLINE Narrow kept(const InputRow* table, const Rows& rows, const HalfLines& half_lines,
                       int channel) {
    const auto row = [&](std::size_t index)
                         HWY_ATTR { return hn::Load(narrow, &table[index].kept[channel]); };
    Narrow sum = hn::Add(hn::Add(hn::Add(row(rows.mover), row(rows.waiter)), row(rows.edge)),
                         hn::Add(hn::Add(row(rows.lines[0]), row(rows.lines[1])),
                                 hn::Add(row(rows.lines[2]), row(rows.lines[3]))));
    if constexpr (HasExactLines) {
        for (const auto& [before, after] : half_lines) {
            sum = hn::Add(sum, hn::Add(row(before), row(after)));
        }
    }
    return sum;
}

template <bool HasExactLines>
HWY_INLINE void send(const Group& group, const InputRow* table, const Change& change, int channel,
                     CellFeatures* cell) {
    const auto sent = [&](std::size_t row)
                          HWY_ATTR { return hn::Load(narrow, &table[row].sent[channel]); };
    const auto message = [&](Narrow mixes, const Rows& rows, const HalfLines& half_lines,
                             int direction) HWY_ATTR {
        Narrow sum = hn::Add(mixes, sent(rows.lines[direction]));
        if constexpr (HasExactLines) {
            sum = hn::Add(sum,
                          hn::Add(sent(half_lines[direction][0]), sent(half_lines[direction][1])));
        }
        return clamped(sum, max_message);
    };
    const Narrow mixes_before = hn::Add(sent(change.before.mover), sent(change.before.waiter));
    const Narrow mixes_after = hn::Add(sent(change.after.mover), sent(change.after.waiter));
    HWY_UNROLL(2)
    for (int slant = 0; slant < 2; ++slant) {
        Narrow message_kernel[message_radius];
        for (int i = 0; i < message_radius; ++i) {
            message_kernel[i] = hn::Load(narrow, &group.message_kernel[slant][i][channel]);
        }
        HWY_UNROLL(2)
        for (int direction = 2 * slant; direction < 2 * slant + 2; ++direction) {
            const Narrow before =
                message(mixes_before, change.before, change.half_lines_before, direction);
            const Narrow after =
                message(mixes_after, change.after, change.half_lines_after, direction);
            for (int i = 0; i < message_radius; ++i) {
                // Each is rounded by itself, so that taking a message back is exact.
                const Narrow received = hn::Sub(weighted(after, message_kernel[i]),
                                                weighted(before, message_kernel[i]));
                const std::ptrdiff_t offset = std::ptrdiff_t{i + 1} * Grid::steps[direction];
                add_to(&cell[offset][channel], received);
                add_to(&cell[-offset][channel], received);
            }
        }
    }
}

template <bool HasExactLines>
void apply_changes(const Group& group, std::span<const Change> changes, CellFeatures* features) {
    // Copies, which the compiler knows that the stores below leave alone.
    const InputRow* table = group.rows.data();
    for (const Change change : changes) {
        CellFeatures* cell = features + change.place;
        for (int channel = 0; channel < group_channels; channel += lanes) {
            add_to(
                &(*cell)[channel],
                hn::Sub(
                    kept<HasExactLines>(table, change.after, change.half_lines_after, channel),
                    kept<HasExactLines>(table, change.before, change.half_lines_before, channel)));
        }
        HWY_UNROLL(2)
        for (int channel = 0; channel < group_channels; channel += lanes) {
            send<HasExactLines>(group, table, change, channel, cell);
        }
    }
}

void apply(const Group& group, bool has_exact_lines, std::span<const Change> changes,
           CellFeatures* features) {
    (has_exact_lines ? apply_changes<true> : apply_changes<false>)(group, changes, features);
}

HWY_INLINE void convolve_row(const Group& group, Grid grid, int y, int channel,
                             const CellFeatures* row, CellFeatures* outputs) {
    const Narrow straight_weight = hn::Load(narrow, &group.convolution[0][channel]);
    const Narrow diagonal_weight = hn::Load(narrow, &group.convolution[1][channel]);
    // The margin holds stray messages, which a limit of 0 removes.
    const std::int16_t most_above = y > 0 ? max_feature : 0;
    const std::int16_t most_below = y + 1 < grid.size.height ? max_feature : 0;
    const auto at = [&](int place, std::int16_t most)
                        HWY_ATTR { return clamped(hn::Load(narrow, &row[place][channel]), most); };
    const auto above_and_below = [&](int x) HWY_ATTR {
        return hn::Add(at(x - Grid::stride, most_above), at(x + Grid::stride, most_below));
    };
    Narrow left = hn::Zero(narrow);
    Narrow left_pair = left;
    Narrow centre = at(0, max_feature);
    Narrow centre_pair = above_and_below(0);
    const auto write = [&](int x, Narrow right, Narrow right_pair) HWY_ATTR {
        const Narrow straight = hn::Add(centre_pair, hn::Add(left, right));
        const Narrow diagonal = hn::Add(left_pair, right_pair);
        hn::Store(hn::Add(centre, hn::Add(hn::MulFixedPoint15(straight, straight_weight),
                                          hn::MulFixedPoint15(diagonal, diagonal_weight))),
                  narrow, &outputs[x][channel]);
        left = centre;
        left_pair = centre_pair;
        centre = right;
        centre_pair = right_pair;
    };
    for (int x = 1; x < grid.size.width; ++x) {
        write(x - 1, at(x, max_feature), above_and_below(x));
    }
    write(grid.size.width - 1, hn::Zero(narrow), hn::Zero(narrow));
}

void convolve(const Group& group, Grid grid, const CellFeatures* features, CellFeatures* outputs) {
    for (int y = 0; y < grid.size.height; ++y) {
        const int first = Grid::place({0, y});
        for (int channel = 0; channel < group_channels; channel += lanes) {
            convolve_row(group, grid, y, channel, features + first, outputs + first);
        }
    }
}

HWY_INLINE void pool(Region region, const CellFeatures* features, Values<pooled_width>& pooled) {
    hn::Vec<decltype(narrow_unsigned)> totals[cell_vectors];
    Narrow maxima[cell_vectors];
    for (int i = 0; i < cell_vectors; ++i) {
        totals[i] = hn::Zero(narrow_unsigned);
        maxima[i] = hn::Zero(narrow);
    }
    for (int y = 0; y < region.size.height; ++y) {
        const CellFeatures* row = features + Grid::place({region.corner.x, region.corner.y + y});
        for (const CellFeatures& cell : std::span(row, region.size.width)) {
            for (int i = 0; i < cell_vectors; ++i) {
                const Narrow active = clamped(hn::Load(narrow, &cell[i * lanes]), max_feature);
                totals[i] = hn::SaturatedAdd(totals[i], hn::BitCast(narrow_unsigned, active));
                maxima[i] = hn::Max(maxima[i], active);
            }
        }
    }
    for (int i = 0; i < cell_vectors; ++i) {
        hn::Store(hn::BitCast(narrow, hn::ShiftRight<sum_shift>(totals[i])), narrow,
                  &pooled[i * lanes]);
        hn::Store(hn::ShiftLeft<maximum_shift>(maxima[i]), narrow,
                  &pooled[group_channels + i * lanes]);
    }
}

/// `start` may be `sums` itself.
template <int Inputs, int Outputs>
HWY_INLINE void sum_up(const Sums<Outputs>& start, const Matrix<Inputs, Outputs>& matrix,
                       const Values<Inputs>& inputs, Sums<Outputs>& sums) {
    constexpr int vectors = Outputs / wide_lanes;
    Wide totals[vectors];
    for (int i = 0; i < vectors; ++i) {
        totals[i] = hn::Load(wide, &start[i * wide_lanes]);
    }
    for (int pair = 0; pair < Inputs / 2; ++pair) {
        std::int32_t both = 0;
        std::memcpy(&both, &inputs[2 * pair], sizeof both);
        const Narrow spread = hn::BitCast(narrow, hn::Set(wide, both));
        for (int i = 0; i < vectors; ++i) {
            const Narrow weights = hn::Load(narrow, &matrix[pair][i * lanes]);
            totals[i] = hn::Add(totals[i], pair_products(spread, weights));
        }
    }
    for (int i = 0; i < vectors; ++i) {
        hn::Store(totals[i], wide, &sums[i * wide_lanes]);
    }
}

template <int Outputs>
HWY_INLINE void narrow_down(const Sums<Outputs>& sums, int least, Values<Outputs>& outputs) {
    const hn::Rebind<std::int16_t, decltype(wide)> half;
    for (int output = 0; output < Outputs; output += wide_lanes) {
        const Wide rounded = hn::ShiftRight<weight_places>(
            hn::Add(hn::Load(wide, &sums[output]), hn::Set(wide, 1 << (weight_places - 1))));
        const Wide value = hn::Clamp(rounded, hn::Set(wide, least), hn::Set(wide, max_head_value));
        hn::Store(hn::DemoteTo(half, value), half, &outputs[output]);
    }
}

template <int Inputs, int Outputs>
HWY_INLINE void pass(const Dense<Inputs, Outputs>& layer, const Values<Inputs>& inputs, int least,
                     Values<Outputs>& outputs) {
    Sums<Outputs> sums;
    sum_up(layer.biases, layer.weights, inputs, sums);
    narrow_down(sums, least, outputs);
}

void add_regions(const Group& group, Grid grid, const CellFeatures* features,
                 Sums<first_width>& sums) {
    Values<region_width> totals{};
    for (int index = 0; index < Grid::region_count; ++index) {
        Values<pooled_width> pooled;
        pool(grid.region(index), features, pooled);
        Values<region_width> one;
        pass(group.region, pooled, 0, one);
        for (int i = 0; i < region_width; i += lanes) {
            const Narrow total = hn::Add(hn::Load(narrow, &totals[i]), hn::Load(narrow, &one[i]));
            hn::Store(hn::Min(total, hn::Set(narrow, max_head_value)), narrow, &totals[i]);
        }
    }
    sum_up(sums, group.first_of_regions, totals, sums);
}

void run_head(const Layers& layers, Grid grid, const CellFeatures* features,
              const Values<extra_inputs>& extras, HeadOutput& head) {
    Sums<first_width> sums;
    sum_up(layers.first.biases, layers.first.weights, extras, sums);
    for (const Group& group : layers.groups) {
        Values<pooled_width> pooled;
        pool({{}, grid.size}, features, pooled);
        sum_up(sums, group.first_of_board, pooled, sums);
        if (layers.architecture.has_regions) {
            add_regions(group, grid, features, sums);
        }
        features += grid.length();
    }
    Values<first_width> first;
    narrow_down(sums, 0, first);
    Values<second_width> second;
    pass(layers.second, first, 0, second);
    sum_up(layers.outcomes.biases, layers.outcomes.weights, second, head.outcomes);
    for (int group = 0; group < layers.architecture.groups; ++group) {
        pass(layers.groups[group].policy, first, -max_head_value, head.policy_weights[group]);
    }
}

void rate_moves(std::span<const CellFeatures> cells, const CellFeatures& policy_weights,
                std::int32_t* logits) {
    Narrow weights[cell_vectors];
    for (int i = 0; i < cell_vectors; ++i) {
        weights[i] = hn::Load(narrow, &policy_weights[i * lanes]);
    }
    for (const CellFeatures& cell : cells) {
        Wide total = hn::Zero(wide);
        for (int i = 0; i < cell_vectors; ++i) {
            const Narrow active = clamped(hn::Load(narrow, &cell[i * lanes]), max_feature);
            total = hn::Add(total, pair_products(active, weights[i]));
        }
        *logits++ += hn::GetLane(hn::SumOfLanes(wide, total));
    }
}

}  // namespace zeno::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace zeno::network {

// HWY_CHOOSE gives null for a set that is not compiled for this platform.
#define ZENO_KERNELS(SET)                                                                          \
    std::pair<std::int64_t, Kernels> {                                                             \
        HWY_##SET, {                                                                               \
#SET, HWY_CHOOSE_##SET(apply), HWY_CHOOSE_##SET(convolve), HWY_CHOOSE_##SET(run_head), \
                HWY_CHOOSE_##SET(rate_moves)                                                       \
        }                                                                                          \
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
          ZENO_KERNELS(NEON), ZENO_KERNELS(WASM)}) {
        if (kernels.apply != nullptr && (targets & target) != 0) {
            sets.push_back(kernels);
        }
    }
    sets.push_back(plain_kernels());
    return sets;
}

}  // namespace zeno::network
#endif
