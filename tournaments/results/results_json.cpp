#include "tournaments/results/results_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "protocol/files/text_file.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/match/schedule.hpp"

namespace zeno::tournaments {
namespace {

using Json = nlohmann::ordered_json;

/// A path need not be UTF-8, and JSON must be.
std::string json_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Digests are strings, as many readers of JSON round large numbers.
std::string digest_text(std::uint64_t digest) {
    return fmt::format("{:016x}", digest);
}

std::uint64_t digest_from(const Json& json) {
    return std::stoull(json.get<std::string>(), nullptr, 16);
}

double in_ms(std::chrono::microseconds time) {
    return std::chrono::duration<double, std::milli>{time}.count();
}

std::chrono::microseconds from_ms(const Json& json) {
    return std::chrono::round<std::chrono::microseconds>(
        std::chrono::duration<double, std::milli>{json.get<double>()});
}

Milliseconds whole_ms(const Json& json) {
    return Milliseconds{json.get<std::int64_t>()};
}

Json player_json(const Player& player) {
    return {{"name", player.name},
            {"program", protocol::path_to_utf8(player.launch.program)},
            {"arguments", player.launch.arguments},
            {"folder", protocol::path_to_utf8(player.launch.folder)},
            {"turn_ms", player.turn_time.count()},
            {"match_ms", player.match_time.count()},
            {"nodes", player.nodes},
            {"memory_mb", player.memory_mb},
            {"info", player.info},
            {"handshake", player.handshake}};
}

Player player_from(const Json& json) {
    return {.name = protocol::printable(json.at("name").get<std::string>()),
            .launch = {protocol::path_from_utf8(json.at("program").get<std::string>()),
                       json.at("arguments"),
                       protocol::path_from_utf8(json.at("folder").get<std::string>())},
            .turn_time = whole_ms(json.at("turn_ms")),
            .match_time = whole_ms(json.at("match_ms")),
            .nodes = json.at("nodes"),
            .memory_mb = json.at("memory_mb"),
            .info = json.at("info"),
            .handshake = json.at("handshake")};
}

Json settings_json(const MatchSettings& settings) {
    Json json{{"width", settings.size.width},
              {"height", settings.size.height},
              {"rule", static_cast<int>(settings.rule)},
              {"games", settings.games},
              {"gauntlet", settings.gauntlet},
              {"swap2", settings.swap2},
              {"seed", settings.seed},
              {"openings", settings.opening_count},
              {"openings_digest", digest_text(settings.opening_digest)},
              {"tolerance_ms", settings.tolerances.overrun.count()},
              {"stall_ms", settings.tolerances.stall.count()},
              {"startup_ms", settings.tolerances.startup.count()},
              {"memory_tolerance_mb", settings.tolerances.memory_mb},
              {"fresh_processes", settings.fresh_processes},
              {"sprt", nullptr},
              {"shard", shard_name(settings.shard)}};
    if (const std::optional<Sprt>& sprt = settings.sprt) {
        json["sprt"] = {{"elo0", sprt->elo0},
                        {"elo1", sprt->elo1},
                        {"alpha", sprt->alpha},
                        {"beta", sprt->beta}};
    }
    for (const Player& player : settings.players) {
        json["engines"].push_back(player_json(player));
    }
    return json;
}

MatchSettings settings_from(const Json& json) {
    MatchSettings settings;
    settings.size =
        protocol::parse_size(json_text(json.at("width")) + 'x' + json_text(json.at("height")));
    settings.rule = protocol::parse_rule(json_text(json.at("rule")));
    settings.games = json.at("games");
    settings.gauntlet = json.at("gauntlet");
    settings.swap2 = json.value("swap2", false);
    settings.seed = json.at("seed");
    settings.opening_count = json.at("openings");
    settings.opening_digest = digest_from(json.at("openings_digest"));
    settings.tolerances = {whole_ms(json.at("tolerance_ms")), whole_ms(json.at("stall_ms")),
                           whole_ms(json.at("startup_ms")), json.at("memory_tolerance_mb")};
    settings.fresh_processes = json.at("fresh_processes");
    if (const Json& sprt = json.at("sprt"); !sprt.is_null()) {
        settings.sprt = {sprt.at("elo0"), sprt.at("elo1"), sprt.at("alpha"), sprt.at("beta")};
    }
    settings.shard = parse_shard(json.at("shard").get<std::string>());
    for (const Json& player : json.at("engines")) {
        settings.players.push_back(player_from(player));
    }
    return settings;
}

Json usage_json(const Usage& usage) {
    return {{"moves", usage.moves},
            {"late_moves", usage.late_moves},
            {"worst_overrun_ms", in_ms(usage.worst_overrun)},
            {"peak_memory", usage.peak_memory}};
}

GameResult::Participant participant_from(const Json& game, const std::string& colour) {
    const Json& usage = game.at(colour + "_usage");
    return {protocol::printable(game.at(colour).get<std::string>()),
            {from_ms(game.at(colour + "_ms")), usage.at("moves"), usage.at("late_moves"),
             from_ms(usage.at("worst_overrun_ms")), usage.at("peak_memory")}};
}

/// By Black's half points.
constexpr std::array<std::string_view, 3> winner_names{"white", "draw", "black"};

template <std::size_t count>
std::size_t index_among(const std::array<std::string_view, count>& names, const Json& json) {
    const auto found = std::ranges::find(names, json.get<std::string>());
    if (found == names.end()) {
        throw std::invalid_argument("unknown winner or reason " + json_text(json));
    }
    return found - names.begin();
}

GameResult game_from(const Json& json) {
    constexpr std::array<std::optional<Side>, 3> winners{Side::white, std::nullopt, Side::black};
    return {.number = json.at("number"),
            .black = participant_from(json, "black"),
            .white = participant_from(json, "white"),
            .winner = winners.at(index_among(winner_names, json.at("winner"))),
            .reason = static_cast<Reason>(index_among(reason_names, json.at("reason"))),
            .detail = protocol::printable(json.value("detail", "")),
            .opening_stones = json.at("opening_stones"),
            .digest = digest_from(json.at("digest"))};
}

void check_version(const Json& version) {
    if (version != results_version) {
        throw std::invalid_argument(
            fmt::format("it has format version {}, and this program reads {}", json_text(version),
                        results_version));
    }
}

/// Games are converted as they are read: a JSON tree of them all would be ten times the size.
Results parse_whole_results(std::string_view text) {
    Results results;
    Json section;
    const Json rest = Json::parse(text, [&](int depth, Json::parse_event_t event, Json& json) {
        if (depth == 1 && event == Json::parse_event_t::key) {
            section = json;
        } else if (depth == 1 && section == "version") {
            check_version(json);
        } else if (depth == 2 && section == "games" && event == Json::parse_event_t::object_end) {
            results.games.push_back(game_from(json));
            return false;
        }
        return true;
    });
    check_version(rest.at("version"));
    results.settings = settings_from(rest.at("settings"));
    return results;
}

/// A full disk or a power cut can leave a part of the last game's line, or of the tail.
std::string with_end_repaired(std::string_view text) {
    constexpr std::string_view line_start = "\n    {\"number\"";
    const auto closed = [](std::string_view games) {
        games = games.substr(0, games.find_last_of("}[") + 1);
        return fmt::format("{}{}", games, results_tail);
    };
    const std::string with_last_game = closed(text);
    return Json::accept(with_last_game) ? with_last_game
                                        : closed(text.substr(0, text.rfind(line_start)));
}

void check_games(const Results& results) {
    const Schedule schedule{results.settings};
    const std::vector<Player>& players = results.settings.players;
    const auto has_its_players = [&](const GameResult& game) {
        const ScheduledGame scheduled =
            as_played(schedule.game(game.number), game, results.settings);
        return game.black.name == players[scheduled.black].name &&
               game.white.name == players[scheduled.white].name;
    };
    std::vector<bool> seen(schedule.size());
    for (const GameResult& game : results.games) {
        if (game.number < 1 || game.number > schedule.size() || seen[game.number - 1] ||
            !has_its_players(game)) {
            throw std::invalid_argument(
                fmt::format("game {} is there twice or does not fit the settings", game.number));
        }
        seen[game.number - 1] = true;
    }
}

}  // namespace

std::string results_head(const MatchSettings& settings) {
    const Json head{{"version", results_version}, {"settings", settings_json(settings)}};
    const std::string text = json_text(head, 2);
    return text.substr(0, text.rfind('\n')) + ",\n  \"games\": [";
}

std::string results_line(const GameResult& game, bool is_first) {
    const Json json{{"number", game.number},
                    {"record", record_name(game.number)},
                    {"black", game.black.name},
                    {"white", game.white.name},
                    {"winner", winner_names.at(game.half_points(Side::black))},
                    {"reason", reason_names.at(static_cast<std::size_t>(game.reason))},
                    {"detail", game.detail},
                    {"opening_stones", game.opening_stones},
                    {"digest", digest_text(game.digest)},
                    {"black_ms", in_ms(game.black.usage.time)},
                    {"white_ms", in_ms(game.white.usage.time)},
                    {"black_usage", usage_json(game.black.usage)},
                    {"white_usage", usage_json(game.white.usage)}};
    return (is_first ? "\n    " : ",\n    ") + json_text(json);
}

Results parse_results(std::string_view text) {
    try {
        Results results = Json::accept(text) ? parse_whole_results(text)
                                             : parse_whole_results(with_end_repaired(text));
        check_games(results);
        return results;
    } catch (const Json::exception& error) {
        throw std::invalid_argument(
            fmt::format("it is damaged: {}", protocol::printable(error.what())));
    }
}

std::optional<std::string> settings_difference(const MatchSettings& found,
                                               const MatchSettings& wanted) {
    const Json left = settings_json(found).flatten();
    const Json right = settings_json(wanted).flatten();
    for (const Json* side : {&left, &right}) {
        for (const auto& setting : side->items()) {
            const std::string is = json_text(left.value(setting.key(), Json{}));
            const std::string should_be = json_text(right.value(setting.key(), Json{}));
            if (is != should_be) {
                return fmt::format("{} is {}, not {}", setting.key().substr(1), is, should_be);
            }
        }
    }
    return std::nullopt;
}

}  // namespace zeno::tournaments
