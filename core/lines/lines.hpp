#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "core/lines/line_table.hpp"
#include "core/position/position.hpp"

namespace zeno {

/// The board as one 64-bit word for each row, column and diagonal. A stone costs four XORs and
/// shapes are looked up on demand, which suits searches that try many stones and ask little.
class Lines {
public:
    explicit Lines(const Position& position);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Rule rule() const { return rule_; }
    [[nodiscard]] const LineTable& table() const { return *table_; }
    [[nodiscard]] bool has_fouls(Side side) const {
        return rule_ == Rule::renju && side == Side::black;
    }

    /// Places the side's stone on an empty cell, or takes it back.
    void toggle(Cell cell, Side side) {
        const int bit = side == Side::black ? 1 : 0;
        const Location location = locations_[cell];
        for (int direction = 0; direction < direction_count; ++direction) {
            words_[location.word[direction]] ^= std::uint64_t{1}
                                                << (location.shift[direction] + bit);
        }
    }
    [[nodiscard]] bool is_empty(Cell cell) const {
        const Location& location = locations_[cell];
        return static_cast<CellBits>((words_[location.word[0]] >> location.shift[0]) & 3) ==
               CellBits::empty;
    }

    /// The cell that a bit of a LineMask around `centre` stands for.
    [[nodiscard]] Cell cell_at(Cell centre, int direction, int bit) const {
        return centre + (bit - reach) * steps_[direction];
    }

    /// A bit for the direction in which a five could hold both of two different cells, or 0.
    [[nodiscard]] unsigned direction_bit(Cell a, Cell b) const {
        return direction_bits[std::abs(spots_[a] - spots_[b])];
    }

    /// The line from `radius` cells before the centre on, in the low bits.
    template <int radius>
    [[nodiscard]] std::uint64_t around(Cell centre, int direction) const {
        const std::uint64_t word = words_[locations_[centre].word[direction]];
        const int shift = locations_[centre].shift[direction];
        // One turn and a mask cost less than a shift each way.
        return std::rotr(word, shift - radius * bits_per_cell) & unwrapped<radius>[shift];
    }
    /// The window that starts at the low bits of a stretch of line.
    [[nodiscard]] static Window window_in(std::uint64_t stretch) {
        const auto bits = static_cast<unsigned>(stretch);
        return {bits & Window::half_mask,
                (bits >> (Window::half_bits + bits_per_cell)) & Window::half_mask};
    }

    // These suppose a stone of the side on the cell, whether or not it is there yet.
    [[nodiscard]] Shape shape(Cell cell, int direction, Side side) const {
        return table_->shape(views(cell, direction), side);
    }
    [[nodiscard]] const LineThreats& threats(Cell cell, int direction, Side side) const {
        return table_->threats(views(cell, direction), side);
    }
    [[nodiscard]] Pattern pattern(Cell cell, Side side) const {
        Pattern pattern;
        for (int direction = 0; direction < direction_count; ++direction) {
            pattern.add(direction, shape(cell, direction, side));
        }
        return pattern;
    }

private:
    /// Where a cell lies in each of its four lines.
    struct Location {
        std::array<std::uint8_t, direction_count> word;
        std::array<std::uint8_t, direction_count> shift;
    };
    static constexpr int words_per_direction = 2 * Size::max_side;
    /// Rows lie so far apart that the distance of two spots tells both their offsets.
    static constexpr int spot_stride = Size::max_side + reach;
    static constexpr auto direction_bits = [] {
        constexpr std::array steps{1, spot_stride, spot_stride + 1, spot_stride - 1};
        std::array<std::uint8_t, std::size_t{spot_stride} * Size::max_side> bits{};
        for (int direction = 0; direction < direction_count; ++direction) {
            for (std::size_t distance = 1; distance < reach; ++distance) {
                bits[distance * steps[direction]] = 1 << direction;
            }
        }
        return bits;
    }();

    /// By a centre's shift: the bits of `around` that do not come from the word's other end.
    template <int radius>
    static constexpr auto unwrapped = [] {
        std::array<std::uint64_t, 64> masks{};
        for (int shift = 0; shift < 64; ++shift) {
            const int turn = shift - radius * bits_per_cell;
            masks[shift] = turn < 0 ? ~std::uint64_t{0} << -turn : ~std::uint64_t{0} >> turn;
        }
        return masks;
    }();

    [[nodiscard]] std::uint32_t views(Cell cell, int direction) const {
        return table_->views(window_in(around<reach>(cell, direction)));
    }

    const LineTable* table_;
    Size size_;
    Rule rule_;
    std::array<int, direction_count> steps_;
    std::array<std::uint64_t, std::size_t{direction_count} * words_per_direction> words_{};
    std::array<Location, max_cells> locations_{};
    std::array<std::int16_t, max_cells> spots_{};
};

/// A stone that stays until the end of the scope.
class TrialStone {
public:
    TrialStone(Lines& lines, Cell cell, Side side) : lines_(lines), cell_(cell), side_(side) {
        lines_.toggle(cell_, side_);
    }
    ~TrialStone() { lines_.toggle(cell_, side_); }
    TrialStone(const TrialStone&) = delete;
    TrialStone& operator=(const TrialStone&) = delete;

private:
    Lines& lines_;
    Cell cell_;
    Side side_;
};

}  // namespace zeno
