#pragma once

#include <atomic>
#include <optional>

#include "core/time/time_budget.hpp"

namespace zeno {

/// When a thread must stop, whatever it is doing.
struct StopCondition {
    std::optional<Clock::time_point> deadline;
    const std::atomic<bool>* flag = nullptr;  ///< Another thread may set it.

    [[nodiscard]] bool is_met() const {
        return (deadline && Clock::now() >= *deadline) ||
               (flag != nullptr && flag->load(std::memory_order_relaxed));
    }
};

}  // namespace zeno
