// The vectors and operations that all kernels use.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::int16_t> narrow;
constexpr hn::ScalableTag<std::uint16_t> narrow_unsigned;
constexpr hn::ScalableTag<std::int32_t> wide;
constexpr hn::ScalableTag<std::uint32_t> words;
constexpr hn::ScalableTag<std::uint8_t> bytes;
constexpr hn::Rebind<std::uint8_t, decltype(narrow)> narrow_bytes;
constexpr int lanes = static_cast<int>(hn::MaxLanes(narrow));
constexpr int wide_lanes = lanes / 2;
constexpr int cell_vectors = group_channels / lanes;
using Narrow = hn::Vec<decltype(narrow)>;
using Wide = hn::Vec<decltype(wide)>;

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

/// The layers, for one position. It is passed by value, so that the compiler knows that stores
/// leave its pointers alone.
struct Pass {
    std::span<const LiveCell> cells;
    CellFeatures* features;
    CellFeatures* mixes;
    CellFeatures* messages;
    CellBytes* bytes;
    CellBytes* block_messages;
};

}  // namespace zeno::network::HWY_NAMESPACE
