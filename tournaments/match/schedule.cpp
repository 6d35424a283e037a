#include "tournaments/match/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "tournaments/statistics/joint_ratings.hpp"

namespace zeno::tournaments {

ScheduledGame as_played(ScheduledGame scheduled, const GameResult& game,
                        const MatchSettings& settings) {
    if (!settings.opening_rule.empty() &&
        game.black.name == settings.players.at(scheduled.white).name) {
        std::swap(scheduled.black, scheduled.white);
    }
    return scheduled;
}

Schedule::Schedule(const MatchSettings& settings)
    : games_(settings.games),
      odd_games_(settings.earlier_odd_games),
      is_self_play_(settings.self_play),
      shard_(settings.shard) {
    odd_games_.push_back(games_);
    const int players = static_cast<int>(settings.players.size());
    if (players > max_rated_engines) {
        throw std::invalid_argument(
            fmt::format("a match has at most {} engines", max_rated_engines));
    }
    for (int first = 0; first < (settings.gauntlet ? 1 : players); ++first) {
        for (int second = first + 1; second < players; ++second) {
            pairings_.push_back({first, second});
        }
    }
    if (pairings_.empty() || games_ < 1 || games_ > max_games / std::ssize(pairings_)) {
        throw std::invalid_argument(
            fmt::format("a match needs two engines, and from 1 to {} games in all", max_games));
    }
}

ScheduledGame Schedule::game(int number) const {
    const int count = static_cast<int>(pairings_.size());
    const int index = number - 1;
    const int round = index / (2 * count);
    const int place = index % (2 * count);
    // An odd number of games ends a match within a round, whose first games then all come first.
    const bool is_split = std::ranges::count(odd_games_, 2 * round + 1) > 0;
    const int pairing = is_split ? place % count : place / 2;
    const bool is_return = is_split ? place >= count : place % 2 == 1;
    const auto [first, second] = pairings_[pairing];
    return {.round = is_self_play_ ? index : round,
            .pairing = pairing,
            .pair = round * count + pairing,
            .black = is_return ? second : first,
            .white = is_return ? first : second};
}

int Schedule::shard_size() const {
    int count = 0;
    for (int number = 1; number <= size(); ++number) {
        count += is_in_shard(number) ? 1 : 0;
    }
    return count;
}

}  // namespace zeno::tournaments
