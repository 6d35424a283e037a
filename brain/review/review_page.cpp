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

std::string move_row_html(const ReviewedMove& move) {
    const std::string name = protocol::move_name(move.played.move);
    const std::string rating = move.is_after_end ? "" : move_rating_text(move.played);
    const std::string remark = move_remark(move);
    const std::string comment =
        fmt::format("{}. {} plays {}: {}{}{}", move.number, protocol::side_name(move.side), name,
                    rating, rating.empty() || remark.empty() ? "" : ", ", remark);
    const std::string better =
        move.has_better()
            ? fmt::format(R"( data-better="{0}" data-answer="Better was {0}: {1}. Line: {2}")",
                          protocol::move_name(move.best.move), move_rating_text(move.best),
                          protocol::move_names(move.best_line, " "))
            : "";
    return fmt::format(R"(<tr class="{0}" data-number="{1}" data-move="{2}" data-comment="{3}"{4}>)"
                       "<td>{1}</td><td>{5}</td><td>{2}</td><td>{6}</td><td>{7}</td></tr>\n",
                       move.is_mistake() ? "mistake" : "", move.number, name, comment, better,
                       protocol::side_name(move.side), rating, remark);
}

std::string rating_graph(const Review& review) {
    constexpr double width = 960;
    constexpr double height = 160;
    const double step =
        width / static_cast<double>(std::max<std::size_t>(review.record.moves.size(), 1));
    std::string points;
    std::string marks;
    for (const ReviewedMove& move : review.moves) {
        if (move.is_after_end) {
            break;
        }
        const int rating = move.side == Side::black ? move.played.rating : -move.played.rating;
        const double x = move.number * step;
        const double y = (1 - protocol::win_chance(rating)) * height;
        points += fmt::format("{:.1f},{:.1f} ", x, y);
        if (move.is_mistake()) {
            marks += fmt::format(
                R"(<circle class="mistake" cx="{:.1f}" cy="{:.1f}" r="6"><title>{}. {}</title></circle>)",
                x, y, move.number, move_remark(move));
        }
    }
    return fmt::format(R"(<svg id="graph" role="img" aria-label="Chances by move"
 viewBox="-10 -10 {0} {1}" data-step="{2}">
<text y="10">Black wins</text><text y="{3}">White wins</text>
<path class="level" d="M0 {4}H{5}"/><line id="now" y2="{3}"/><polyline points="{6}"/>{7}</svg>)",
                       width + 20, height + 20, step, height, height / 2, width, points, marks);
}

}  // namespace

std::string review_page(const Review& review) {
    std::string rows;
    for (const ReviewedMove& move : review.moves) {
        rows += move_row_html(move);
    }
    const protocol::GameRecord& record = review.record;
    const std::string body =
        fmt::format(R"(<p id="conclusion">{}</p>
<div id="review">
<div id="board" data-width="{}" data-height="{}" data-moves="{}" data-length="{}" data-five="{}"></div>
<div id="side">
<p id="comment" aria-live="polite"></p>
<button id="next-mistake">Next mistake</button> <button id="reveal">Show the better move</button>
<p id="answer" aria-live="polite"></p>
<div id="moves"><table>
{}</table></div>
</div>
</div>
<h2>Chances by move</h2>
{})",
                    protocol::escape_html(review_conclusion(review)), record.size.width,
                    record.size.height, protocol::move_names(record.moves), review.length,
                    protocol::move_names(review.five), rows, rating_graph(review));
    return protocol::html_text(
        {review_title(review), body, embedded::review_page_css, embedded::review_page_js});
}

}  // namespace zeno::brain
