#include "tournaments/match/standings.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace zeno::tournaments {

Standings::Standings(MatchSettings settings, const std::vector<GameResult>& games)
    : settings_(std::move(settings)),
      schedule_(settings_),
      played_(schedule_.size()),
      players_(settings_.players.size()) {
    for (PlayerStanding& player : players_) {
        player.against.resize(players_.size());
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
    const ScheduledGame scheduled = as_played(schedule_.game(result.number), result, settings_);
    add_side(result, Side::black, scheduled);
    add_side(result, Side::white, scheduled);

    const Pairing pairing = schedule_.pairings()[scheduled.pairing];
    const int half_points =
        result.half_points(scheduled.black == pairing.first ? Side::black : Side::white);
    if (const auto [other, is_new] = open_pairs_.emplace(scheduled.pair, half_points); !is_new) {
        add_pair(pairing, other->second + half_points);
        open_pairs_.erase(other);
    }
}

void Standings::add_side(const GameResult& result, Side side, const ScheduledGame& scheduled) {
    PlayerStanding& player = players_[side == Side::black ? scheduled.black : scheduled.white];
    const int other = side == Side::black ? scheduled.white : scheduled.black;
    const bool won = result.winner == side;
    const bool lost = result.winner == opponent(side);
    for (Score* score : {&player.total, &player.against[other]}) {
        score->wins += won ? 1 : 0;
        score->losses += lost ? 1 : 0;
        score->draws += result.winner ? 0 : 1;
    }
    player.usage += result.participant(side).usage;
    player.losses_by_reason.at(static_cast<std::size_t>(result.reason)) += lost ? 1 : 0;
}

void Standings::add_pair(Pairing pairing, int half_points_of_first) {
    const auto credit = [&](int player, int other, int half_points) {
        players_[player].total.pairs.add(half_points);
        players_[player].against[other].pairs.add(half_points);
    };
    credit(pairing.first, pairing.second, half_points_of_first);
    credit(pairing.second, pairing.first, 4 - half_points_of_first);

    if (settings_.sprt && sprt_.verdict == SprtVerdict::undecided) {
        const Pentanomial& pairs = players_.front().total.pairs;
        const bool is_whole = settings_.shard.count == 1;
        sprt_ = {is_whole ? settings_.sprt->verdict(pairs) : SprtVerdict::undecided,
                 settings_.sprt->log_likelihood_ratio(pairs), pairs.pairs()};
    }
}

std::vector<int> Standings::ranking() const {
    std::vector<int> order(players_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return std::pair{-players_[i].total.share(), i}; });
    return order;
}

int Standings::repeats() const {
    std::vector<std::uint64_t> digests = digests_;
    std::ranges::sort(digests);
    return static_cast<int>(digests.end() - std::unique(digests.begin(), digests.end()));
}

}  // namespace zeno::tournaments
