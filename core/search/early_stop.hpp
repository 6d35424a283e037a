#pragma once

#include <optional>

#include "core/search/node.hpp"
#include "core/search/tuning.hpp"
#include "core/time/time_budget.hpp"

namespace zeno {

/// Ends a search before its budget's limit. It takes less than the target for a clear move, a dead
/// draw or a position that is searched already, and more where the rating falls or the game is near
/// its decision.
class EarlyStop {
public:
    /// The tuning must outlive it.
    EarlyStop(const TimeBudget& budget, const Tuning& tuning, const Position& position);

    /// Call after each step, with the root's moves by merit and the time so far.
    [[nodiscard]] bool is_due(std::span<const Child> moves, Clock::duration elapsed);

private:
    // Factors on the target.
    [[nodiscard]] Log stakes(Rating rating) const;
    [[nodiscard]] Log doubt(std::span<const Child> moves) const;

    Clock::duration target_;
    const Tuning& tuning_;
    int stones_;
    bool is_crowded_;
    std::optional<std::uint64_t> inherited_effort_;  ///< From earlier searches, through the table.
    std::optional<Rating> early_rating_;
};

}  // namespace zeno
