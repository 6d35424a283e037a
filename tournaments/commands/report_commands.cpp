#include <algorithm>
#include <array>
#include <iostream>

#include "protocol/files/file_kind.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/commands.hpp"
#include "tournaments/commands/common_options.hpp"
#include "tournaments/report/game_export.hpp"
#include "tournaments/report/html_report.hpp"
#include "tournaments/report/summary.hpp"
#include "tournaments/report/summary_json.hpp"
#include "tournaments/results/match_folder.hpp"

namespace zeno::tournaments {
namespace {

std::optional<NamedAnchor> anchor_from(const protocol::Options& options) {
    constexpr double max_elo = 100'000;
    if (!options.given("anchor")) {
        return std::nullopt;
    }
    const std::string text = options.text("anchor");
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos) {
        throw std::invalid_argument("--anchor needs NAME=ELO, not " + protocol::excerpt(text));
    }
    return NamedAnchor{text.substr(0, equals),
                       protocol::parse_real("anchor", text.substr(equals + 1), -max_elo, max_elo)};
}

struct ExportFormat {
    std::string_view name;
    protocol::FileKind kind;
    void (*write)(const std::filesystem::path& source, std::ostream& out);
};

ExportFormat export_format_from(const protocol::Options& options) {
    constexpr std::array<ExportFormat, 3> formats{{
        {"sgf", protocol::FileKind::sgf, export_sgf},
        {"pgn", protocol::FileKind::pgn, export_pgn},
        {"jsonl", protocol::FileKind::json_lines, export_json_lines},
    }};
    const std::string out = options.text_if_given("out").value_or("");
    const std::string name =
        protocol::lowered(options.text_if_given("format").value_or(out.substr(out.rfind('.') + 1)));
    const auto* const format = std::ranges::find(formats, name, &ExportFormat::name);
    if (format == formats.end()) {
        throw std::invalid_argument("export needs --format sgf, pgn or jsonl");
    }
    return *format;
}

}  // namespace

int report_command(const std::vector<std::string>& arguments) {
    constexpr std::size_t games_listed = 10;
    protocol::Options options{
        "Usage: zeno-match report DIR [--html FILE] [--json]\n\nPrints a match's summary."};
    options.with_operands()
        .value("html", "FILE", "Also write a page with every game")
        .flag("json", "Print the summary as JSON");
    add_force_option(options);
    add_rows_option(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    if (options.operands().size() != 1) {
        throw std::invalid_argument("report needs one match folder; see --help");
    }
    const protocol::Rows rows = rows_from(options);
    const std::filesystem::path folder = operand_paths(options).front();
    const Results results = read_results(folder);
    if (options.given("html")) {
        const std::filesystem::path page = optional_path(options, "html");
        protocol::require_replaceable(page, protocol::FileKind::page, options.given("force"));
        protocol::write_file_atomically(page, html_report(results, folder, rows));
    }
    if (options.given("json")) {
        std::cout << summary_json(results);
        return 0;
    }
    std::cout << summary_text(summarise(Standings{results.settings, results.games}));
    if (const std::optional<SummaryTable> table = foresight_table(results.games, games_listed)) {
        std::cout << '\n' << table->title << ":\n" << table_text(*table);
    }
    return 0;
}

int ratings_command(const std::vector<std::string>& arguments) {
    protocol::Options options{
        "Usage: zeno-match ratings DIR... [--anchor NAME=ELO] [--json]\n\n"
        "Rates the engines of all the matches on one scale. Engines are told apart by name."};
    options.with_operands()
        .value("anchor", "NAME=ELO", "This engine has this rating (default: the mean is 0)")
        .flag("json", "Print the list as JSON");
    if (!options.parse(arguments)) {
        return 0;
    }
    if (options.operands().empty()) {
        throw std::invalid_argument("ratings needs at least one match folder; see --help");
    }
    const RatingList list = rate_folders(operand_paths(options), anchor_from(options));
    std::cout << (options.given("json") ? rating_list_json(list) : rating_list_text(list));
    return 0;
}

int export_command(const std::vector<std::string>& arguments) {
    protocol::Options options{
        "Usage: zeno-match export DIR... [--format sgf|pgn|jsonl] [--out FILE]\n\n"
        "Writes the games of matches to one file. JSON Lines also takes the files of `selfplay`."};
    options.with_operands()
        .value("format", "F", "sgf, pgn or jsonl (default: the extension of --out)")
        .value("out", "FILE", "Where to write them (default: standard output)");
    add_force_option(options);
    if (!options.parse(arguments)) {
        return 0;
    }
    const std::vector<std::filesystem::path> sources = operand_paths(options);
    if (sources.empty()) {
        throw std::invalid_argument("export needs at least one match folder; see --help");
    }
    const ExportFormat format = export_format_from(options);
    const auto write = [&](std::ostream& out) {
        for (const std::filesystem::path& source : sources) {
            if (format.kind != protocol::FileKind::json_lines && is_regular_file(source)) {
                protocol::refuse_file("export", source, "this format needs a match's folder");
            }
            format.write(source, out);
        }
    };
    if (options.given("out")) {
        const std::filesystem::path out = optional_path(options, "out");
        protocol::require_replaceable(out, format.kind, options.given("force"), sources);
        protocol::write_file_atomically(out, write);
    } else {
        write(std::cout);
    }
    return 0;
}

}  // namespace zeno::tournaments
