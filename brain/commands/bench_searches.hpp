#pragma once

#include <functional>
#include <string>

#include "core/engine.hpp"

namespace zeno::brain {

struct BenchTotals {
    Report sum;             ///< The counts and times of all searches, and the last one's table.
    std::string signature;  ///< Any change of play changes it.
};

/// Builds so many positions on each of `bench_positions`, from an empty table.
[[nodiscard]] BenchTotals run_bench_searches(
    Engine& engine, std::uint64_t positions,
    const std::function<void(const Position&, const Report&)>& on_report = {});

}  // namespace zeno::brain
