#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/board/kernels.hpp"
#include "core/board/key.hpp"
#include "core/position/position.hpp"

namespace zeno {

/// A position's keys under every symmetry. Each is the XOR of a random word for every stone, for
/// the side to move, and for the size and rule, so the order of the moves leaves no trace.
class SymmetricKeys {
public:
    explicit SymmetricKeys(const Position& position);

    /// Plays the side's move, or takes it back.
    void toggle(Cell cell, Side side) {
        const simd::KeyLanes words = move_words_[index_of(side)][cell];
        for (int lane = 0; lane < max_symmetries; ++lane) {
            keys_.lanes[lane] ^= words.lanes[lane];
        }
    }

    void pass();

    [[nodiscard]] Key key() const;
    /// Tells mirror images apart.
    [[nodiscard]] std::int64_t plain_key() const { return keys_.lanes[0]; }
    /// The keys after each of the moves, without making them.
    void keys_after(std::span<const Cell> moves, Side side, std::uint64_t* keys) const {
        simd::least_keys(keys_, move_words_[index_of(side)].data(), moves, keys);
    }
    /// Whether some mirror image is the position itself, so that some moves are equivalent.
    [[nodiscard]] bool is_symmetric() const;

    // The table holds cells as they lie in the mirror image with the least key.
    [[nodiscard]] Cell to_table(Cell cell, Key key) const { return images_[cell][key.symmetry()]; }
    [[nodiscard]] Cell from_table(Cell cell, Key key) const {
        // The two quarter turns undo each other, and every other symmetry undoes itself.
        constexpr std::array inverse{0, 1, 2, 3, 4, 6, 5, 7};
        return images_[cell][inverse[key.symmetry()]];
    }

private:
    simd::KeyLanes keys_;
    int symmetries_;
    /// By side and cell: the stone's words and the change of turn.
    std::array<std::vector<simd::KeyLanes>, 2> move_words_;
    std::vector<std::array<std::uint16_t, max_symmetries>> images_;
};

}  // namespace zeno
