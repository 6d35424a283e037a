#include "tournaments/report/html_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/game/referee.hpp"
#include "protocol/files/game_record.hpp"
#include "protocol/files/html_page.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/report/elo_chart.hpp"
#include "tournaments/report/report.css.hpp"
#include "tournaments/report/report.js.hpp"
#include "tournaments/report/summary.hpp"

namespace zeno::tournaments {
namespace {

std::string table_html(const SummaryTable& table) {
    std::string html = fmt::format("<h2>{}</h2>\n<table>\n", protocol::escape_html(table.title));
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

std::string game_option(const GameResult& game, const protocol::GameRecord& record, Rule rule) {
    constexpr std::array scores{"0-1", "draw", "1-0"};
    std::vector<Point> five;
    if (game.reason == Reason::five && !record.moves.empty()) {
        five = winning_line(protocol::position_after(record.size, rule, record.moves),
                            record.moves.back());
    }
    std::vector<Milliseconds::rep> times(record.times.size());
    std::ranges::transform(record.times, times.begin(), &Milliseconds::count);
    return fmt::format(
        R"(<option data-width="{}" data-height="{}" data-moves="{}" data-five="{}" )"
        R"(data-opening="{}" data-times="{}" data-outcome="{}: {}">{}. {} ({}) {} - {}</option>)"
        "\n",
        record.size.width, record.size.height, protocol::move_names(record.moves),
        protocol::move_names(five), game.opening_stones, fmt::join(times, ","),
        record_name(game.number), protocol::escape_html(outcome_text(game)), game.number,
        scores.at(game.half_points(Side::black)),
        reason_names.at(static_cast<std::size_t>(game.reason)),
        protocol::escape_html(game.black.name), protocol::escape_html(game.white.name));
}

std::string game_browser(const Results& results, const std::filesystem::path& folder) {
    std::vector<GameResult> games = results.games;
    std::ranges::sort(games, {}, &GameResult::number);
    std::string options;
    for (const GameResult& game : games) {
        options += game_option(game, protocol::read_psq(folder / record_name(game.number)),
                               results.settings.rule);
    }
    return fmt::format(R"(<div id="browser"><div id="board"></div><div>)"
                       R"(<select id="games" size="20" aria-label="Games, Black first">{}</select>)"
                       R"(<p id="outcome"></p><p id="step"></p></div></div>)",
                       options);
}

}  // namespace

std::string html_report(const Results& results, const std::filesystem::path& folder) {
    const Summary summary = summarise(Standings{results.settings, results.games});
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
                        game_browser(results, folder));
    return protocol::html_text({summary.title, body, embedded::report_css, embedded::report_js});
}

}  // namespace zeno::tournaments
