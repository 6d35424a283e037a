#pragma once

#include <string>
#include <vector>

#include "tournaments/match/standings.hpp"
#include "tournaments/results/rating_list.hpp"

namespace zeno::tournaments {

struct SummaryTable {
    std::string title;
    std::vector<std::vector<std::string>> rows;  ///< The first holds the headings.
};

/// What there is to say about a match, as plain text for the terminal or the page to lay out.
struct MatchSummary {
    std::string title;
    std::string conditions;
    std::vector<SummaryTable> tables;
    std::vector<std::string> conclusions;
};

/// With the ratings of the joint fit, in the order of the settings.
[[nodiscard]] std::vector<RatingList::Engine> rated_players(const Standings& standings);
/// The indices of the players, best first.
[[nodiscard]] std::vector<int> ranking_of(const std::vector<RatingList::Engine>& players);

[[nodiscard]] MatchSummary summarise(const Standings& standings);
/// The games whose end one engine saw long before the other, at most `most`, by the widest gaps.
[[nodiscard]] std::optional<SummaryTable> foresight_table(const std::vector<GameResult>& games,
                                                          std::size_t most);
[[nodiscard]] std::string table_text(const SummaryTable& table);
[[nodiscard]] std::string summary_text(const MatchSummary& summary);
[[nodiscard]] std::string rating_list_text(const RatingList& list);

/// One short line for the progress bar.
[[nodiscard]] std::string running_score(const Standings& standings);

}  // namespace zeno::tournaments
