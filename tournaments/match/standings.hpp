#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "tournaments/match/game_result.hpp"
#include "tournaments/match/schedule.hpp"

namespace zeno::tournaments {

/// One player's results, against one opponent or against all.
struct Score {
    int wins = 0;
    int draws = 0;
    int losses = 0;
    Pentanomial pairs;  ///< Only those with both games played.

    [[nodiscard]] int games() const { return wins + draws + losses; }
    [[nodiscard]] double points() const { return wins + draws / 2.0; }
    /// A half if there is no game.
    [[nodiscard]] double share() const { return games() == 0 ? 0.5 : points() / games(); }
};

struct PlayerStanding {
    Score total;
    std::vector<Score> against;  ///< By the opponent's place in the settings.
    Usage usage;
    std::array<int, reason_names.size()> losses_by_reason{};
};

/// Where a sequential test stands. Once it has decided, further games change nothing.
struct SprtState {
    SprtVerdict verdict = SprtVerdict::undecided;
    double log_likelihood_ratio = 0;
    std::uint64_t pairs = 0;
};

/// The running totals of a match. Of a game it keeps one bit and the digest.
class Standings {
public:
    explicit Standings(MatchSettings settings, const std::vector<GameResult>& games = {});

    /// The game must be in the schedule, and new.
    void add(const GameResult& result);

    [[nodiscard]] const MatchSettings& settings() const { return settings_; }
    [[nodiscard]] const Schedule& schedule() const { return schedule_; }
    [[nodiscard]] bool has(int number) const { return played_.at(number - 1); }
    [[nodiscard]] int games() const { return games_; }
    [[nodiscard]] const PlayerStanding& player(int index) const { return players_.at(index); }
    /// The players' indices, best score first.
    [[nodiscard]] std::vector<int> ranking() const;
    /// How many games, of those without a fault, have the very moves of an earlier one.
    [[nodiscard]] int repeats() const;
    /// A shard stays undecided: it sees only a part of the evidence.
    [[nodiscard]] const SprtState& sprt() const { return sprt_; }

private:
    void add_side(const GameResult& result, Side side, const ScheduledGame& scheduled);
    void add_pair(Pairing pairing, int half_points_of_first);

    MatchSettings settings_;
    Schedule schedule_;
    std::vector<bool> played_;
    int games_ = 0;
    std::vector<PlayerStanding> players_;
    std::map<int, int> open_pairs_;  ///< The first player's half points in pairs with one game.
    std::vector<std::uint64_t> digests_;
    SprtState sprt_;
};

}  // namespace zeno::tournaments
