#pragma once

#include <cstdint>

#include "core/engine.hpp"
#include "core/player/opening.hpp"

namespace zeno {

struct OpeningChoice {
    Opening opening;  ///< After the step.
    int rating = 0;   ///< What Black can expect from there.
};

/// Plays the rest of the opening's present step, under any rule. Stones after which the opponent
/// may swap are chosen to leave a level game, and others to be best. Another seed gives another
/// choice among equals. If it decides to add stones instead of choosing a colour, it places them.
[[nodiscard]] OpeningChoice choose_opening_step(Engine& engine, const Opening& opening,
                                                const Limits& limits, std::uint64_t seed);

}  // namespace zeno
