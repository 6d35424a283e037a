#include "tournaments/commands/match_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/position/score.hpp"
#include "protocol/input/opening_steps.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/commands/gomocup.hpp"
#include "tournaments/commands/player_options.hpp"
#include "tournaments/commands/sprt_options.hpp"
#include "tournaments/match/schedule.hpp"

namespace zeno::tournaments {
namespace {

constexpr int default_games = 10;
constexpr int default_sprt_games = 100'000;
constexpr int most_game_stones = Size::max_side * Size::max_side;
/// A balanced opening is level, and no draw.
constexpr int default_stones_for_a_draw = 40;

Adjudication adjudication_option(const protocol::Options& options, const std::string& name,
                                 bool is_draw) {
    if (!options.given(name)) {
        return {};
    }
    const std::string text = options.text(name);
    const std::vector<std::string_view> fields = protocol::split_at_commas(text);
    if (fields.size() < 2 || fields.size() > (is_draw ? 3 : 2)) {
        throw std::invalid_argument(
            fmt::format("--{} needs MOVES,RATING, such as {}", name, is_draw ? "10,20" : "3,1000"));
    }
    const auto field = [&](std::size_t index, std::string_view what, int least, int most) {
        return static_cast<int>(protocol::parse_integer(
            protocol::trimmed(fields[index]), fmt::format("{} of --{}", what, name), least, most));
    };
    return {field(0, "MOVES", 1, most_game_stones), field(1, "RATING", is_draw ? 0 : 1, win_rating),
            fields.size() > 2 ? field(2, "STONES", 0, most_game_stones)
            : is_draw         ? default_stones_for_a_draw
                              : 0};
}

void read_board_and_start(const protocol::Options& options, MatchSettings& settings) {
    const int starts = static_cast<int>(
        std::ranges::count_if(std::array{"openings", "empty-board", "opening-rule", "swap2"},
                              [&](const char* name) { return options.given(name); }));
    if (starts > 1) {
        throw std::invalid_argument(
            "give only one of --openings, --empty-board, --opening-rule and --swap2");
    }
    settings.generated_openings = starts == 0;
    const OpeningRule* opening_rule = nullptr;
    if (options.given("opening-rule") || options.given("swap2")) {
        opening_rule =
            &protocol::parse_opening_rule(options.text_if_given("opening-rule").value_or("swap2"));
        settings.opening_rule = opening_rule->name;
        settings.rule = opening_rule->rule;
    }
    if (const std::optional<GomocupLeague> league = gomocup_league(options)) {
        settings.size = league->size;
        settings.rule = league->rule;
    }
    if (options.given("size")) {
        settings.size = protocol::parse_size(options.text("size"));
    }
    if (options.given("rule")) {
        settings.rule = protocol::parse_rule(options.text("rule"));
    }
    if (opening_rule != nullptr) {
        std::ignore = Opening{*opening_rule, settings.size, settings.rule};  // Refuses a misfit.
    }
    settings.seed = options.integer("seed", 0);
}

void read_refereeing(const protocol::Options& options, MatchSettings& settings) {
    const auto allowance = [&](const std::string& name) {
        return options.integer(name, 0, 1'000'000'000);
    };
    settings.tolerances = {Milliseconds{allowance("tolerance-ms")},
                           Milliseconds{allowance("stall-ms")},
                           Milliseconds{allowance("startup-ms")},
                           static_cast<std::uint64_t>(allowance("memory-tolerance-mb"))};
    if (options.given("draw-after")) {
        settings.draw_after = static_cast<int>(options.integer("draw-after", 1, most_game_stones));
    }
    settings.win_adjudication = adjudication_option(options, "adjudicate-win", false);
    settings.draw_adjudication = adjudication_option(options, "adjudicate-draw", true);
    const auto as_in_gomocup = [&](const char* name) {
        return options.given(name) || options.given("gomocup");
    };
    settings.fresh_processes = as_in_gomocup("fresh-processes");
    settings.suspend = as_in_gomocup("suspend");
    settings.charge_startup = as_in_gomocup("charge-startup");
    settings.brain_folders = as_in_gomocup("brain-folders");
}

}  // namespace

void add_match_options(protocol::Options& options) {
    const std::string opening_help =
        "The engines open by this rule, each once in a pair: " + protocol::opening_rule_names();
    add_player_options(options);
    options.value("games", "N", "Games for each pairing (default: 10; 100000 with --sprt)")
        .flag("gauntlet", "The first engine plays all others, instead of a round robin")
        .value("shard", "K/N", "Play only part K of N", "1/1")
        .value("size", "N", "Board size, or WxH", "15")
        .value("rule", "R",
               "0 freestyle, 1 standard, 4 renju, 8 or 9 caro (default: 0, or that of the opening "
               "rule)")
        .value("gomocup", "LEAGUE",
               "Gomocup's conditions: fastgame, or freestyle20, freestyle15, standard, renju or "
               "caro, with -final for the longer clock")
        .value("openings", "FILE",
               "One a line, as offsets or h8i9 (default: balanced ones are generated)")
        .flag("empty-board", "Start each game on the empty board")
        .value("opening-rule", "NAME", opening_help.c_str())
        .flag("swap2", "The same as --opening-rule swap2")
        .value("seed", "N", "Picks generated openings, and unless 0 shuffles those of a file", "0");
    add_sprt_options(options);
    options.value("draw-after", "N", "A game is drawn at N stones")
        .value("adjudicate-win", "MOVES,RATING",
               "End a game once both engines have rated one side this far ahead for so many moves "
               "each")
        .value("adjudicate-draw", "MOVES,RATING[,STONES]",
               "Likewise for ratings within RATING of level, from STONES on (default: 40)")
        .value("tolerance-ms", "MS", "How far over its time limits an engine may go in a game",
               "1000")
        .value("stall-ms", "MS", "Further wait that tells a late move from a stall", "3000")
        .value("startup-ms", "MS", "Time to answer START", "10000")
        .value("memory-tolerance-mb", "MB", "How far over the memory limit an engine may be", "0")
        .flag("fresh-processes", "Start the engines anew for each game")
        .flag("suspend", "Suspend an engine on its opponent's turn")
        .flag("charge-startup", "Take the time to answer START off --match-ms")
        .flag("brain-folders", "Give each engine an INFO folder inside the match's folder");
}

MatchSettings match_settings(const protocol::Options& options) {
    MatchSettings settings;
    settings.players = players_from(options);
    settings.self_play = options.texts("engine").size() == 1;
    read_board_and_start(options, settings);
    read_refereeing(options, settings);
    settings.sprt = sprt_from(options);
    if (settings.sprt && settings.players.size() != 2) {
        throw std::invalid_argument("--sprt compares exactly two engines");
    }
    settings.games = settings.sprt ? default_sprt_games : default_games;
    if (options.given("games")) {
        settings.games = static_cast<int>(options.integer("games", 1, Schedule::max_games));
    }
    settings.gauntlet = options.given("gauntlet");
    settings.shard = parse_shard(options.text("shard"));
    return settings;
}

}  // namespace zeno::tournaments
