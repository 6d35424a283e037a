// Products of bytes: x86 has an instruction for them, and other CPUs widen them to 16 bits.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

using CellVectors = Narrow[cell_vectors];

#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3
/// Two vectors share one of bytes, in the order that interleaving undoes.
HWY_INLINE hn::Vec<decltype(bytes)> packed(Narrow first, Narrow second) {
#if HWY_TARGET == HWY_AVX2
    return {_mm256_packus_epi16(first.raw, second.raw)};
#else
    return {_mm_packus_epi16(first.raw, second.raw)};
#endif
}
#endif

/// Where `store_bytes` leaves a channel. AVX2 packs each half of a vector by itself.
constexpr std::size_t byte_of(std::size_t channel) {
    constexpr std::array<std::size_t, 4> eights{0, 2, 1, 3};
    return HWY_TARGET == HWY_AVX2 ? eights[channel / 8] * 8 + channel % 8 : channel;
}

/// Rounds to `byte_places`, and keeps within a byte.
template <int Places>
HWY_INLINE void store_bytes(CellBytes& result, const CellVectors& values, std::int16_t offset) {
    const auto rounded = [&](int vector) HWY_ATTR {
        const Narrow scale = hn::Set(narrow, 1 << (kernel_places + byte_places - Places));
        return hn::Add(weighted(values[vector], scale), hn::Set(narrow, offset));
    };
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3
    for (int i = 0; i < cell_vectors; i += 2) {
        hn::Store(packed(rounded(i), rounded(i + 1)), bytes, &result[i * lanes]);
    }
#else
    for (int i = 0; i < cell_vectors; ++i) {
        hn::Store(hn::DemoteTo(narrow_bytes, rounded(i)), narrow_bytes, &result[i * lanes]);
    }
#endif
}

#if HWY_ARCH_X86
/// Multiplies unsigned by signed bytes, and adds the products in pairs. Highway 1.0.3 lacks it.
HWY_INLINE Narrow pair_products(hn::Vec<decltype(bytes)> values, Narrow weights) {
#if HWY_TARGET <= HWY_AVX3
    return Narrow{_mm512_maddubs_epi16(values.raw, weights.raw)};
#elif HWY_TARGET == HWY_AVX2
    return Narrow{_mm256_maddubs_epi16(values.raw, weights.raw)};
#else
    return Narrow{_mm_maddubs_epi16(values.raw, weights.raw)};
#endif
}

HWY_INLINE Narrow load_weights(const std::int8_t* weights) {
    return hn::BitCast(narrow, hn::Load(hn::RebindToSigned<decltype(bytes)>{}, weights));
}
#endif

/// The sums of a `ByteLayer` for one cell.
class ByteSums {
public:
    // An implicit constructor would not be compiled for the instruction set.
    HWY_INLINE ByteSums() {
        for (Narrow& sum : sums_) {
            sum = hn::Zero(narrow);
        }
    }

#if HWY_ARCH_X86
    // Each output has a pair of lanes: two halves of its sum, or with VNNI the whole in 32 bits.
    static constexpr int inputs_at_once = 4;

    HWY_INLINE void start(const CellFeatures& biases) {
        for (int i = 0; i < cell_vectors; ++i) {
            const auto pairs = hn::BitCast(words, load(biases, i));
            sums_[i] = hn::BitCast(narrow, hn::And(pairs, hn::Set(words, UINT16_MAX)));
            sums_[cell_vectors + i] = hn::BitCast(narrow, hn::ShiftRight<16>(pairs));
        }
    }

    HWY_INLINE void add(const ByteMatrix& matrix, const CellBytes& inputs, std::size_t first) {
        std::int32_t four = 0;
        std::memcpy(&four, &inputs[byte_of(first)], sizeof four);
        const auto spread = hn::BitCast(bytes, hn::Set(wide, four));
        for (int i = 0; i < 2 * cell_vectors; ++i) {
            const Narrow weights = load_weights(&matrix.packed[first / 4][2 * lanes * i]);
#if HWY_TARGET <= HWY_AVX3_DL && defined(__GNUC__)  // As in `add_products`.
            asm("vpdpbusd %2, %1, %0" : "+v"(sums_[i].raw) : "v"(spread.raw), "v"(weights.raw));
#else
            sums_[i] = hn::Add(sums_[i], pair_products(spread, weights));
#ifdef __GNUC__  // GCC would otherwise regroup the sums, and run out of registers.
            asm("" : "+v"(sums_[i].raw));
#endif
#endif
        }
    }

    [[nodiscard]] HWY_INLINE Narrow total(int vector) const {
        const Narrow even = sums_[vector];
        const Narrow odd = sums_[cell_vectors + vector];
        const Narrow shifted = hn::BitCast(narrow, hn::ShiftLeft<16>(hn::BitCast(wide, odd)));
#if HWY_TARGET <= HWY_AVX3_DL && defined(__GNUC__)
        return hn::OddEven(shifted, even);
#else
        const Narrow lowered = hn::BitCast(narrow, hn::ShiftRight<16>(hn::BitCast(wide, even)));
        return hn::OddEven(hn::Add(odd, shifted), hn::Add(even, lowered));
#endif
    }
#else
    // Even and odd inputs have their own sums, which do not wait for each other.
    static constexpr int inputs_at_once = 2;

    HWY_INLINE void start(const CellFeatures& biases) {
        for (int i = 0; i < cell_vectors; ++i) {
            sums_[i] = load(biases, i);
        }
    }

    HWY_INLINE void add(const ByteMatrix& matrix, const CellBytes& inputs, std::size_t first) {
        for (int input = 0; input < inputs_at_once; ++input) {
            const Narrow spread = hn::Set(narrow, inputs[first + input]);
            for (int i = 0; i < cell_vectors; ++i) {
                Narrow& sum = sums_[input * cell_vectors + i];
                sum = hn::Add(sum, hn::Mul(spread, load(matrix.by_input[first + input], i)));
            }
        }
    }

    [[nodiscard]] HWY_INLINE Narrow total(int vector) const {
        return hn::Add(sums_[vector], sums_[cell_vectors + vector]);
    }
#endif

private:
    Narrow sums_[2 * cell_vectors];
};

}  // namespace zeno::network::HWY_NAMESPACE
