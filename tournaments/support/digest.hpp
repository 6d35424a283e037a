#pragma once

#include <cstdint>
#include <span>

#include "core/player/random.hpp"
#include "core/position/types.hpp"

namespace zeno::tournaments {

/// A hash of moves in their order, the same on every platform. Pass an earlier digest to go on
/// from it.
[[nodiscard]] constexpr std::uint64_t digest_of(std::span<const Point> moves,
                                                std::uint64_t digest = 0) {
    for (const Point move : moves) {
        digest =
            Random{digest, static_cast<std::uint64_t>(move.y * Size::max_side + move.x)}.next();
    }
    return Random{digest}.next();
}

}  // namespace zeno::tournaments
