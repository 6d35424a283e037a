#pragma once

#include "core/position/cell.hpp"
#include "core/time/time_budget.hpp"

namespace zeno {

/// Ends a search between its budget's target and limit, once the best move is settled.
class EarlyStop {
public:
    explicit EarlyStop(const TimeBudget& budget) : target_(budget.target) {}

    /// Call after each step, with the best move and the time so far.
    [[nodiscard]] bool is_due(Cell best, Clock::duration elapsed) {
        if (best != best_) {
            best_ = best;
            best_since_ = elapsed;
        }
        return elapsed >= target_ && best_since_ <= elapsed / 2;
    }

private:
    Clock::duration target_;
    Cell best_ = no_cell;
    Clock::duration best_since_{};
};

}  // namespace zeno
