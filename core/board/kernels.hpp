#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/board/cell_score.hpp"
#include "core/lines/threats.hpp"
#include "core/position/cell.hpp"
#include "core/position/symmetry.hpp"

/// The loops that run on vector instructions, chosen when the program starts. Every choice gives
/// the same results. Spans of scores are aligned to `alignment` and padded to `lane_multiple`.
namespace zeno::simd {

constexpr int alignment = 64;
constexpr int lane_multiple = alignment / sizeof(CellScore);

/// One word for each symmetry, all below 2^63.
struct alignas(alignment) KeyLanes {
    std::array<std::int64_t, max_symmetries> lanes{};
};

struct ScoreTotals {
    int value = 0;  ///< The sum over the mover's scores.
    Threats mover = 0;
    Threats waiter = 0;
};

[[nodiscard]] ScoreTotals total_scores(std::span<const CellScore> mover,
                                       std::span<const CellScore> waiter);

/// Fills an empty list with the cells whose word has any of the bits, in order.
void list_cells_with(std::span<const std::uint32_t> words, std::uint32_t any_of, CellList& cells);

/// Policy and tie-break together put all cells in one strict order.
constexpr int order_policy_shift = 12;
[[nodiscard]] constexpr std::uint32_t move_order(CellScore score, std::uint32_t tie_break) {
    return (score & score_policy_mask) << order_policy_shift | tie_break;
}

/// Appends the `count` cells that come highest in `move_order`, best first. A tie-break has
/// twenty bits and ends in its cell's number.
void list_best_cells(std::span<const CellScore> scores, const std::uint32_t* tie_breaks, int count,
                     CellList& cells);

/// For each cell, the least lane of `keys` XOR `words[cell]`.
void least_keys(const KeyLanes& keys, const KeyLanes* words, std::span<const Cell> cells,
                std::uint64_t* least);

}  // namespace zeno::simd
