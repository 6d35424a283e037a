#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/board/linear_weights.hpp"
#include "core/position/types.hpp"

namespace zeno {

namespace network {
struct Layers;
}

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
