#include "tournaments/report/html_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/game/referee.hpp"
#include "protocol/files/html_page.hpp"
#include "protocol/records/game_record.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/report/elo_chart.hpp"
#include "tournaments/report/report.css.hpp"
#include "tournaments/report/report.js.hpp"
#include "tournaments/report/summary.hpp"
#include "tournaments/results/match_folder.hpp"

namespace zeno::tournaments {
namespace {

std::string table_html(const SummaryTable& table, std::string_view kind = "summary") {
    std::string html = fmt::format("<h2>{}</h2>\n<table class=\"{}\">\n",
                                   protocol::escape_html(table.title), kind);
    for (const std::vector<std::string>& row : table.rows) {
        html += "<tr>";
        for (const std::string& cell : row) {
            html += fmt::format("<{0}>{1}</{0}>", &row == table.rows.data() ? "th" : "td",
                                protocol::escape_html(cell));
        }
        html += "</tr>\n";
    }
    return html + "</table>\n";
}

std::string game_option(GameResult game, const protocol::GameRecord& record, Rule rule,
                        protocol::Rows rows) {
    constexpr std::array scores{"0-1", "draw", "1-0"};
    const protocol::Notation notation{rows, record.size};
    std::vector<Point> five;
    if (game.reason == Reason::five && !record.moves.empty()) {
        five = winning_line(protocol::position_after(record.size, rule, record.moves),
                            record.moves.back());
    } else if (game.reason == Reason::foul && !record.moves.empty()) {
        game.detail = protocol::move_name(record.moves.back(), notation) + " is forbidden";
    }
    std::vector<Milliseconds::rep> times(record.times.size());
    std::ranges::transform(record.times, times.begin(), &Milliseconds::count);
    std::vector<std::string> ratings;
    for (const std::optional<int>& rating : game.ratings) {
        ratings.push_back(rating ? fmt::to_string(*rating) : "");
    }
    return fmt::format(
        R"(<option value="{0}" data-width="{1}" data-height="{2}" data-moves="{3}" data-five="{4}" )"
        R"(data-opening="{5}" data-times="{6}" data-ratings="{7}" data-black="{8}" data-white="{9}" )"
        R"(data-outcome="{10}{11}: {12}">{0}. {13} ({14}) {8} - {9}</option>)"
        "\n",
        game.number, record.size.width, record.size.height,
        protocol::move_names(record.moves, "", notation), protocol::move_names(five, "", notation),
        game.opening_stones, fmt::join(times, ","), fmt::join(ratings, ","),
        protocol::escape_html(game.black.name), protocol::escape_html(game.white.name),
        record_name(game.number),
        record.moves.empty() && !is_fault(game.reason) ? " is missing or damaged" : "",
        protocol::escape_html(outcome_text(game)), scores.at(game.half_points(Side::black)),
        reason_name(game.reason));
}

std::string game_browser(const Results& results, const std::filesystem::path& folder,
                         protocol::Rows rows) {
    std::vector<GameResult> games = results.games;
    std::ranges::sort(games, {}, &GameResult::number);
    protocol::GameRecord empty;
    empty.size = results.settings.size;
    std::string options;
    for (const GameResult& game : games) {
        options += game_option(game, find_record(folder, game.number).value_or(empty),
                               results.settings.rule, rows);
    }
    return fmt::format(
        R"(<div id="browser"><div id="board"></div><div>)"
        R"(<select id="games" size="12" aria-label="Games, Black first">{}</select>)"
        R"(<p id="outcome"></p><p id="step"></p><figure id="ratings">)"
        R"(<svg role="img" aria-label="The engines' ratings" viewBox="-4 -4 408 128"></svg>)"
        R"(<figcaption></figcaption></figure></div></div>)",
        options);
}

}  // namespace

std::string html_report(const Results& results, const std::filesystem::path& folder,
                        protocol::Rows rows) {
    const MatchSummary summary = summarise(Standings{results.settings, results.games});
    const auto paragraph = [](std::string_view text) {
        return fmt::format("<p>{}</p>\n", protocol::escape_html(text));
    };
    std::string body = paragraph(summary.conditions);
    for (const SummaryTable& table : summary.tables) {
        body += table_html(table);
    }
    for (const std::string& line : summary.conclusions) {
        body += paragraph(line);
    }
    body += fmt::format("<h2>Elo over the games</h2>\n{}\n<h2>Games</h2>\n{}", elo_chart(results),
                        game_browser(results, folder, rows));
    if (const std::optional<SummaryTable> table =
            foresight_table(results.games, results.games.size())) {
        body += table_html(*table, "foresight");
    }
    return protocol::html_text(
        {summary.title, body, embedded::report_css, embedded::report_js, rows});
}

}  // namespace zeno::tournaments
