#include "tournaments/match/standings.hpp"

#include <algorithm>
#include <utility>

#include "core/player/random.hpp"

namespace zeno::tournaments {

Standings::Standings(MatchSettings settings, const std::vector<GameResult>& games)
    : settings_(std::move(settings)),
      schedule_(settings_),
      played_(schedule_.size()),
      players_(settings_.players.size()) {
    for (PlayerStanding& player : players_) {
        player.against.resize(players_.size());
    }
    if (settings_.sprt) {
        test_.emplace(*settings_.sprt, settings_.opening_count, settings_.shard.count == 1);
    }
    for (const GameResult& game : games) {
        add(game);
    }
}

void Standings::add(const GameResult& result) {
    played_.at(result.number - 1) = true;
    ++games_;
    if (!is_fault(result.reason)) {
        digests_.push_back(result.digest);
    }
    const ScheduledGame planned = schedule_.game(result.number);
    const ScheduledGame scheduled = as_played(planned, result, settings_);
    openers_.add(result, scheduled.black == planned.black ? Side::black : Side::white);
    add_side(result, Side::black, scheduled);
    add_side(result, Side::white, scheduled);

    const Pairing pairing = schedule_.pairings()[scheduled.pairing];
    const int half_points =
        result.half_points(scheduled.black == pairing.first ? Side::black : Side::white);
    const HalfPair half{opening_of(result, scheduled.round), half_points,
                        is_fault(result.reason) && half_points == 2 ? 1 : 0};
    if (const auto [other, is_new] = open_pairs_.emplace(scheduled.pair, half); !is_new) {
        // The two openings differ in self-play, and where the engines make them.
        const PairResult& pair = pairs_.emplace_back(
            PairResult{half.opening + other->second.opening, pairing.first, pairing.second,
                       half_points + other->second.half_points});
        if (test_) {
            test_->add(pair.opening, pair.half_points, half.forfeits + other->second.forfeits);
        }
        open_pairs_.erase(other);
    }
}

std::uint64_t Standings::opening_of(const GameResult& result, int round) const {
    if (!settings_.begun_by_0_1_0 && result.opening != 0) {
        return result.opening;
    }
    // A game without a key is known by its place among the match's openings.
    if (!settings_.opening_rule.empty()) {
        return result.digest;
    }
    if (settings_.opening_count == 0 && !settings_.generated_openings) {
        return 0;
    }
    const std::uint64_t place =
        settings_.generated_openings ? round : round % settings_.opening_count;
    return Random{settings_.opening_digest + settings_.seed, place}.next();
}

void Standings::add_side(const GameResult& result, Side side, const ScheduledGame& scheduled) {
    PlayerStanding& player = players_[side == Side::black ? scheduled.black : scheduled.white];
    const int other = side == Side::black ? scheduled.white : scheduled.black;
    player.total.add(result, side);
    player.against[other].add(result, side);
    player.usage += result.participant(side).usage;
    player.losses_by_reason.at(static_cast<std::size_t>(result.reason)) +=
        result.winner == opponent(side) ? 1 : 0;
}

std::vector<PairScores> Standings::pair_scores() const {
    std::map<std::pair<int, int>, PairScores> by_players;
    for (const PairResult& pair : pairs_) {
        by_players[{pair.first, pair.second}].add(pair.opening, pair.half_points);
    }
    std::vector<PairScores> scores;
    for (const auto [first, second] : schedule_.pairings()) {
        scores.push_back(std::move(by_players[{first, second}]));
    }
    return scores;
}

std::vector<JointRating> Standings::ratings() const {
    return fit_ratings(pairs_, static_cast<int>(players_.size()));
}

int Standings::repeats() const {
    std::vector<std::uint64_t> digests = digests_;
    std::ranges::sort(digests);
    return static_cast<int>(digests.end() - std::unique(digests.begin(), digests.end()));
}

}  // namespace zeno::tournaments
