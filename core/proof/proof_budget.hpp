#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/board/board.hpp"
#include "core/table/table.hpp"
#include "core/time/stop_condition.hpp"

namespace zeno {

/// What one call of a prover may spend.
struct ProofBudget {
    std::uint64_t nodes = 0;      ///< Moves made, not counting its searches by fours.
    std::uint64_t positions = 0;  ///< New proofs stored.
    StopCondition stop;
    /// The search by threats gives up once a proof looks so much work. Without it, it goes on.
    std::optional<Log> most_work{};
    /// If set, it is asked for further `positions` when those are used up.
    std::function<std::uint64_t()> more_positions{};
};

struct ProofResult {
    bool is_proved = false;
    /// No threat is left to try, so a further call is of no use.
    bool is_exhausted = false;
    std::uint64_t nodes = 0;  ///< Its searches by fours included.
    std::uint64_t positions = 0;
    std::uint64_t places_filled = 0;  ///< In the table.
};

/// Stores a proof of the board's position, unless the table has one as short, and charges a new
/// position to the budget. Returns the length that the table now has, or nothing if the budget has
/// no room.
[[nodiscard]] std::optional<int> store_proof(const Board& board, Table& table, Key key, Score score,
                                             Cell move, ProofBudget& budget, ProofResult& result);

}  // namespace zeno
