#pragma once

#include <optional>
#include <string>

#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

// When two sets of settings describe one match, although they are not equal.

/// The settings with which a command goes on from the games of a folder. A folder of release 0.1.0
/// keeps the defaults of that release.
[[nodiscard]] MatchSettings continued(MatchSettings wanted, const MatchSettings& found);

/// Why games that were played with `found` cannot be a part of the match `wanted`, which may have
/// more games. Nothing if they can.
[[nodiscard]] std::optional<std::string> match_mismatch(MatchSettings found,
                                                        const MatchSettings& wanted);

/// Makes two shards' settings comparable: each gets the digests that only the other has, and
/// `other` gets the paths of `first` for programs with equal digests, as machines' paths differ.
void align_shards(MatchSettings& first, MatchSettings& other);

}  // namespace zeno::tournaments
