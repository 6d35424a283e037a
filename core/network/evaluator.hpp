#pragma once

#include <cstdint>
#include <span>

#include "core/board/board.hpp"

namespace zeno::network {

struct Verdict {
    Rating rating;    ///< The log-odds of the mover's expected score.
    Log uncertainty;  ///< As in `Summary`.
};

/// Rates a position and its moves. Neither side has a four on the board.
class Evaluator {
public:
    virtual ~Evaluator() = default;

    /// Also writes each cell's policy, which is never 0. It leaves the board as it was.
    [[nodiscard]] virtual Verdict evaluate(Board& board, const Summary& summary,
                                           std::span<std::uint8_t> policies) = 0;
};

}  // namespace zeno::network
