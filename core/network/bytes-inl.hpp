// Products of bytes: x86 has an instruction for them, and other CPUs widen them to 16 bits.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

using CellVectors = Narrow[cell_vectors];

/// Rounds to `byte_places`, and keeps within a byte.
template <int Places>
HWY_INLINE void store_bytes(CellBytes& values, int vector, Narrow value, int offset) {
    constexpr int shift = Places - byte_places;
    const Narrow added = hn::Set(narrow, (offset << shift) + (1 << (shift - 1)));
    hn::Store(hn::DemoteTo(narrow_bytes, hn::ShiftRight<shift>(hn::SaturatedAdd(value, added))),
              narrow_bytes, &values[vector * lanes]);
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
    HWY_INLINE ByteSums() {
        for (Narrow& sum : sums_) {
            sum = hn::Zero(narrow);
        }
    }

#if HWY_ARCH_X86
    // Each output has a pair of lanes: two halves of its sum, or with VNNI the whole in 32 bits.
    static constexpr int inputs_at_once = 4;

    HWY_INLINE void add(const ByteMatrix& matrix, const CellBytes& inputs, std::size_t first) {
        std::int32_t four = 0;
        std::memcpy(&four, &inputs[first], sizeof four);
        const auto spread = hn::BitCast(bytes, hn::Set(wide, four));
        for (int i = 0; i < 2 * cell_vectors; ++i) {
            const Narrow weights = load_weights(&matrix.packed[first / 4][2 * lanes * i]);
#if HWY_TARGET <= HWY_AVX3_DL && defined(__GNUC__)  // As in `add_products`.
            asm("vpdpbusd %2, %1, %0" : "+v"(sums_[i].raw) : "v"(spread.raw), "v"(weights.raw));
#else
            sums_[i] = hn::Add(sums_[i], pair_products(spread, weights));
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

#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3
/// Two vectors share one of bytes, in the order that interleaving undoes.
HWY_INLINE void store_message(CellBytes& message, const CellVectors& values) {
    for (int i = 0; i < cell_vectors; i += 2) {
#if HWY_TARGET == HWY_AVX2
        const hn::Vec<decltype(bytes)> both{_mm256_packus_epi16(values[i].raw, values[i + 1].raw)};
#else
        const hn::Vec<decltype(bytes)> both{_mm_packus_epi16(values[i].raw, values[i + 1].raw)};
#endif
        hn::Store(hn::Min(both, hn::Set(bytes, max_message_byte)), bytes, &message[i * lanes]);
    }
}

HWY_INLINE void add_messages(const CellBytes* centre, int direction, const Block& block,
                             CellVectors& sums) {
    for (int i = 0; i < cell_vectors; i += 2) {
        const auto both_ways = [&](int distance) HWY_ATTR {
            const std::ptrdiff_t offset = std::ptrdiff_t{distance} * Grid::steps[direction];
            return hn::Add(hn::Load(bytes, &centre[offset][i * lanes]),
                           hn::Load(bytes, &centre[-offset][i * lanes]));
        };
        for (int k = 0; k < message_radius; k += 2) {
            const auto nearer = both_ways(k + 1);
            const auto further = both_ways(k + 2);
            const std::int8_t* weights = &block.packed_kernel[direction / 2][k / 2][2 * lanes * i];
            sums[i] = hn::Add(sums[i], pair_products(hn::InterleaveLower(bytes, nearer, further),
                                                     load_weights(weights)));
            sums[i + 1] =
                hn::Add(sums[i + 1], pair_products(hn::InterleaveUpper(bytes, nearer, further),
                                                   load_weights(weights + 2 * lanes)));
        }
    }
}
#else  // With AVX-512 a message fills only half a vector, so it is widened there too.
HWY_INLINE void store_message(CellBytes& message, const CellVectors& values) {
    for (int i = 0; i < cell_vectors; ++i) {
        hn::Store(hn::DemoteTo(narrow_bytes, hn::Min(values[i], hn::Set(narrow, max_message_byte))),
                  narrow_bytes, &message[i * lanes]);
    }
}

HWY_INLINE void add_messages(const CellBytes* centre, int direction, const Block& block,
                             CellVectors& sums) {
    for (int i = 0; i < cell_vectors; ++i) {
        for (int k = 0; k < message_radius; ++k) {
            const std::ptrdiff_t offset = std::ptrdiff_t{k + 1} * Grid::steps[direction];
            const auto both_ways = hn::Add(hn::Load(narrow_bytes, &centre[offset][i * lanes]),
                                           hn::Load(narrow_bytes, &centre[-offset][i * lanes]));
            sums[i] = hn::Add(sums[i], hn::Mul(hn::PromoteTo(narrow, both_ways),
                                               load(block.message_kernel[direction / 2][k], i)));
        }
    }
}
#endif

}  // namespace zeno::network::HWY_NAMESPACE
