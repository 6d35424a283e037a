#pragma once

#include <span>
#include <string>
#include <vector>

#include "protocol/files/openings.hpp"
#include "tournaments/training/play/game.hpp"
#include "tournaments/training/play/starts.hpp"

namespace zeno::tournaments {

// Files keep these texts, and compare them when a run goes on. So their wording must stay.

/// Such as `400 ms a game, `, to stand before the next. Empty without a game clock.
[[nodiscard]] std::string describe_clock(const GameClock& clock);
/// Such as `200 nodes, renju:15x15`.
[[nodiscard]] std::string describe_play(const Pace& pace, const std::vector<League>& leagues);
/// Such as `, 26 openings 0123abcd`, with a checksum of their moves. Empty if there are none.
[[nodiscard]] std::string describe_openings(std::span<const protocol::OpeningMoves> openings,
                                            Size size);
/// Such as `weights 0123abcd, tapered`, with a checksum of the weights.
[[nodiscard]] std::string describe_engine(const Settings& settings);

}  // namespace zeno::tournaments
