#include "tournaments/training/play/starts.hpp"

#include <algorithm>
#include <stdexcept>

#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno {

std::vector<std::string_view> split_list(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

std::vector<League> parse_leagues(std::string_view text) {
    std::vector<League> leagues;
    for (const std::string_view league : split_list(text, ',')) {
        const std::vector<std::string_view> parts = split_list(league, ':');
        if (parts.size() != 2) {
            throw std::invalid_argument("expected a league such as freestyle:15, not " +
                                        excerpt(league));
        }
        leagues.push_back({parse_rule(parts[0]), parse_size(parts[1])});
    }
    return leagues;
}

SelfPlayGame Starts::game(std::uint32_t number, Engine& judge) const {
    const League& league = leagues.at(number % leagues.size());
    SelfPlayGame start;
    start.number = number;
    start.size = league.size;
    start.rule = league.rule;
    if (openings.empty()) {
        OpeningRecipe for_league = recipe;
        for_league.size = league.size;
        for_league.rule = league.rule;
        start.opening = balanced_opening(judge, for_league, number).moves;
    } else {
        start.opening = openings[number % openings.size()];
    }
    return start;
}

}  // namespace zeno
