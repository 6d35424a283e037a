#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iostream>

#include "protocol/support/interrupt.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/commands/commands.hpp"
#include "tournaments/commands/player_options.hpp"
#include "tournaments/commands/sprt_options.hpp"
#include "tournaments/play/runner.hpp"
#include "tournaments/report/html_report.hpp"
#include "tournaments/report/summary.hpp"
#include "tournaments/support/digest.hpp"

namespace zeno::tournaments {
namespace {

constexpr int default_games = 10;
constexpr int default_sprt_games = 100'000;
constexpr int max_concurrency = 1024;
constexpr std::int64_t max_allowance = 1'000'000'000;

protocol::Options play_options() {
    protocol::Options options{
        "Usage: zeno-match play --engine A [--name N] [--args TEXT] [--engine B ...] [OPTIONS]\n\n"
        "Plays each opening with both colours. The same command resumes a match.\n"
        "Exit code: 0 done or SPRT passed, 1 SPRT failed, 2 error, 3 SPRT undecided, 130 Ctrl-C."};
    add_player_options(options);
    add_sprt_options(options);
    options.value("games", "N", "Games for each pairing (default: 10; 100000 with --sprt)")
        .value("size", "N", "Board size, or WxH", "15")
        .value("rule", "R", "0 freestyle, 1 standard, 4 renju, 8 or 9 caro", "0")
        .value("openings", "FILE", "One a line, as offsets or h8i9 (default: the empty board)")
        .flag("swap2", "The engines open by Swap2, taking turns to place the first stones")
        .value("seed", "N", "Shuffles the openings; 0 keeps their order", "0")
        .flag("gauntlet", "The first engine plays all others, instead of a round robin")
        .value("out", "DIR", "Folder for the results (default: named after the settings)")
        .value("concurrency", "N", "Games at a time", "1")
        .value("shard", "K/N", "Play only part K of N", "1/1")
        .value("tolerance-ms", "MS", "How far over a time limit a move may be", "1000")
        .value("stall-ms", "MS", "Further wait that tells a late move from a stall", "3000")
        .value("startup-ms", "MS", "Time to answer START", "10000")
        .value("memory-tolerance-mb", "MB", "How far over the memory limit an engine may be", "0")
        .flag("fresh-processes", "Start the engines anew for each game")
        .value("log", "FILE", "Append the protocol traffic to this file");
    return options;
}

MatchSettings match_settings(const protocol::Options& options) {
    const auto allowance = [&](const std::string& name) {
        return options.integer(name, 0, max_allowance);
    };
    MatchSettings settings;
    settings.players = players_from(options);
    settings.size = protocol::parse_size(options.text("size"));
    settings.rule = protocol::parse_rule(options.text("rule"));
    settings.games = options.given("sprt") ? default_sprt_games : default_games;
    if (options.given("games")) {
        settings.games = static_cast<int>(options.integer("games", 1, Schedule::max_games));
    }
    settings.gauntlet = options.given("gauntlet");
    settings.swap2 = options.given("swap2");
    if (settings.swap2 && options.given("openings")) {
        throw std::invalid_argument("--swap2 starts on the empty board, so it takes no --openings");
    }
    settings.seed = options.integer("seed", 0);
    settings.tolerances = {Milliseconds{allowance("tolerance-ms")},
                           Milliseconds{allowance("stall-ms")},
                           Milliseconds{allowance("startup-ms")},
                           static_cast<std::uint64_t>(allowance("memory-tolerance-mb"))};
    settings.fresh_processes = options.given("fresh-processes");
    settings.shard = parse_shard(options.text("shard"));
    settings.sprt = sprt_from(options);
    if (settings.sprt && settings.players.size() != 2) {
        throw std::invalid_argument("--sprt compares exactly two engines");
    }
    return settings;
}

/// Also notes in the settings which openings they are, so that no run goes on with others.
OpeningBook load_book(const protocol::Options& options, MatchSettings& settings) {
    std::vector<protocol::Opening> openings;
    if (options.given("openings")) {
        openings = protocol::read_openings(protocol::path_from_utf8(options.text("openings")),
                                           settings.size, settings.rule);
    }
    settings.opening_count = openings.size();
    for (const protocol::Opening& opening : openings) {
        settings.opening_digest = digest_of(opening, settings.opening_digest);
    }
    return {std::move(openings), settings.size, settings.seed, Schedule{settings}.rounds()};
}

/// The same command finds its folder again, and another command gets another.
std::string default_folder(const MatchSettings& settings) {
    return fmt::format("match-{:08x}", static_cast<std::uint32_t>(
                                           std::hash<std::string>{}(results_head(settings))));
}

int verdict_exit_code(const Standings& standings) {
    const MatchSettings& settings = standings.settings();
    return settings.sprt && settings.shard.count == 1 ? exit_code_of(standings.sprt().verdict) : 0;
}

}  // namespace

int play_command(const std::vector<std::string>& arguments) {
    protocol::Options options = play_options();
    if (!options.parse(arguments)) {
        return 0;
    }
    MatchSettings settings = match_settings(options);
    const OpeningBook book = load_book(options, settings);
    const RunOptions run{static_cast<int>(options.integer("concurrency", 1, max_concurrency)),
                         protocol::path_from_utf8(options.given("log") ? options.text("log") : "")};
    const std::string out = options.given("out") ? options.text("out") : default_folder(settings);

    const std::atomic<bool>& interrupted = protocol::catch_interrupts();
    MatchFolder folder{protocol::path_from_utf8(out), settings};
    if (folder.standings().games() > 0) {
        std::cerr << fmt::format("Resuming: {} has {} games\n", out, folder.standings().games());
    }
    run_match(folder, book, run, interrupted);
    std::cout << summary_text(summarise(folder.standings())) << "The games are in " << out << '\n';
    if (interrupted) {
        std::cout << "Interrupted: the same command resumes the match\n";
        return exit_interrupted;
    }
    return verdict_exit_code(folder.standings());
}

int report_command(const std::vector<std::string>& arguments) {
    protocol::Options options{
        "Usage: zeno-match report DIR [--html FILE]\n\nPrints a match's summary."};
    options.with_operands().value("html", "FILE", "Also write a page with every game");
    if (!options.parse(arguments)) {
        return 0;
    }
    if (options.operands().size() != 1) {
        throw std::invalid_argument("report needs one match folder; see --help");
    }
    const std::filesystem::path folder = protocol::path_from_utf8(options.operands().front());
    const Results results = read_results(folder);
    if (options.given("html")) {
        protocol::write_file_atomically(protocol::path_from_utf8(options.text("html")),
                                        html_report(results, folder));
    }
    std::cout << summary_text(summarise(Standings{results.settings, results.games}));
    return 0;
}

int merge_command(const std::vector<std::string>& arguments) {
    protocol::Options options{
        "Usage: zeno-match merge DIR... --out DIR\n\n"
        "Joins the folders of a match's shards. The exit code is that of `play`."};
    options.with_operands().value("out", "DIR", "Folder for the whole match");
    if (!options.parse(arguments)) {
        return 0;
    }
    if (options.operands().empty()) {
        throw std::invalid_argument("merge needs the folders to join; see --help");
    }
    std::vector<std::filesystem::path> sources(options.operands().size());
    std::ranges::transform(options.operands(), sources.begin(), protocol::path_from_utf8);
    const Standings standings =
        merge_folders(sources, protocol::path_from_utf8(options.text("out")));
    std::cout << summary_text(summarise(standings));
    if (const int missing = standings.schedule().size() - standings.games(); missing > 0) {
        std::cout << fmt::format("Warning: {} games are in none of the folders\n", missing);
    }
    return verdict_exit_code(standings);
}

}  // namespace zeno::tournaments
