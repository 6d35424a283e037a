// A block's messages: how each instruction set stores them, and adds them up along a line.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
/// A message fills a vector with each byte twice, so that a masked sum pairs two distances without
/// a shuffle. It takes the place of the first round's message.
using Message = CellFeatures;

HWY_INLINE Message* messages_of(Pass pass) {
    return pass.messages;
}

HWY_INLINE void store_message(Message& message, const CellVectors& values) {
    const Narrow low = clamped(values[0], max_message_byte);
    store(message, 0, hn::Or(low, hn::ShiftLeft<8>(low)));
}

HWY_INLINE void add_messages(const Message* centre, int direction, const RoundedKernel& kernel,
                             CellVectors& sums) {
    constexpr std::uint64_t odd_bytes = 0xAAAA'AAAA'AAAA'AAAA;
    const auto at = [&](std::ptrdiff_t distance)
                        HWY_ATTR { return load(centre[distance * Grid::steps[direction]], 0).raw; };
    for (int k = 0; k < message_radius; k += 2) {
        const hn::Vec<decltype(bytes)> pairs{_mm512_mask_add_epi8(
            _mm512_add_epi8(at(k + 1), at(-k - 1)), odd_bytes, at(k + 2), at(-k - 2))};
        sums[0] =
            hn::Add(sums[0],
                    pair_products(pairs, load_weights(kernel.packed[direction / 2][k / 2].data())));
    }
}
#else
using Message = CellBytes;

HWY_INLINE Message* messages_of(Pass pass) {
    return pass.block_messages;
}

#if HWY_ARCH_X86
HWY_INLINE void store_message(Message& message, const CellVectors& values) {
    for (int i = 0; i < cell_vectors; i += 2) {
        hn::Store(hn::Min(packed(values[i], values[i + 1]), hn::Set(bytes, max_message_byte)),
                  bytes, &message[i * lanes]);
    }
}

HWY_INLINE void add_messages(const Message* centre, int direction, const RoundedKernel& kernel,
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
            const std::int8_t* weights = &kernel.packed[direction / 2][k / 2][2 * lanes * i];
            sums[i] = hn::Add(sums[i], pair_products(hn::InterleaveLower(bytes, nearer, further),
                                                     load_weights(weights)));
            sums[i + 1] =
                hn::Add(sums[i + 1], pair_products(hn::InterleaveUpper(bytes, nearer, further),
                                                   load_weights(weights + 2 * lanes)));
        }
    }
}
#else
HWY_INLINE void store_message(Message& message, const CellVectors& values) {
    for (int i = 0; i < cell_vectors; ++i) {
        hn::Store(hn::DemoteTo(narrow_bytes, hn::Min(values[i], hn::Set(narrow, max_message_byte))),
                  narrow_bytes, &message[i * lanes]);
    }
}

HWY_INLINE void add_messages(const Message* centre, int direction, const RoundedKernel& kernel,
                             CellVectors& sums) {
    for (int i = 0; i < cell_vectors; ++i) {
        for (int k = 0; k < message_radius; ++k) {
            const std::ptrdiff_t offset = std::ptrdiff_t{k + 1} * Grid::steps[direction];
            const auto both_ways = hn::Add(hn::Load(narrow_bytes, &centre[offset][i * lanes]),
                                           hn::Load(narrow_bytes, &centre[-offset][i * lanes]));
            sums[i] = hn::Add(sums[i], hn::Mul(hn::PromoteTo(narrow, both_ways),
                                               load(kernel.by_distance[direction / 2][k], i)));
        }
    }
}
#endif
#endif

}  // namespace zeno::network::HWY_NAMESPACE
