#pragma once

#include <filesystem>
#include <string>

#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {

/// A self-contained page: the summary, Elo over the games, and each game on a board. The records
/// are read from `folder`.
[[nodiscard]] std::string html_report(const Results& results, const std::filesystem::path& folder);

}  // namespace zeno::tournaments
