#pragma once

#include <vector>

#include "protocol/support/options.hpp"
#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// `--engine`, the options that describe the engine before them, and the limits for all engines.
void add_player_options(protocol::Options& options);

/// At least two players, with distinct names: a single engine plays itself.
[[nodiscard]] std::vector<Player> players_from(const protocol::Options& options);

}  // namespace zeno::tournaments
