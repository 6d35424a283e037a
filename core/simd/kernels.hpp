#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/game/symmetry.hpp"
#include "core/lines/cell.hpp"
#include "core/rating/note.hpp"
#include "core/rating/threats.hpp"

/// The loops that run on vector instructions, chosen when the program starts. Every choice gives
/// the same results. Spans of notes are aligned to `alignment` and padded to `lane_multiple`.
namespace zeno::simd {

constexpr int alignment = 64;
constexpr int lane_multiple = alignment / sizeof(Note);

/// One word for each symmetry, all below 2^63.
struct alignas(alignment) KeyLanes {
    std::array<std::int64_t, max_symmetries> lanes{};
};

struct NoteTotals {
    int value = 0;  ///< The sum over the mover's notes.
    Threats mover = 0;
    Threats waiter = 0;
};

[[nodiscard]] NoteTotals total_notes(std::span<const Note> mover, std::span<const Note> waiter);

/// Fills an empty list with the cells whose word has any of the bits, in order.
void list_cells_with(std::span<const std::uint32_t> words, std::uint32_t any_of, CellList& cells);

/// Fills an empty list with the cells whose word is not the OR of the two others, in order.
void list_cells_unlike(std::span<const std::uint32_t> words, const std::uint32_t* first,
                       const std::uint32_t* second, CellList& cells);

/// Policy and tie-break together put all cells in one strict order.
constexpr int order_policy_shift = 12;
[[nodiscard]] constexpr std::uint32_t move_order(Note note, std::uint32_t tie_break) {
    return (note & note_policy_mask) << order_policy_shift | tie_break;
}

/// Appends the `count` cells that come highest in `move_order`, best first. A tie-break has
/// twenty bits and ends in its cell's number.
void list_best_cells(std::span<const Note> notes, const std::uint32_t* tie_breaks, int count,
                     CellList& cells);

/// For each cell, the least lane of `keys` XOR `words[cell]`.
void least_keys(const KeyLanes& keys, const KeyLanes* words, std::span<const Cell> cells,
                std::uint64_t* least);

}  // namespace zeno::simd
