#include "tournaments/report/summary_json.hpp"

#include <nlohmann/json.hpp>

#include "tournaments/match/move_ratings.hpp"
#include "tournaments/report/summary.hpp"

namespace zeno::tournaments {
namespace {

using Json = nlohmann::ordered_json;

void add_estimate(Json& json, const EloEstimate& estimate) {
    json["elo"] = estimate.is_unknown() ? Json() : Json(estimate.elo);
    json["low"] = estimate.low;
    json["high"] = estimate.high;
}

void add_score(Json& json, const MatchScore& score) {
    json["games"] = score.games();
    json["wins"] = score.wins;
    json["draws"] = score.draws;
    json["losses"] = score.losses;
    json["score"] = score.games() > 0 ? Json(score.share()) : Json();
}

Json rated_engine_json(const RatingList::Engine& engine) {
    Json json{{"name", engine.name}};
    add_estimate(json, engine.rating.estimate);
    json["games"] = engine.games;
    return json;
}

Json standing_json(const RatingList::Engine& engine, const PlayerStanding& player) {
    using Time = std::chrono::duration<double, std::milli>;
    Json json = rated_engine_json(engine);
    add_score(json, player.total);
    json["moves"] = player.usage.moves;
    json["time_ms"] = Time{player.usage.time}.count();
    json["late_moves"] = player.usage.late_moves;
    json["worst_overrun_ms"] = Time{player.usage.worst_overrun}.count();
    json["peak_memory"] = player.usage.peak_memory;
    json["losses_by_reason"] = Json::object();
    for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
        if (const int count = player.losses_by_reason.at(reason); count > 0) {
            json["losses_by_reason"][std::string{reason_names.at(reason)}] = count;
        }
    }
    return json;
}

Json pairings_json(const Standings& standings) {
    Json list = Json::array();
    for (const PairScores& pairs : standings.pair_scores()) {
        const auto [first, second] = standings.schedule().pairings()[list.size()];
        Json json{{"first", standings.settings().players[first].name},
                  {"second", standings.settings().players[second].name}};
        add_score(json, standings.player(first).against[second]);
        json["pairs"] = pairs.counts();
        json["openings"] = pairs.openings();
        add_estimate(json, estimate_elo(pairs));
        list.push_back(std::move(json));
    }
    return list;
}

Json test_json(const Sprt& sprt, const SequentialTest& test) {
    return {{"elo0", sprt.elo0},
            {"elo1", sprt.elo1},
            {"verdict", verdict_name(test.verdict())},
            {"is_over", test.is_over()},
            {"pairs", test.pairs()},
            {"llr", test.log_likelihood_ratio()},
            {"lower_bound", sprt.lower_bound()},
            {"upper_bound", sprt.upper_bound()}};
}

}  // namespace

std::string summary_json(const Results& results) {
    const MatchSettings& settings = results.settings;
    const Standings standings{settings, results.games};
    const std::vector<RatingList::Engine> players = rated_players(standings);
    Json json{{"version", 1},
              {"rule", static_cast<int>(settings.rule)},
              {"width", settings.size.width},
              {"height", settings.size.height},
              {"games", standings.games()},
              {"scheduled", standings.schedule().shard_size()},
              {"repeats", standings.repeats()},
              {"engines", Json::array()},
              {"pairings", pairings_json(standings)},
              {"sprt", nullptr},
              {"seen_early", Json::array()},
              {"notes", rating_notes(players)}};
    add_score(json["opener"], standings.openers());
    for (const int player : ranking_of(players)) {
        json["engines"].push_back(standing_json(players[player], standings.player(player)));
    }
    if (const std::optional<SequentialTest>& test = standings.test(); test && settings.sprt) {
        json["sprt"] = test_json(*settings.sprt, *test);
    }
    for (const GameResult& game : results.games) {
        if (const std::optional<Foresight> seen = foresight_in(game)) {
            json["seen_early"].push_back({{"number", game.number},
                                          {"engine", game.participant(seen->side).name},
                                          {"move", seen->move},
                                          {"other_move", seen->other_move}});
        }
    }
    return json.dump(2) + '\n';
}

std::string rating_list_json(const RatingList& list) {
    Json json{{"version", 1}, {"engines", Json::array()}, {"notes", list.notes}};
    for (const RatingList::Engine& engine : list.engines) {
        json["engines"].push_back(rated_engine_json(engine));
    }
    return json.dump(2) + '\n';
}

}  // namespace zeno::tournaments
