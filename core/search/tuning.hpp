#pragma once

#include <span>
#include <string_view>

namespace zeno {

/// The builder's constants.
struct Tuning {
    int rank_cost = 256;
};

/// One constant as a tuner sees it.
struct Tunable {
    std::string_view name;
    int Tuning::*value;
    int min;
    int max;
    int step;  ///< A change just large enough to show in games.
};

[[nodiscard]] std::span<const Tunable> tunables();

}  // namespace zeno
