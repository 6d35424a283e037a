#include "core/network/kernels.hpp"

#include <algorithm>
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

/// Enough cells at a time that no sum waits for its last product.
constexpr int cells_at_once = std::max(cells_per_batch / cell_vectors, 1);

HWY_INLINE Narrow load(const CellFeatures& values, int vector) {
    return hn::Load(narrow, &values[vector * lanes]);
}

HWY_INLINE void store(CellFeatures& values, int vector, Narrow value) {
    hn::Store(value, narrow, &values[vector * lanes]);
}

HWY_INLINE Narrow clamped(Narrow values, std::int16_t most) {
    return hn::Min(hn::Max(values, hn::Zero(narrow)), hn::Set(narrow, most));
}

/// Adds the products of neighbouring lanes, in pairs.
HWY_INLINE Wide add_products(Wide sums, Narrow a, Narrow b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL && defined(__GNUC__)
    // Highway 1.0.3 neither uses this instruction nor lets its intrinsic compile.
    asm("vpdpwssd %2, %1, %0" : "+v"(sums.raw) : "v"(a.raw), "v"(b.raw));
    return sums;
#else
    Wide odd = hn::Zero(wide);
    const Wide even = hn::ReorderWidenMulAccumulate(wide, a, b, hn::Zero(wide), odd);
    return hn::Add(sums, hn::RearrangeToOddPlusEven(even, odd));
#endif
}

template <int Count>
HWY_INLINE Narrow pair_in_all_lanes(const Values<Count>& values, int pair) {
    std::int32_t both = 0;
    std::memcpy(&both, &values[2 * pair], sizeof both);
    return hn::BitCast(narrow, hn::Set(wide, both));
}

/// A value times a fraction in 15 bits, which is never -1.
HWY_INLINE Narrow weighted(Narrow value, Narrow weight) {
#ifdef __wasm_relaxed_simd__
    // WebAssembly's strict product takes five instructions on x86, to saturate -1 times -1.
    return Narrow{wasm_i16x8_relaxed_q15mulr(value.raw, weight.raw)};
#else
    return hn::MulFixedPoint15(value, weight);
#endif
}

