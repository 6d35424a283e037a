#pragma once

#include <vector>

#include "tournaments/commands/options.hpp"
#include "tournaments/match/settings.hpp"

namespace zeno {

/// `--engine`, the options that describe the engine before them, and the limits for all engines.
void add_player_options(Options& options);

/// At least two players, with distinct names: a single engine plays itself.
[[nodiscard]] std::vector<Player> players_from(const Options& options);

}  // namespace zeno
