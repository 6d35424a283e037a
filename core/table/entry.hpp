#pragma once

#include <array>
#include <cstdint>

#include "core/position/cell.hpp"
#include "core/position/score.hpp"

namespace zeno {

/// What a parent needs to know of a position.
struct Stats {
    Score score;
    std::uint64_t effort = 1;
    Log uncertainty{};
};

/// What the table knows of a position.
struct Entry {
    static constexpr int max_moves = 5;

    Score score;
    /// Positions built from this one on, itself included. The table keeps twelve binary digits.
    std::uint64_t effort = 1;
    /// Of a rating: a mean over the positions that it comes from. The table rounds it.
    Log uncertainty{};
    /// The first moves of its list, best first, in the table's frame. A leaf has none, and a
    /// proved position keeps only the move to play.
    std::array<std::uint16_t, max_moves> moves{};
    int move_count = 0;
    /// Whether the list goes on after those moves.
    bool has_more = true;

    [[nodiscard]] Stats stats() const { return {score, effort, uncertainty}; }
};

}  // namespace zeno
