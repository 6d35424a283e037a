#pragma once

#include <string>
#include <vector>

#include "tournaments/match/standings.hpp"

namespace zeno::tournaments {

struct SummaryTable {
    std::string title;
    std::vector<std::vector<std::string>> rows;  ///< The first holds the headings.
};

/// What there is to say about a match, as plain text for the terminal or the page to lay out.
struct Summary {
    std::string title;
    std::string conditions;
    std::vector<SummaryTable> tables;
    std::vector<std::string> conclusions;
};

[[nodiscard]] Summary summarise(const Standings& standings);
[[nodiscard]] std::string summary_text(const Summary& summary);

/// One short line for the progress bar.
[[nodiscard]] std::string running_score(const Standings& standings);

}  // namespace zeno::tournaments
