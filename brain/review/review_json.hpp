#pragma once

#include <string>

#include "brain/review/player_summary.hpp"

namespace zeno::brain {

/// One object, as docs/review.md describes it. It has the key `source` if one is given.
[[nodiscard]] std::string review_json(const Review& review, protocol::Rows rows,
                                      const std::string& source = {});
/// An array with an object for each player.
[[nodiscard]] std::string players_json(const PlayerSummary& summary);

}  // namespace zeno::brain