void find_live(std::span<const std::uint32_t> patterns, int least_grades, CellBitWords& words) {
    const hn::Repartition<std::uint8_t, decltype(wide)> bytes;
    const hn::RebindToUnsigned<decltype(wide)> cells;
    const auto table = hn::LoadDup128(bytes, grades.data());
    const auto grades_of = [&](auto shapes) HWY_ATTR {
        const auto low_halves =
            hn::And(hn::BitCast(bytes, shapes), hn::Set(bytes, Pattern::shape_mask));
        return hn::BitCast(wide, hn::TableLookupBytes(table, low_halves));
    };
    for (std::size_t first = 0; first < patterns.size(); first += wide_lanes) {
        const auto shapes = hn::Load(cells, &patterns[first]);
        Wide sums =
            hn::Add(grades_of(shapes), grades_of(hn::ShiftRight<Pattern::bits_per_shape>(shapes)));
        sums = hn::Add(sums, hn::ShiftLeft<16>(sums));
        sums = hn::ShiftRight<24>(hn::Add(sums, hn::ShiftLeft<8>(sums)));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(wide, hn::Gt(sums, hn::Set(wide, least_grades - 1)), bits.data());
        words[first / 64] |= static_cast<std::uint64_t>(bits[0] | bits[1] << 8) << (first % 64);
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
        const Narrow spread = pair_in_all_lanes(inputs, pair);
        for (int i = 0; i < vectors; ++i) {
            const Narrow weights = hn::Load(narrow, &matrix[pair][i * lanes]);
            totals[i] = add_products(totals[i], spread, weights);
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

/// The layers, for one position. It is passed by value, so that the compiler knows that stores
/// leave its pointers alone.
struct Pass {
    std::span<const LiveCell> cells;
    CellFeatures* features;
    CellFeatures* hidden;
    CellFeatures* messages;
};

template <int Groups>
HWY_INLINE void keep_rows(Pass pass, const Group& group, int number) {
    CellFeatures* features = pass.features + number;
    CellFeatures* mixes = pass.hidden;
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
    const CellFeatures* mixes = pass.hidden;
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

/// A dense layer on `Cells` cells that have `Inputs` groups each. Calls `take(cell, vector,
/// outputs)`.
template <int Cells, int Inputs>
HWY_INLINE void mix(const CellFeatures* inputs, std::array<const CellMatrix*, Inputs> matrices,
                    const Sums<group_channels>& biases, const auto& take) {
    Wide sums[Cells][2 * cell_vectors];
    for (int i = 0; i < 2 * cell_vectors; ++i) {
        const Wide start = hn::Add(hn::Load(wide, &biases[i * wide_lanes]),
                                   hn::Set(wide, 1 << (weight_places - 1)));
        for (int cell = 0; cell < Cells; ++cell) {
            sums[cell][i] = start;
        }
    }
    for (int group = 0; group < Inputs; ++group) {
        HWY_UNROLL(2)
        for (int pair = 0; pair < group_channels / 2; ++pair) {
            for (int cell = 0; cell < Cells; ++cell) {
                const Narrow both = pair_in_all_lanes(inputs[cell * Inputs + group], pair);
                for (int i = 0; i < 2 * cell_vectors; ++i) {
                    sums[cell][i] =
                        add_products(sums[cell][i], both,
                                     hn::Load(narrow, &(*matrices[group])[pair][i * lanes]));
                }
            }
        }
    }
    for (int cell = 0; cell < Cells; ++cell) {
        for (int i = 0; i < cell_vectors; ++i) {
            const Wide even = hn::ShiftRight<weight_places>(sums[cell][i]);
            const Wide odd = hn::ShiftLeft<16 - weight_places>(sums[cell][cell_vectors + i]);
            take(cell, i, hn::OddEven(hn::BitCast(narrow, odd), hn::BitCast(narrow, even)));
        }
    }
}

template <int Groups>
HWY_INLINE auto of_groups(const Block& block, CellMatrix Block::OfGroup::*matrix) {
    std::array<const CellMatrix*, Groups> matrices{};
    for (int group = 0; group < Groups; ++group) {
        matrices[group] = &(block.groups[group].*matrix);
    }
    return matrices;
}

/// What every cell learns of the whole board.
template <int Groups>
HWY_INLINE CellFeatures context_of(Pass pass, const Block& block) {
    std::array<CellFeatures, Groups> maxima;
    for (int group = 0; group < Groups; ++group) {
        for (int i = 0; i < cell_vectors; ++i) {
            Narrow most = hn::Zero(narrow);
            for (std::size_t cell = 0; cell < pass.cells.size(); ++cell) {
                most = hn::Max(most, load(pass.features[cell * Groups + group], i));
            }
            store(maxima[group], i, most);
        }
    }
    CellFeatures context;
    mix<1, Groups>(
        maxima.data(), of_groups<Groups>(block, &Block::OfGroup::context), block.context_biases,
        [&](int /*cell*/, int i, Narrow outputs) HWY_ATTR { store(context, i, outputs); });
    return context;
}

template <int Groups>
HWY_NOINLINE void send(Pass pass, const Block& block) {
    for (std::size_t first = 0; first < pass.cells.size(); first += cells_at_once) {
        mix<cells_at_once, Groups>(
            pass.features + first * Groups, of_groups<Groups>(block, &Block::OfGroup::send),
            block.send_biases, [&](int cell, int i, Narrow outputs) HWY_ATTR {
                if (first + cell < pass.cells.size()) {
                    store(pass.messages[pass.cells[first + cell].place], i,
                          clamped(outputs, max_message));
                }
            });
    }
}

template <int Groups>
HWY_NOINLINE void gather(Pass pass, const Block& block) {
    const CellFeatures context = context_of<Groups>(pass, block);
    for (int i = 0; i < cell_vectors; ++i) {
        Narrow weights[2][message_radius];
        for (int k = 0; k < 2 * message_radius; ++k) {
            weights[k / message_radius][k % message_radius] =
                load(block.message_kernel[k / message_radius][k % message_radius], i);
        }
        const CellFeatures* features = pass.features;
        CellFeatures* hidden = pass.hidden;
        for (const LiveCell& cell : pass.cells) {
            Narrow own = load(context, i);
            for (int group = 0; group < Groups; ++group) {
                own = hn::Add(
                    own, weighted(load(*features++, i), load(block.groups[group].own_weights, i)));
            }
            const CellFeatures* centre = pass.messages + cell.place;
            Narrow total = hn::Zero(narrow);
            HWY_UNROLL(4)
            for (int direction = 0; direction < direction_count; ++direction) {
                Narrow sum = hn::Add(own, load(block.gates[cell.rows.lines[direction]], i));
                for (int k = 0; k < message_radius; ++k) {
                    const std::ptrdiff_t offset = std::ptrdiff_t{k + 1} * Grid::steps[direction];
                    sum = hn::Add(
                        sum, weighted(hn::Add(load(centre[offset], i), load(centre[-offset], i)),
                                      weights[direction / 2][k]));
                }
                total = hn::Add(total, clamped(sum, max_message));
            }
            store(*hidden++, i, total);
        }
    }
}

template <int Groups>
HWY_NOINLINE void receive(Pass pass, const Block::OfGroup& weights, int group) {
    for (std::size_t first = 0; first < pass.cells.size(); first += cells_at_once) {
        mix<cells_at_once, 1>(pass.hidden + first, {&weights.receive}, weights.receive_biases,
                              [&](int cell, int i, Narrow outputs) HWY_ATTR {
                                  CellFeatures& features =
                                      pass.features[(first + cell) * Groups + group];
                                  store(features, i, hn::Add(load(features, i), outputs));
                              });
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
    const Pass pass{cells, activations.features.data(), activations.hidden.data(),
                    activations.messages.data()};
    for (int number = 0; number < Groups; ++number) {
        const Group& group = layers.groups[number];
        keep_rows<Groups>(pass, group, number);
        exchange<Groups, 0>(pass, group, number);
        exchange<Groups, 1>(pass, group, number);
        exchange<Groups, 2>(pass, group, number);
        exchange<Groups, 3>(pass, group, number);
    }
    for (const Block& block : layers.blocks) {
        send<Groups>(pass, block);
        gather<Groups>(pass, block);
        for (int group = 0; group < Groups; ++group) {
            receive<Groups>(pass, block.groups[group], group);
        }
    }
    for (const LiveCell& cell : cells) {
        CellFeatures& message = pass.messages[cell.place];
        for (int i = 0; i < cell_vectors; ++i) {
            store(message, i, hn::Zero(narrow));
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
#SET, HWY_CHOOSE_##SET(find_live), HWY_CHOOSE_##SET(run) \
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
