#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/game/types.hpp"

namespace zeno {

namespace network {
struct Layers;
}

/// A cell code names the four line shapes that one side's stone would make there, in any order.
constexpr int cell_code_count = 3876;
/// A threat set says which of six kinds of threat a side could make with its next stone.
constexpr int threat_set_count = 64;
/// A move's policy is the logarithm of its chance to be best times this, plus a constant.
constexpr int policy_per_logit = 8;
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

/// Weights for every rule, from one of two kinds of file. Both are little-endian, and start with
/// a name, u32 version (1) and u32 CRC-32 of the rest. Structs are their members in order,
/// unpadded.
///
///     "ZENONETW"  A `network::Layers` for each variant. The linear weights are the built-in ones.
///     "ZENOLINW"  A `RuleWeights` for freestyle, standard, renju and caro (both kinds). There is
///                 no network then, and the builder goes by the linear rating and policy.
class Weights {
public:
    /// Throws std::invalid_argument with the cause if the bytes are not a whole weights file.
    explicit Weights(std::span<const std::byte> file);

    [[nodiscard]] static std::shared_ptr<const Weights> built_in();
    [[nodiscard]] const RuleWeights& for_rule(Rule rule) const;
    /// Null if there is no network.
    [[nodiscard]] const network::Layers* layers(Rule rule, Side mover) const;

private:
    std::vector<RuleWeights> rules_;
    /// Behind a pointer, so that this header need not define the layers.
    std::shared_ptr<const std::vector<network::Layers>> variants_;
};

}  // namespace zeno
