#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tournaments/match/game_result.hpp"
#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// Later releases have only added keys.
constexpr int results_version = 1;

struct Results {
    MatchSettings settings;
    std::vector<GameResult> games;
};

// The text of results.json is the head, a line for each game, and the tail. To add a game, write
// its line and a new tail over the old tail: the file stays valid and the cost stays the same.

[[nodiscard]] std::string results_head(const MatchSettings& settings);
[[nodiscard]] std::string results_line(const GameResult& game, bool is_first);
constexpr std::string_view results_tail = "\n  ]\n}\n";

/// Gets the settings, and then each game, so that a reader need not hold them all.
struct ResultsVisitor {
    std::function<void(const MatchSettings&)> on_settings;
    std::function<void(GameResult)> on_game;
};

/// Takes any layout of the same JSON, and a file whose last line was cut short. Throws
/// std::invalid_argument for other damage, and for games that do not fit the schedule.
void parse_results(std::istream& text, const ResultsVisitor& visitor);

/// The first setting that differs, as "size is 15, not 20". Nothing if the two are the same.
[[nodiscard]] std::optional<std::string> settings_difference(const MatchSettings& found,
                                                             const MatchSettings& wanted);

}  // namespace zeno::tournaments
