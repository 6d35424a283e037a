#pragma once

#include "protocol/support/options.hpp"
#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// The options of `play` that decide which games are played and how.
void add_match_options(protocol::Options& options);
/// All but the count and the digest of `--openings`.
[[nodiscard]] MatchSettings match_settings(const protocol::Options& options);

}  // namespace zeno::tournaments
