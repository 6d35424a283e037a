#pragma once

#include <string>

#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {

/// HTML with an SVG of Elo and its interval over the games: the first player's in a match of two,
/// and otherwise every player's in the joint fit.
[[nodiscard]] std::string elo_chart(const Results& results);

}  // namespace zeno::tournaments
