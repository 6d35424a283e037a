#include "tournaments/results/results_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <istream>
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

/// Keys that release 0.1.0 lacks are left out at their defaults.
template <typename Value>
void add_if_set(Json& json, const char* key, const Value& value) {
    if (value != Value{}) {
        json[key] = value;
    }
}

Json adjudication_json(Adjudication rule) {
    return rule.moves == 0
               ? Json{}
               : Json{{"moves", rule.moves}, {"rating", rule.rating}, {"stones", rule.stones}};
}

Adjudication adjudication_from(const Json& json) {
    return json.is_null() ? Adjudication{}
                          : Adjudication{json.at("moves"), json.at("rating"), json.at("stones")};
}

Json player_json(const Player& player) {
    Json json{{"name", player.name},
              {"program", protocol::path_to_utf8(player.launch.program)},
              {"arguments", player.launch.arguments},
              {"folder", protocol::path_to_utf8(player.launch.folder)},
              {"turn_ms", player.turn_time.count()},
              {"match_ms", player.match_time.count()},
              {"nodes", player.nodes},
              {"memory_mb", player.memory_mb},
              {"info", player.info},
              {"handshake", player.handshake}};
    add_if_set(json, "increment_ms", player.increment.count());
    add_if_set(json, "program_digest", player.program_digest);
    add_if_set(json, "file_digests", player.file_digests);
    return json;
}

Player player_from(const Json& json) {
    return {.name = protocol::printable(json.at("name").get<std::string>()),
            .launch = {protocol::path_from_utf8(json.at("program").get<std::string>()),
                       json.at("arguments"),
                       protocol::path_from_utf8(json.at("folder").get<std::string>())},
            .turn_time = whole_ms(json.at("turn_ms")),
            .match_time = whole_ms(json.at("match_ms")),
            .increment = Milliseconds{json.value("increment_ms", 0)},
            .nodes = json.at("nodes"),
            .memory_mb = json.at("memory_mb"),
            .info = json.at("info"),
            .handshake = json.at("handshake"),
            .program_digest = json.value("program_digest", ""),
            .file_digests = json.value("file_digests", std::map<std::string, std::string>{})};
}

