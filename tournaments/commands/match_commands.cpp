#include <fmt/format.h>

#include <functional>
#include <iostream>
#include <map>

#include "protocol/files/file_kind.hpp"
#include "protocol/support/interrupt.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/commands/common_options.hpp"
#include "tournaments/commands/match_options.hpp"
#include "tournaments/commands/sprt_options.hpp"
#include "tournaments/play/runner.hpp"
#include "tournaments/report/summary.hpp"
#include "tournaments/results/same_match.hpp"
#include "tournaments/support/digest.hpp"

namespace zeno::tournaments {
namespace {

protocol::Options play_options() {
    protocol::Options options{
        "Usage: zeno-match play --engine A [--name N] [--args TEXT] [--engine B ...] [OPTIONS]\n\n"
        "Two engines play each opening with both colours; a single engine plays itself.\n"
        "An engine's options that come before the first --engine are for all engines.\n"
        "The same command resumes a match, and a higher --games extends it.\n"
        "Exit code: 0 done or SPRT passed, 1 SPRT failed, 2 error, 3 SPRT undecided, 130 Ctrl-C."};
    add_match_options(options);
    options.value("out", "DIR", "Folder for the results (default: named after the settings)")
        .value("concurrency", "N", "Games at a time", "1")
        .value("log", "FILE", "Append the protocol traffic to this file");
    add_force_option(options);
    add_rows_option(options);
    return options;
}

/// Also notes in the settings which openings they are, so that no run goes on with others.
std::vector<protocol::OpeningMoves> load_openings(const protocol::Options& options,
                                                  MatchSettings& settings) {
    const protocol::Rows rows = rows_from(options);
    std::vector<protocol::OpeningMoves> openings;
    if (options.given("openings")) {
        openings = protocol::read_openings(optional_path(options, "openings"), settings.size,
                                           settings.rule, rows);
    }
    settings.opening_count = openings.size();
    for (const protocol::OpeningMoves& opening : openings) {
        settings.opening_digest = digest_of(opening, settings.opening_digest);
    }
    return openings;
}

/// The settings with which the command goes on from a folder's.
MatchSettings resumed(MatchSettings settings, const MatchSettings& found,
                      const protocol::Options& options) {
    if (found.begun_by_0_1_0 && options.given("swap2") && !options.given("rule")) {
        settings.rule = Rule::freestyle;  // That release's default.
    }
    return continued(std::move(settings), found);
}

/// The `match-*` folder here with the longest match that the command resumes or extends.
std::optional<std::filesystem::path> earlier_folder(const MatchSettings& settings,
                                                    const protocol::Options& options) {
    std::map<int, std::filesystem::path> by_games;
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator{"."}) {
        const std::filesystem::path folder = entry.path().filename();
        if (!protocol::path_text(folder).starts_with("match-")) {
            continue;
        }
        try {
            const std::optional<MatchSettings> found = settings_in_use(folder);
            // Only --out extends a match of 0.1.0, whose defaults are not today's.
            if (found && (!found->begun_by_0_1_0 || found->games == settings.games) &&
                !match_mismatch(*found, resumed(settings, *found, options))) {
                by_games.emplace(found->games, folder);
            }
        } catch (const std::runtime_error&) {
            continue;  // If it is this match's own, opening it names the damage.
        }
    }
    return by_games.empty() ? std::nullopt : std::optional{by_games.rbegin()->second};
}

std::filesystem::path default_folder(const MatchSettings& settings,
                                     const protocol::Options& options) {
    if (const std::optional<std::filesystem::path> earlier = earlier_folder(settings, options)) {
        return *earlier;
    }
    const std::string name =
        fmt::format("match-{:08x}",
                    static_cast<std::uint32_t>(std::hash<std::string>{}(results_head(settings))));
    std::string folder = name;
    for (int number = 2; settings_in_use(folder); ++number) {
        folder = fmt::format("{}-{}", name, number);
    }
    return folder;
}

int verdict_exit_code(const Standings& standings) {
    const std::optional<SequentialTest>& test = standings.test();
    return test && standings.settings().shard.count == 1 ? exit_code_of(test->verdict()) : 0;
}

}  // namespace

int play_command(const std::vector<std::string>& arguments) {
    protocol::Options options = play_options();
    if (!options.parse(arguments)) {
        return 0;
    }
    MatchSettings settings = match_settings(options);
    const std::vector<protocol::OpeningMoves> openings = load_openings(options, settings);
    const RunOptions run{static_cast<int>(options.integer("concurrency", 1, 1024)),
                         optional_path(options, "log")};
    const std::filesystem::path out =
        options.given("out") ? optional_path(options, "out") : default_folder(settings, options);
    if (const std::optional<MatchSettings> found = settings_in_use(out)) {
        settings = resumed(settings, *found, options);
    }
    const OpeningBook book =
        settings.generated_openings
            ? OpeningBook{settings.size, settings.rule, settings.seed}
            : OpeningBook{openings, settings.size, settings.seed, Schedule{settings}.rounds()};

    const std::atomic<bool>& interrupted = protocol::catch_interrupts();
    MatchFolder folder{out, settings};
    if (!run.log.empty()) {  // Not before the folder is made, as the log may lie in it.
        protocol::require_replaceable(run.log, protocol::FileKind::traffic_log,
                                      options.given("force"));
    }
    if (folder.standings().games() > 0) {
        std::cerr << fmt::format("Resuming: {} has {} games\n", protocol::path_text(out),
                                 folder.standings().games());
    }
    run_match(folder, book, run, interrupted);
    std::cout << summary_text(summarise(folder.standings())) << "The games are in "
              << protocol::path_text(out) << '\n';
    if (interrupted) {
        std::cout << "Interrupted: the same command resumes the match\n";
        return exit_interrupted;
    }
    return verdict_exit_code(folder.standings());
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
    const Standings standings =
        merge_folders(operand_paths(options), protocol::path_from_utf8(options.text("out")));
    std::cout << summary_text(summarise(standings));
    if (const int missing = standings.schedule().size() - standings.games(); missing > 0) {
        std::cout << fmt::format("Warning: {} games are in none of the folders\n", missing);
    }
    return verdict_exit_code(standings);
}

}  // namespace zeno::tournaments
