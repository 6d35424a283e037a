#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/position/score.hpp"
#include "core/position/types.hpp"

namespace zeno {

/// One move at the root. Everything is seen from the side that plays it.
struct MoveReport {
    Point move;
    int rating = 0;
    std::uint64_t effort = 0;  ///< Positions built below it, in this search or in earlier ones.
    Outcome outcome = Outcome::open;
    int plies = 0;  ///< For a win or loss: at most this many stones to the five, its own included.
};

struct TableReport {
    std::uint64_t capacity = 0;  ///< Positions.
    std::uint64_t used = 0;
    std::uint64_t bytes = 0;
};

struct Report {
    /// The moves that were rated, with symmetric ones once. The first is the move to play.
    /// It is empty only if the board is full.
    std::vector<MoveReport> moves;
    std::vector<Point> main_line;  ///< After a proved win it runs to the five.
    Outcome outcome = Outcome::open;
    int rating = 0;
    int plies = 0;  ///< For a win or loss: at most this many stones to the five.

    std::uint64_t positions = 0;    ///< Newly rated and stored by this search.
    std::uint64_t probe_nodes = 0;  ///< Stones tried by the searches by fours and by threats.
    std::uint64_t moves_made = 0;   ///< By the builder, to reach and rate its positions.
    std::chrono::microseconds elapsed{};
    TableReport table;
};

}  // namespace zeno
