#pragma once

#include <optional>

#include "core/search/node.hpp"
#include "core/search/tuning.hpp"
#include "core/time/time_budget.hpp"

namespace zeno {

/// Ends a search before its budget's limit. It takes less than the target for a clear move or a
/// dead draw, and more while the best move changes or its rating falls.
class EarlyStop {
public:
    /// The tuning must outlive it.
    EarlyStop(const TimeBudget& budget, const Tuning& tuning, const Position& position);

    /// Call after each step, with the root's moves by merit and the time so far.
    [[nodiscard]] bool is_due(std::span<const Child> moves, Clock::duration elapsed);

private:
    /// The time that is due, as a factor on the target.
    [[nodiscard]] Log stretch(std::span<const Child> moves, Clock::duration elapsed) const;

    Clock::duration target_;
    const Tuning& tuning_;
    bool is_crowded_;
    Cell best_ = no_cell;
    Clock::duration best_since_{};
    std::optional<Rating> early_rating_;
};

}  // namespace zeno
