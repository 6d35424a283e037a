#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/position/types.hpp"

namespace zeno {

/// A point's number, as `Size::index_of` gives it.
using Cell = int;
constexpr Cell no_cell = -1;
constexpr int cell_bits = 10;
constexpr int max_cells = 1 << cell_bits;
static_assert(max_cells == Size::max_side * Size::max_side);

[[nodiscard]] constexpr int index_of(Side side) {
    return static_cast<int>(side);
}

/// Removes the lowest set bit and returns its number.
template <typename Bits>
constexpr int pop_lowest(Bits& bits) {
    const int lowest = std::countr_zero(bits);
    bits &= bits - 1;
    return lowest;
}

class CellSet {
public:
    void insert(Cell cell) { words_[cell / word_bits] |= bit(cell); }
    void fill() { words_.fill(~std::uint64_t{0}); }
    [[nodiscard]] bool contains(Cell cell) const {
        return (words_[cell / word_bits] & bit(cell)) != 0;
    }
    /// The lowest member from `from` on, or `max_cells`.
    [[nodiscard]] Cell next(Cell from) const {
        for (; from < max_cells; from = (from / word_bits + 1) * word_bits) {
            const std::uint64_t rest = words_[from / word_bits] >> (from % word_bits);
            if (rest != 0) {
                return from + std::countr_zero(rest);
            }
        }
        return max_cells;
    }

private:
    static constexpr unsigned word_bits = 64;
    static std::uint64_t bit(Cell cell) { return std::uint64_t{1} << (cell % word_bits); }

    std::array<std::uint64_t, max_cells / word_bits> words_{};
};

/// A list that costs nothing to create, as the search makes several for each position.
template <int Capacity>
class BoundedCellList {
public:
    // NOLINTNEXTLINE(modernize-use-equals-default): a defaulted one would let `{}` zero the cells.
    BoundedCellList() {}

    void push_back(Cell cell) { cells_[size_++] = cell; }
    void truncate(int size) { size_ = size; }
    [[nodiscard]] bool is_full() const { return size_ == Capacity; }
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool contains(Cell cell) const {
        return std::find(begin(), end(), cell) != end();
    }
    [[nodiscard]] Cell operator[](int index) const { return cells_[index]; }
    [[nodiscard]] Cell* begin() { return cells_.data(); }
    [[nodiscard]] Cell* end() { return cells_.data() + size_; }
    [[nodiscard]] const Cell* begin() const { return cells_.data(); }
    [[nodiscard]] const Cell* end() const { return cells_.data() + size_; }

    template <typename Predicate>
    void erase_if(Predicate unwanted) {
        int kept = 0;
        for (const Cell cell : *this) {
            // No branch, as none could be foreseen.
            cells_[kept] = cell;
            kept += unwanted(cell) ? 0 : 1;
        }
        size_ = kept;
    }

private:
    int size_ = 0;
    std::array<Cell, Capacity> cells_;
};

using CellList = BoundedCellList<max_cells>;

}  // namespace zeno
