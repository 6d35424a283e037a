#pragma once

#include <cstdint>
#include <span>

#include "core/board/board.hpp"

namespace zeno::network {

/// Rates a position and its moves. Neither side has a four on the board.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// Returns the log-odds of the mover's expected score, and writes each cell's policy, which is
    /// never 0. It leaves the board as it was.
    [[nodiscard]] virtual Rating evaluate(Board& board, const Summary& summary,
                                          std::span<std::uint8_t> policies) = 0;
};

}  // namespace zeno::network
