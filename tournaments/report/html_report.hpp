#pragma once

#include <filesystem>
#include <string>

#include "protocol/text/notation.hpp"
#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {

/// A self-contained page: the summary, Elo over the games, and each game on a board with the
/// engines' ratings. The records are read from `folder`.
[[nodiscard]] std::string html_report(const Results& results, const std::filesystem::path& folder,
                                      protocol::Rows rows);

}  // namespace zeno::tournaments
