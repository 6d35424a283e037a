#pragma once

#include <cstdint>

#include "core/position/symmetry.hpp"

namespace zeno {

/// The least of a position's keys, one for each symmetry. Each ends in its symmetry's number, so
/// taking the least also tells which mirror image stands for the position in the table.
class Key {
public:
    static constexpr int symmetry_bits = 3;

    constexpr Key() = default;
    constexpr explicit Key(std::uint64_t least) : bits_(least) {}

    /// The same for all mirror images.
    [[nodiscard]] constexpr std::uint64_t identity() const { return bits_ >> symmetry_bits; }
    [[nodiscard]] constexpr int symmetry() const {
        return static_cast<int>(bits_ % max_symmetries);
    }

private:
    std::uint64_t bits_ = 0;
};

}  // namespace zeno
