#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// Two games for each pairing of mock brains, each named after its arguments and its place. The
/// limits are so wide that a loaded machine cannot break them.
inline MatchSettings mock_match(const std::vector<std::string>& behaviours) {
    constexpr Milliseconds ample{60'000};
    MatchSettings settings;
    settings.games = 2;
    settings.tolerances = {ample, ample, ample};
    for (const std::string& behaviour : behaviours) {
        Player& player = settings.players.emplace_back();
        player.name = behaviour + " #" + std::to_string(settings.players.size());
        player.launch = find_program(ZENO_MOCK_BRAIN);
        player.turn_time = ample;
        std::istringstream words{behaviour};
        for (std::string word; words >> word;) {
            player.launch.arguments.push_back(word);
        }
    }
    return settings;
}

}  // namespace zeno::tournaments