Json settings_json(const MatchSettings& settings) {
    Json json{{"width", settings.size.width},
              {"height", settings.size.height},
              {"rule", static_cast<int>(settings.rule)},
              {"games", settings.games},
              {"gauntlet", settings.gauntlet},
              {"swap2", settings.opening_rule == "swap2"},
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
    add_if_set(json, "opening_keys", !settings.begun_by_0_1_0);
    add_if_set(json, "earlier_odd_games", settings.earlier_odd_games);
    add_if_set(json, "self_play", settings.self_play);
    add_if_set(json, "opening_rule",
               settings.opening_rule == "swap2" ? std::string{} : settings.opening_rule);
    add_if_set(json, "generated_openings", settings.generated_openings);
    add_if_set(json, "draw_after", settings.draw_after);
    add_if_set(json, "adjudicate_win", adjudication_json(settings.win_adjudication));
    add_if_set(json, "adjudicate_draw", adjudication_json(settings.draw_adjudication));
    add_if_set(json, "suspend", settings.suspend);
    add_if_set(json, "charge_startup", settings.charge_startup);
    add_if_set(json, "brain_folders", settings.brain_folders);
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
    settings.opening_rule =
        json.value("swap2", false) ? "swap2" : protocol::printable(json.value("opening_rule", ""));
    settings.begun_by_0_1_0 = !json.value("opening_keys", false);
    settings.earlier_odd_games = json.value("earlier_odd_games", std::vector<int>{});
    settings.self_play = json.value("self_play", false);
    settings.generated_openings = json.value("generated_openings", false);
    settings.draw_after = json.value("draw_after", 0);
    settings.win_adjudication = adjudication_from(json.value("adjudicate_win", Json{}));
    settings.draw_adjudication = adjudication_from(json.value("adjudicate_draw", Json{}));
    settings.suspend = json.value("suspend", false);
    settings.charge_startup = json.value("charge_startup", false);
    settings.brain_folders = json.value("brain_folders", false);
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

MoveRatings ratings_from(const Json& game) {
    MoveRatings ratings;
    if (const auto found = game.find("ratings"); found != game.end()) {
        ratings.reserve(found->size());
        for (const Json& rating : *found) {
            ratings.push_back(rating.is_null() ? std::nullopt
                                               : std::optional<int>{rating.get<std::int16_t>()});
        }
    }
    return ratings;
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
            .digest = digest_from(json.at("digest")),
            .opening = json.contains("opening") ? digest_from(json.at("opening")) : 0,
            .ratings = ratings_from(json)};
}

void check_version(const Json& version) {
    if (version != results_version) {
        throw std::invalid_argument(
            fmt::format("it has format version {}, and this program reads {}", json_text(version),
                        results_version));
    }
}

/// Converts the games as they are read: a JSON tree of them all would be ten times the size.
class ResultsParser {
public:
    explicit ResultsParser(const ResultsVisitor& visitor) : visitor_(visitor) {}

    void parse(std::istream& text) {
        try {
            const Json rest =
                Json::parse(text, [this](int depth, Json::parse_event_t event, Json& json) {
                    return depth > 2 || keep(depth, event, json);
                });
            if (!rest.at("games").is_array() || !schedule_ || !has_version_) {
                throw std::invalid_argument("it is damaged: it lacks a version, settings or games");
            }
        } catch (const Json::parse_error&) {
            // A full disk or a power cut can leave a part of the last game's line, or of the tail.
            if (!schedule_ || !has_version_ || section_ != "games" || has_further_game(text)) {
                throw;
            }
        }
    }

private:
    static bool has_further_game(std::istream& text) {
        text.clear();
        for (std::string word; std::getline(text, word, '"');) {
            if (word == "number") {
                return true;
            }
        }
        return false;
    }

    bool keep(int depth, Json::parse_event_t event, const Json& json) {
        const bool ends_object = event == Json::parse_event_t::object_end;
        if (depth == 1 && event == Json::parse_event_t::key) {
            section_ = json;
        } else if (depth == 1 && section_ == "version") {
            check_version(json);
            has_version_ = true;
        } else if (depth == 1 && section_ == "settings" && ends_object && !schedule_) {
            settings_ = settings_from(json);
            seen_.resize(schedule_.emplace(settings_).size());
            visitor_.on_settings(settings_);
            for (GameResult& game : std::exchange(early_games_, {})) {
                deliver(std::move(game));
            }
        } else if (depth == 2 && section_ == "games" && ends_object) {
            deliver(game_from(json));
            return false;
        }
        return true;
    }

    void deliver(GameResult game) {
        if (!schedule_) {
            return early_games_.push_back(std::move(game));
        }
        const auto has_its_players = [&] {
            const ScheduledGame scheduled =
                as_played(schedule_->game(game.number), game, settings_);
            return game.black.name == settings_.players[scheduled.black].name &&
                   game.white.name == settings_.players[scheduled.white].name;
        };
        if (game.number < 1 || game.number > schedule_->size() || seen_[game.number - 1] ||
            !has_its_players()) {
            throw std::invalid_argument(
                fmt::format("game {} is there twice or does not fit the settings", game.number));
        }
        seen_[game.number - 1] = true;
        visitor_.on_game(std::move(game));
    }

    const ResultsVisitor& visitor_;
    std::string section_;
    bool has_version_ = false;
    MatchSettings settings_;
    std::optional<Schedule> schedule_;
    std::vector<bool> seen_;
    std::vector<GameResult> early_games_;  ///< Before the settings, as in a file with sorted keys.
};

}  // namespace

std::string results_head(const MatchSettings& settings) {
    const Json head{{"version", results_version}, {"settings", settings_json(settings)}};
    const std::string text = json_text(head, 2);
    return text.substr(0, text.rfind('\n')) + ",\n  \"games\": [";
}

std::string results_line(const GameResult& game, bool is_first) {
    Json json{{"number", game.number},
              {"record", record_name(game.number)},
              {"black", game.black.name},
              {"white", game.white.name},
              {"winner", winner_names.at(game.half_points(Side::black))},
              {"reason", reason_name(game.reason)},
              {"detail", game.detail},
              {"opening_stones", game.opening_stones},
              {"digest", digest_text(game.digest)},
              {"black_ms", in_ms(game.black.usage.time)},
              {"white_ms", in_ms(game.white.usage.time)},
              {"black_usage", usage_json(game.black.usage)},
              {"white_usage", usage_json(game.white.usage)}};
    if (game.opening != 0) {
        json["opening"] = digest_text(game.opening);
    }
    for (const std::optional<int>& rating : game.ratings) {
        json["ratings"].push_back(rating ? Json(*rating) : Json());
    }
    return (is_first ? "\n    " : ",\n    ") + json_text(json);
}

void parse_results(std::istream& text, const ResultsVisitor& visitor) {
    try {
        ResultsParser{visitor}.parse(text);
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
