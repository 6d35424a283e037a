#pragma once

#include <cstdint>
#include <span>

#include "core/engine.hpp"
#include "core/player/random.hpp"

namespace zeno {

constexpr int top_level = 7;

/// The limit on positions of a level below the top.
[[nodiscard]] std::uint64_t positions_at_level(int level, const Limits& limits);

/// Plays the levels below the top. They fail as people do: they look at few moves, overlook
/// stones away from the last moves, and do not see long combinations. None misses its own five.
class WeakPlayer {
public:
    /// The same seed, position and last moves give the same move, unless `limits` cuts it short.
    /// The report's first move is the one to play, and the rest is what the player believes.
    [[nodiscard]] Report think(int level, const Position& position,
                               std::span<const Point> last_moves, Limits limits,
                               std::uint64_t seed);

private:
    /// A separate table, so that hints and pondering do not make it stronger.
    Engine engine_{Settings{.memory_bytes = std::uint64_t{4} << 20, .tuning = {}, .weights = {}}};
};

/// Which moves count as equal to the best.
struct Tolerance {
    int points;
    std::uint64_t effort_ratio;  ///< The best move may have had so many times their effort.
};

/// Puts first one of the moves that are equal to the best, or a mirror image of it.
void vary_move(Report& report, const Position& position, Tolerance tolerance,
               std::span<const Point> barred, Random& random);

}  // namespace zeno
