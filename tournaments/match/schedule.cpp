#include "tournaments/match/schedule.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace zeno::tournaments {

ScheduledGame as_played(ScheduledGame scheduled, const GameResult& game,
                        const MatchSettings& settings) {
    if (settings.swap2 && game.black.name == settings.players.at(scheduled.white).name) {
        std::swap(scheduled.black, scheduled.white);
    }
    return scheduled;
}

Schedule::Schedule(const MatchSettings& settings) : games_(settings.games), shard_(settings.shard) {
    const int players = static_cast<int>(settings.players.size());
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
    // With an odd number of games, the last round has only the first game of each pair.
    const int whole_pairs = games_ / 2 * count;
    const bool is_paired = index < 2 * whole_pairs;
    const int pair = is_paired ? index / 2 : index - whole_pairs;
    const bool is_return = is_paired && index % 2 == 1;
    const auto [first, second] = pairings_[pair % count];
    return {.round = pair / count,
            .pairing = pair % count,
            .pair = pair,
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
