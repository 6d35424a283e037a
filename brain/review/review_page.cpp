#include "brain/review/review_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "brain/review/review_page.css.hpp"
#include "brain/review/review_page.js.hpp"
#include "brain/review/review_text.hpp"
#include "protocol/files/html_page.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

std::string move_row_html(const ReviewedMove& move, protocol::Notation notation) {
    const std::string name = protocol::move_name(move.played.move, notation);
    const std::string rating = move.is_after_end ? "" : move_rating_text(move.played);
    const std::string remark = move_remark(move);
    const std::string comment =
        fmt::format("{}. {} plays {}: {}{}{}", move.number, protocol::side_name(move.side), name,
                    rating, rating.empty() || remark.empty() ? "" : ", ", remark);
    const std::string better =
        move.has_better()
            ? fmt::format(R"( data-better="{0}" data-answer="Better was {0}: {1}. Line: {2}")",
                          protocol::move_name(move.best.move, notation),
                          move_rating_text(move.best),
                          protocol::move_names(move.best_line, " ", notation))
            : "";
    return fmt::format(R"(<tr class="{0}" data-number="{1}" data-move="{2}" data-comment="{3}"{4}>)"
                       "<td>{1}</td><td>{5}</td><td>{2}</td><td>{6}</td><td>{7}</td></tr>\n",
                       move.is_mistake() ? "mistake" : "", move.number, name, comment, better,
                       protocol::side_name(move.side), rating, remark);
}

constexpr double graph_width = 920;
constexpr double graph_height = 160;

/// Black's chance up the side, and the moves' numbers along the bottom.
std::string graph_scale(std::size_t moves, double step) {
    std::string scale;
    for (int percent = 0; percent <= 100; percent += 25) {
        scale += fmt::format(
            R"(<path class="level" d="M0 {0}H{1}"/><text class="chance" x="-8" y="{0}">{2}%</text>)",
            graph_height * (100 - percent) / 100, graph_width, percent);
    }
    const std::size_t interval = moves <= 20 ? 1 : (moves + 99) / 100 * 5;
    for (std::size_t number = interval; number <= moves; number += interval) {
        scale += fmt::format(R"(<text class="number" x="{:.1f}" y="{}">{}</text>)",
                             static_cast<double>(number) * step, graph_height + 22, number);
    }
    return scale;
}

std::string rating_graph(const Review& review) {
    const double step =
        graph_width / static_cast<double>(std::max<std::size_t>(review.record.moves.size(), 1));
    std::string points;
    std::string marks;
    for (const ReviewedMove& move : review.moves) {
        if (move.is_after_end) {
            break;
        }
        const int rating = move.side == Side::black ? move.played.rating : -move.played.rating;
        const double x = move.number * step;
        const double y = (1 - protocol::win_chance(rating)) * graph_height;
        points += fmt::format("{:.1f},{:.1f} ", x, y);
        if (move.is_mistake()) {
            marks += fmt::format(
                R"(<circle class="mistake" cx="{:.1f}" cy="{:.1f}" r="6"><title>{}. {}</title></circle>)",
                x, y, move.number, move_remark(move));
        }
    }
    return fmt::format(R"(<svg id="graph" role="img" aria-label="Black's chance to win, by move"
 viewBox="-52 -14 {} {}" data-step="{}">
{}<line id="now" y2="{}"/><polyline points="{}"/>{}</svg>)",
                       graph_width + 68, graph_height + 44, step,
                       graph_scale(review.record.moves.size(), step), graph_height, points, marks);
}

std::string board_html(const Review& review, protocol::Notation notation) {
    const protocol::GameRecord& record = review.record;
    const auto names = [&](std::span<const Point> points) {
        return protocol::move_names(points, " ", notation);
    };
    return fmt::format(
        R"(<div id="board" data-width="{}" data-height="{}" data-black="{}" data-white="{}"
 data-first="{}" data-moves="{}" data-length="{}" data-five="{}"></div>)",
        record.size.width, record.size.height, names(record.black_stones),
        names(record.white_stones), record.first == Side::black ? "black" : "white",
        names(record.moves), review.length, names(review.five));
}

}  // namespace

std::string review_page(const Review& review, protocol::Rows rows) {
    const protocol::Notation notation{rows, review.record.size};
    std::string table;
    for (const ReviewedMove& move : review.moves) {
        table += move_row_html(move, notation);
    }
    const std::string body = fmt::format(R"(<p id="conclusion">{}</p>
<p id="rule">{}</p>
<div id="review">
{}
<div id="side">
<p id="comment" aria-live="polite"></p>
<button id="next-mistake">Next mistake</button> <button id="reveal">Show the better move</button>
<p id="answer" aria-live="polite"></p>
<div id="list"><table>
<thead><tr><th>No.</th><th>Side</th><th>Move</th><th>Rating</th><th>Remark</th></tr></thead>
<tbody id="moves">
{}</tbody></table></div>
</div>
</div>
<h2>Black's chance to win, by move</h2>
{})",
                                         protocol::escape_html(review_conclusion(review)),
                                         protocol::escape_html(review_rule_text(review)),
                                         board_html(review, notation), table, rating_graph(review));
    return protocol::html_text(
        {review_title(review), body, embedded::review_page_css, embedded::review_page_js, rows});
}

}  // namespace zeno::brain
