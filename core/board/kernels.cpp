#include "core/board/kernels.hpp"

#include <algorithm>

// Highway compiles this file once for each instruction set. Vectors of unknown length are left
// out, as the loops below count on sixteen lanes at most.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/board/kernels.cpp"
#include <hwy/foreach_target.h>  // Before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zeno::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint32_t> note_tag;
constexpr std::size_t note_lanes = hn::MaxLanes(note_tag);
static_assert(lane_multiple % note_lanes == 0);

ScoreTotals total_scores(std::span<const CellScore> mover, std::span<const CellScore> waiter) {
    const hn::RebindToSigned<decltype(note_tag)> value_tag;
    auto values = hn::Zero(value_tag);
    auto mover_bits = hn::Zero(note_tag);
    auto waiter_bits = hn::Zero(note_tag);
    for (std::size_t cell = 0; cell < mover.size(); cell += note_lanes) {
        const auto scores = hn::Load(note_tag, &mover[cell]);
        values = hn::Add(values, hn::ShiftRight<score_value_shift>(hn::BitCast(value_tag, scores)));
        mover_bits = hn::Or(mover_bits, scores);
        waiter_bits = hn::Or(waiter_bits, hn::Load(note_tag, &waiter[cell]));
    }
    HWY_ALIGN std::array<std::uint32_t, note_lanes> lanes;
    const auto mover_threats = hn::And(mover_bits, hn::Set(note_tag, score_threats_mask));
    hn::Store(hn::Or(mover_threats, hn::ShiftLeft<8>(waiter_bits)), note_tag, lanes.data());
    std::uint32_t both = 0;
    for (const std::uint32_t lane : lanes) {
        both |= lane;
    }
    return {hn::GetLane(hn::SumOfLanes(value_tag, values)), static_cast<Threats>(both),
            static_cast<Threats>(both >> 8)};
}

void list_cells_with(std::span<const std::uint32_t> words, std::uint32_t any_of, CellList& cells) {
    const std::size_t count = words.size();
    const auto word_at = [&](std::size_t cell) HWY_ATTR {
        return hn::And(hn::Load(note_tag, &words[cell]), hn::Set(note_tag, any_of));
    };
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // Only AVX-512 has an instruction that packs lanes. Elsewhere this way is far slower.
    const hn::RebindToSigned<decltype(note_tag)> cell_tag;
    auto numbers = hn::Iota(cell_tag, 0);
    Cell* end = cells.begin();
    for (std::size_t cell = 0; cell < count; cell += note_lanes) {
        const auto is_listed = hn::RebindMask(cell_tag, hn::Ne(word_at(cell), hn::Zero(note_tag)));
        hn::StoreU(hn::Compress(numbers, is_listed), cell_tag, end);
        end += hn::CountTrue(cell_tag, is_listed);
        numbers = hn::Add(numbers, hn::Set(cell_tag, note_lanes));
    }
    cells.truncate(static_cast<int>(end - cells.begin()));
#else
    constexpr std::size_t batch = 64;
    // Gathering many cells' bits first leaves one unpredictable loop for each batch.
    for (std::size_t first = 0; first < count; first += batch) {
        std::uint64_t found = 0;
        for (std::size_t cell = first; cell < std::min(first + batch, count); cell += note_lanes) {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(note_tag, hn::Ne(word_at(cell), hn::Zero(note_tag)), bits.data());
            found |= static_cast<std::uint64_t>(bits[0] | bits[1] << 8) << (cell - first);
        }
        while (found != 0) {
            cells.push_back(static_cast<Cell>(first) + pop_lowest(found));
        }
    }
#endif
}

void list_best_cells(std::span<const CellScore> scores, const std::uint32_t* tie_breaks, int count,
                     CellList& cells) {
    HWY_ALIGN std::array<std::uint32_t, max_cells> orders;
    const auto policy_mask = hn::Set(note_tag, score_policy_mask);
    for (std::size_t cell = 0; cell < scores.size(); cell += note_lanes) {
        const auto policy = hn::And(hn::Load(note_tag, &scores[cell]), policy_mask);
        hn::Store(hn::Or(hn::ShiftLeft<order_policy_shift>(policy),
                         hn::Load(note_tag, tie_breaks + cell)),
                  note_tag, &orders[cell]);
    }
    // Each pass finds the order nearest below the last one. Those already taken wrap around to
    // huge distances, so nothing is crossed out and nothing branches.
    auto ceiling = hn::Set(note_tag, ~0U >> 1);
    for (int taken = 0; taken < count; ++taken) {
        auto nearest = hn::Set(note_tag, ~0U);
        for (std::size_t cell = 0; cell < scores.size(); cell += note_lanes) {
            nearest = hn::Min(nearest, hn::Sub(ceiling, hn::Load(note_tag, &orders[cell])));
        }
        const auto order = hn::Sub(ceiling, hn::MinOfLanes(note_tag, nearest));
        cells.push_back(static_cast<Cell>(hn::GetLane(order) % max_cells));
        ceiling = hn::Sub(order, hn::Set(note_tag, 1));
    }
}

void least_keys(const KeyLanes& keys, const KeyLanes* words, std::span<const Cell> cells,
                std::uint64_t* least) {
    const hn::ScalableTag<std::int64_t> key_tag;
    for (const Cell cell : cells) {
        const auto changed = [&](std::size_t lane) HWY_ATTR {
            return hn::Xor(hn::Load(key_tag, &keys.lanes[lane]),
                           hn::Load(key_tag, &words[cell].lanes[lane]));
        };
        auto lowest = changed(0);
        for (std::size_t lane = hn::Lanes(key_tag); lane < max_symmetries;
             lane += hn::Lanes(key_tag)) {
            lowest = hn::Min(lowest, changed(lane));
        }
        *least++ = hn::GetLane(hn::MinOfLanes(key_tag, lowest));
    }
}

}  // namespace zeno::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace zeno::simd {

HWY_EXPORT(total_scores);
HWY_EXPORT(list_cells_with);
HWY_EXPORT(list_best_cells);
HWY_EXPORT(least_keys);

ScoreTotals total_scores(std::span<const CellScore> mover, std::span<const CellScore> waiter) {
    return HWY_DYNAMIC_DISPATCH(total_scores)(mover, waiter);
}

void list_cells_with(std::span<const std::uint32_t> words, std::uint32_t any_of, CellList& cells) {
    HWY_DYNAMIC_DISPATCH(list_cells_with)(words, any_of, cells);
}

void list_best_cells(std::span<const CellScore> scores, const std::uint32_t* tie_breaks, int count,
                     CellList& cells) {
    HWY_DYNAMIC_DISPATCH(list_best_cells)(scores, tie_breaks, count, cells);
}

void least_keys(const KeyLanes& keys, const KeyLanes* words, std::span<const Cell> cells,
                std::uint64_t* least) {
    HWY_DYNAMIC_DISPATCH(least_keys)(keys, words, cells, least);
}

}  // namespace zeno::simd
#endif
