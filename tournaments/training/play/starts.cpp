#include "tournaments/training/play/starts.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"

namespace zeno::tournaments {

std::vector<League> parse_leagues(std::string_view text) {
    std::vector<League> leagues;
    for (const std::string_view league : protocol::split_at_commas(text)) {
        const std::size_t colon = league.find(':');
        if (colon == std::string_view::npos) {
            throw std::invalid_argument("expected a league such as freestyle:15, not " +
                                        protocol::excerpt(league));
        }
        leagues.push_back({protocol::parse_rule(protocol::trimmed(league.substr(0, colon))),
                           protocol::parse_size(protocol::trimmed(league.substr(colon + 1)))});
    }
    return leagues;
}

std::size_t TimeSharer::begin_game() {
    // Games in progress count as ordinary ones, or all threads would take the same league.
    const auto behind = std::ranges::min_element(accounts_, {}, [](const Account& account) {
        return std::pair{account.seconds * account.begun / std::max(account.ended, 1.0),
                         account.begun};
    });
    ++behind->begun;
    return behind - accounts_.begin();
}

void TimeSharer::end_game(std::size_t league, std::chrono::duration<double> time) {
    ++accounts_[league].ended;
    accounts_[league].seconds += time.count();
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

}  // namespace zeno::tournaments
