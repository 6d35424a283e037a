#pragma once

#include <vector>

#include "tournaments/match/game_result.hpp"
#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// Two players by their places in the settings, the earlier one first.
struct Pairing {
    int first = 0;
    int second = 0;
};

struct ScheduledGame {
    int round = 0;    ///< One opening, for a pair of each pairing or a game of self-play.
    int pairing = 0;  ///< An index into `Schedule::pairings`.
    int pair = 0;     ///< The same for the two games of a pairing in a round, and for no other.
    int black = 0;
    int white = 0;
};

/// The same with the colours that the game had, which under an opening rule the players settle.
[[nodiscard]] ScheduledGame as_played(ScheduledGame scheduled, const GameResult& game,
                                      const MatchSettings& settings);

/// Which game has which number. It is worked out, not stored, and the same in every shard.
class Schedule {
public:
    static constexpr int max_games = 10'000'000;

    /// Throws std::invalid_argument without two players, or for no games or too many.
    explicit Schedule(const MatchSettings& settings);

    [[nodiscard]] const std::vector<Pairing>& pairings() const { return pairings_; }
    [[nodiscard]] int rounds() const { return is_self_play_ ? games_ : (games_ + 1) / 2; }
    /// Games are numbered from 1 to this, over all shards.
    [[nodiscard]] int size() const { return games_ * static_cast<int>(pairings_.size()); }
    [[nodiscard]] ScheduledGame game(int number) const;

    /// A pair is never split between shards.
    [[nodiscard]] bool is_in_shard(int number) const { return shard_.owns(game(number).pair); }
    [[nodiscard]] int shard_size() const;

private:
    std::vector<Pairing> pairings_;
    int games_;
    std::vector<int> odd_games_;
    bool is_self_play_;
    Shard shard_;
};

}  // namespace zeno::tournaments
