#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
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
/// a name, a u32 version and a u32 CRC-32 of the rest.
///
///     "ZENONETW"  Version 3: u32 channels, least grades and blocks, and for each variant the
///                 arrays of `network::Layers`. Before it, the uncertainty's weights are
///                 padding. Version 1 has only the arrays, for 32, 0 and 0. The linear weights are
///                 the built-in ones.
///     "ZENOLINW"  Version 1: a `RuleWeights` for freestyle, standard, renju and caro (both kinds),
///                 as its members in order, unpadded. There is no network then, and the builder
///                 goes by the linear rating and policy.
///
/// The threat network, which guides the prover, is a second file of the first kind.
class Weights {
public:
    /// Throws std::invalid_argument with the cause if the bytes are not a whole weights file.
    explicit Weights(std::span<const std::byte> file);

    [[nodiscard]] static std::shared_ptr<const Weights> built_in();
    /// These weights, but with the other's network as the threat network in place of the built-in
    /// one. Throws std::invalid_argument if it has none.
    [[nodiscard]] Weights with_threat_network(const Weights& other) const;
    [[nodiscard]] const RuleWeights& for_rule(Rule rule) const;
    /// Null if there is no network.
    [[nodiscard]] const network::Layers* layers(Rule rule, Side mover) const;
    [[nodiscard]] const network::Layers& threat_layers(Rule rule, Side mover) const;
    /// Tells these weights from others, on any platform.
    [[nodiscard]] std::uint32_t checksum() const {
        return checksum_ ^ std::rotl(threat_checksum_, 1);
    }

private:
    std::uint32_t checksum_ = 0;
    std::uint32_t threat_checksum_ = 0;
    std::vector<RuleWeights> rules_;
    // Behind pointers, so that this header need not define the layers.
    std::shared_ptr<const std::vector<network::Layers>> variants_;
    std::shared_ptr<const std::vector<network::Layers>> threat_variants_;
};

}  // namespace zeno
