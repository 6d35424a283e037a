#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/lines/threats.hpp"
#include "core/network/inputs.hpp"
#include "core/position/position.hpp"

namespace zeno::tournaments {

/// What the rating and the policy see of a position, for training them.
///
/// Sixteen line shapes, weakest first, make a cell code: for shapes a <= b <= c <= d it is
/// C(a, 1) + C(b + 1, 2) + C(c + 2, 3) + C(d + 3, 4). `Shape` lists them.
struct Features {
    struct EmptyCell {
        Point point;
        std::uint16_t mover_code = 0;
        std::uint16_t waiter_code = 0;
        /// Whether the builder would list the move: it is legal, and answers the threat if any.
        bool is_listed = false;
    };
    std::vector<EmptyCell> cells;
    std::vector<CellState> looks;  ///< Of every cell, for the side to move.
    Threats mover_threats = 0;
    Threats waiter_threats = 0;
    /// Whether the builder would use the static rating here: nobody has a four on the board,
    /// and the mover has no win by fours.
    bool is_rated = false;
};

[[nodiscard]] Features features_of(const Position& position);

}  // namespace zeno::tournaments
