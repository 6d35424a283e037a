#include "core/network/kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

// Highway compiles this file once for each instruction set. plain_kernels.cpp says the same more
// simply, and stands in where there are no vectors.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/network/kernels.cpp"
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
// Each needs those before it.
// clang-format off
#include "core/network/vectors-inl.hpp"
#include "core/network/live-inl.hpp"
#include "core/network/bytes-inl.hpp"
#include "core/network/messages-inl.hpp"
#include "core/network/blocks-inl.hpp"
// clang-format on

namespace zeno::network::HWY_NAMESPACE {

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

template <int Groups>
HWY_INLINE void keep_rows(Pass pass, const Group& group, int number) {
    CellFeatures* features = pass.features + number;
    CellFeatures* mixes = pass.mixes;
    for (const LiveCell& cell : pass.cells) {
        const Rows rows = cell.rows;
        for (int i = 0; i < cell_vectors; ++i) {
            const auto kept = [&](std::size_t row)
                                  HWY_ATTR { return load(group.rows[row].kept, i); };
            store(*features, i,
                  hn::Add(hn::Add(hn::Add(kept(rows.mover), kept(rows.waiter)), kept(rows.edge)),
                          hn::Add(hn::Add(kept(rows.lines[0]), kept(rows.lines[1])),
                                  hn::Add(kept(rows.lines[2]), kept(rows.lines[3])))));
            store(*mixes, i,
                  hn::Add(load(group.rows[rows.mover].sent, i),
                          load(group.rows[rows.waiter].sent, i)));
        }
        features += Groups;
        ++mixes;
    }
}

/// The first round of messages, along the lines of one direction.
template <int Groups, int Direction>
HWY_INLINE void exchange(Pass pass, const Group& group, int number) {
    const CellFeatures* mixes = pass.mixes;
    for (const LiveCell& cell : pass.cells) {
        const CellFeatures& line = group.rows[cell.rows.lines[Direction]].sent;
        CellFeatures& message = pass.messages[cell.place];
        for (int i = 0; i < cell_vectors; ++i) {
            store(message, i, clamped(hn::Add(load(*mixes, i), load(line, i)), max_message));
        }
        ++mixes;
    }
    for (int i = 0; i < cell_vectors; ++i) {
        Narrow weights[message_radius];
        for (int k = 0; k < message_radius; ++k) {
            weights[k] = load(group.message_kernel[Direction / 2][k], i);
        }
        CellFeatures* features = pass.features + number;
        for (const LiveCell& cell : pass.cells) {
            const CellFeatures* centre = pass.messages + cell.place;
            Narrow sum = load(*features, i);
            for (int k = 0; k < message_radius; ++k) {
                // Each is rounded by itself, as networks of version 1 had it.
                const std::ptrdiff_t offset = std::ptrdiff_t{k + 1} * Grid::steps[Direction];
                sum = hn::Add(sum, hn::Add(weighted(load(centre[offset], i), weights[k]),
                                           weighted(load(centre[-offset], i), weights[k])));
            }
            store(*features, i, Direction + 1 == direction_count ? clamped(sum, max_feature) : sum);
            features += Groups;
        }
    }
}

/// Leaves the features clamped.
template <int Groups>
HWY_INLINE Values<pooled_width> pool(Pass pass, int group) {
    Values<pooled_width> pooled;
    for (int i = 0; i < cell_vectors; ++i) {
        auto total = hn::Zero(narrow_unsigned);
        Narrow most = hn::Zero(narrow);
        for (std::size_t cell = 0; cell < pass.cells.size(); ++cell) {
            CellFeatures& features = pass.features[cell * Groups + group];
            const Narrow active = clamped(load(features, i), max_feature);
            store(features, i, active);
            total = hn::SaturatedAdd(total, hn::BitCast(narrow_unsigned, active));
            most = hn::Max(most, active);
        }
        hn::Store(hn::BitCast(narrow, hn::ShiftRight<sum_shift>(total)), narrow,
                  &pooled[i * lanes]);
        hn::Store(hn::ShiftLeft<maximum_shift>(most), narrow, &pooled[group_channels + i * lanes]);
    }
    return pooled;
}

/// Adds the blocks of 128 bits.
template <typename Tag>
HWY_INLINE void store_sum_of_blocks(Tag tag, hn::Vec<Tag> blocks, std::int32_t* four) {
    if constexpr (hn::MaxLanes(Tag{}) == 4) {
        hn::StoreU(blocks, tag, four);
    } else {
        const hn::Half<Tag> half;
        store_sum_of_blocks(half, hn::Add(hn::LowerHalf(half, blocks), hn::UpperHalf(half, blocks)),
                            four);
    }
}

template <int Groups>
HWY_INLINE void rate_moves(Pass pass, const std::array<CellFeatures, Groups>& weights,
                           std::int32_t* logits) {
    const auto products = [&](std::size_t cell) HWY_ATTR {
        Wide sums = hn::Zero(wide);
        for (int group = 0; group < Groups; ++group) {
            for (int i = 0; i < cell_vectors; ++i) {
                sums = add_products(sums, load(pass.features[cell * Groups + group], i),
                                    load(weights[group], i));
            }
        }
        return sums;
    };
    // Twice this leaves one lane of each block to each of four cells.
    const auto merged = [](Wide a, Wide b) HWY_ATTR {
        return hn::Add(hn::InterleaveLower(wide, a, b), hn::InterleaveUpper(wide, a, b));
    };
    static_assert(cells_per_batch == 4);
    for (std::size_t cell = 0; cell < pass.cells.size(); cell += cells_per_batch) {
        store_sum_of_blocks(wide,
                            merged(merged(products(cell), products(cell + 2)),
                                   merged(products(cell + 1), products(cell + 3))),
                            logits + cell);
    }
}

template <int Groups>
HWY_NOINLINE void run_head(Pass cells, const Layers& layers, const Values<extra_inputs>& extras,
                           Activations& activations) {
    Sums<first_width> sums;
    sum_up(layers.first.biases, layers.first.weights, extras, sums);
    for (int group = 0; group < Groups; ++group) {
        sum_up(sums, layers.groups[group].first_of_board, pool<Groups>(cells, group), sums);
    }
    Values<first_width> first;
    narrow_down(sums, 0, first);
    Values<second_width> second;
    pass(layers.second, first, 0, second);
    sum_up(layers.outcomes.biases, layers.outcomes.weights, second, activations.outcomes);
    std::array<CellFeatures, Groups> policy_weights;
    for (int group = 0; group < Groups; ++group) {
        pass(layers.groups[group].policy, first, -max_head_value, policy_weights[group]);
    }
    rate_moves<Groups>(cells, policy_weights, activations.logits.data());
}

template <int Groups>
void run_groups(const Layers& layers, std::span<const LiveCell> cells,
                const Values<extra_inputs>& extras, Activations& activations) {
    const Pass pass{cells,
                    activations.features.data(),
                    activations.mixes.data(),
                    activations.messages.data(),
                    activations.bytes.data(),
                    activations.block_messages.data()};
    for (int number = 0; number < Groups; ++number) {
        const Group& group = layers.groups[number];
        keep_rows<Groups>(pass, group, number);
        exchange<Groups, 0>(pass, group, number);
        exchange<Groups, 1>(pass, group, number);
        exchange<Groups, 2>(pass, group, number);
        exchange<Groups, 3>(pass, group, number);
    }
    for (const Block& block : layers.blocks) {
        run_block<Groups>(pass, block);
    }
    for (const LiveCell& cell : cells) {
        for (int i = 0; i < cell_vectors; ++i) {
            store(pass.messages[cell.place], i, hn::Zero(narrow));
        }
    }
    if (!layers.blocks.empty() && std::is_same_v<Message, CellBytes>) {
        for (const LiveCell& cell : cells) {
            pass.block_messages[cell.place] = {};
        }
    }
    run_head<Groups>(pass, layers, extras, activations);
}

void run(const Layers& layers, std::span<const LiveCell> cells, const Values<extra_inputs>& extras,
         Activations& activations) {
    static_assert(max_groups == 2);
    (layers.architecture.groups == 1 ? run_groups<1> : run_groups<2>)(layers, cells, extras,
                                                                      activations);
}

}  // namespace zeno::network::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace zeno::network {

