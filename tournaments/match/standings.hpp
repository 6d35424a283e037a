#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "tournaments/match/game_result.hpp"
#include "tournaments/match/schedule.hpp"
#include "tournaments/statistics/joint_ratings.hpp"

namespace zeno::tournaments {

/// One player's results, against one opponent or against all.
struct MatchScore {
    int wins = 0;
    int draws = 0;
    int losses = 0;

    void add(const GameResult& game, Side side) {
        ++(!game.winner ? draws : game.winner == side ? wins : losses);
    }
    [[nodiscard]] int games() const { return wins + draws + losses; }
    [[nodiscard]] double points() const { return wins + draws / 2.0; }
    /// A half if there is no game.
    [[nodiscard]] double share() const { return games() == 0 ? 0.5 : points() / games(); }
};

struct PlayerStanding {
    MatchScore total;
    std::vector<MatchScore> against;  ///< By the opponent's place in the settings.
    Usage usage;
    std::array<int, reason_names.size()> losses_by_reason{};
};

/// The running totals of a match. It keeps a digest of each game and the result of each pair.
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
    /// Of whoever had Black, or under an opening rule placed the first stone.
    [[nodiscard]] const MatchScore& openers() const { return openers_; }
    /// Those with both games played, in the order in which they were completed.
    [[nodiscard]] const std::vector<PairResult>& pairs() const { return pairs_; }
    /// For each of the schedule's pairings, from the side of its first player.
    [[nodiscard]] std::vector<PairScores> pair_scores() const;
    [[nodiscard]] std::vector<JointRating> ratings() const;
    /// How many games, of those without a fault, have the very moves of an earlier one.
    [[nodiscard]] int repeats() const;
    [[nodiscard]] const std::optional<SequentialTest>& test() const { return test_; }

private:
    /// For the pairing's first player.
    struct HalfPair {
        std::uint64_t opening = 0;
        int half_points = 0;
        int forfeits = 0;
    };

    void add_side(const GameResult& result, Side side, const ScheduledGame& scheduled);
    [[nodiscard]] std::uint64_t opening_of(const GameResult& result, int round) const;

    MatchSettings settings_;
    Schedule schedule_;
    std::vector<bool> played_;
    int games_ = 0;
    std::vector<PlayerStanding> players_;
    MatchScore openers_;
    std::map<int, HalfPair> open_pairs_;
    std::vector<PairResult> pairs_;
    std::vector<std::uint64_t> digests_;
    std::optional<SequentialTest> test_;
};

}  // namespace zeno::tournaments
