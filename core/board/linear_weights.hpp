#pragma once

#include <array>
#include <cstdint>

#include "core/position/units.hpp"

namespace zeno {

/// A cell code names the four line shapes that one side's stone would make there, in any order.
constexpr int cell_code_count = 3876;
/// A threat set says which of six kinds of threat a side could make with its next stone.
constexpr int threat_set_count = 64;
constexpr int max_policy_weight = 127;
/// Value weights are finer than rating points by this factor, since hundreds of them add up.
constexpr int value_per_point = 8;
constexpr int max_value_weight = 16000;

/// What an empty cell is worth for one side's code there. The two sides' weights add up.
struct CodeWeights {
    std::int16_t value_to_move = 0;  ///< To the side to move, if the code is its own.
    std::int16_t value_waiting = 0;  ///< To the side to move, if the code is its opponent's.
    std::uint8_t policy_to_move = 0;
    std::uint8_t policy_waiting = 0;
};

/// The linear rating and policy of one rule.
struct RuleWeights {
    /// By the side that owns the code, then by code.
    std::array<std::array<CodeWeights, cell_code_count>, 2> codes{};
    /// A value by the side to move, its threat set, and its opponent's.
    std::array<std::array<std::array<std::int16_t, threat_set_count>, threat_set_count>, 2>
        threats{};
};

}  // namespace zeno