// HWY_CHOOSE gives null for a set that is not compiled for this platform.
#define ZENO_KERNELS(SET)                                            \
    std::pair {                                                      \
        std::int64_t{HWY_##SET}, Kernels {                           \
#SET, HWY_CHOOSE_##SET(list_live), HWY_CHOOSE_##SET(run) \
        }                                                            \
    }

std::vector<Kernels> supported_kernels() {
    // The whole program is compiled for the static target, so that needs no asking. On ARM64 it is
    // NEON, which Highway would deny to a CPU without AES, though no kernel uses that.
    const std::int64_t targets = HWY_SUPPORTED_TARGETS | HWY_STATIC_TARGET;
    std::vector<Kernels> sets;
    for (const auto& [target, kernels] :
         {ZENO_KERNELS(AVX3_DL), ZENO_KERNELS(AVX3), ZENO_KERNELS(AVX2), ZENO_KERNELS(SSE4),
          ZENO_KERNELS(SSSE3),
#ifdef HWY_NEON_WITHOUT_AES
          ZENO_KERNELS(NEON_WITHOUT_AES),
#endif
          ZENO_KERNELS(NEON), ZENO_KERNELS(WASM)}) {
        if (kernels.run != nullptr && (targets & target) != 0) {
            sets.push_back(kernels);
        }
    }
    sets.push_back(plain_kernels());
    return sets;
}

}  // namespace zeno::network
#endif
