#include "brain/review/review_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "brain/review/review_text.hpp"
#include "protocol/files/html_page.hpp"
#include "protocol/text/board_drawing.hpp"
#include "protocol/text/notation.hpp"
#include "protocol/text/report_text.hpp"

namespace zeno::brain {
namespace {

constexpr std::string_view review_style = R"css(
#review { display: flex; flex-wrap: wrap; gap: 1.2rem; }
#side { flex: 1 1 20rem; min-width: 0; }
#comment, #answer { min-height: 2.9em; margin: 0 0 .4rem; }
#answer { margin-top: .4rem; }
#moves { max-height: 22rem; overflow-y: auto; position: relative; }
#moves tr { cursor: pointer; }
#moves td { white-space: nowrap; }
#moves td:last-child { text-align: left; white-space: normal; }
#moves .mistake { color: #d92b1f; font-weight: 600; }
#moves .current { background: #8883; }
#graph { width: 100%; cursor: pointer; background: #8881; }
#graph text { font-size: 13px; fill: currentColor; }
#graph .level { stroke: #8888; }
#graph polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; }
#graph .mistake { fill: #d92b1f; }
#graph #now { stroke: #2a7de1; stroke-width: 2; }
.board-viewer .mark.last { stroke: #2a7de1; }
.board-viewer .mark.mistake { stroke: #d92b1f; stroke-width: .16; }
.board-viewer .mark.better { stroke: #12823b; stroke-dasharray: .2 .1; }
)css";

constexpr std::string_view review_script = R"js(
const byId = (id) => document.getElementById(id);
const game = byId("board").dataset;
const rows = new Map([...document.querySelectorAll("#moves tr")].map(
  (row) => [Number(row.dataset.number), row]));
const viewer = new BoardViewer(byId("board"), (shown) => {
  const row = rows.get(shown);
  document.querySelector(".current")?.classList.remove("current");
  if (row) {
    row.classList.add("current");
    byId("moves").scrollTop = row.offsetTop - byId("moves").clientHeight / 2;
    if (row.classList.contains("mistake")) viewer.mark(row.dataset.move, "mistake");
  }
  if (shown === Number(game.length)) viewer.mark(game.five, "five");
  byId("comment").textContent = row?.dataset.comment ?? "";
  byId("answer").textContent = "";
  byId("reveal").disabled = !row?.dataset.better;
  const x = shown * byId("graph").dataset.step;
  for (const end of ["x1", "x2"]) byId("now").setAttribute(end, x);
});
byId("reveal").addEventListener("click", () => {
  const {better, answer} = rows.get(viewer.shown).dataset;
  viewer.mark(better, "better");
  byId("answer").textContent = answer;
});
const mistakes = [...rows].filter(([, row]) => row.classList.contains("mistake")).map(([n]) => n);
byId("next-mistake").disabled = mistakes.length === 0;
byId("next-mistake").addEventListener("click", () =>
  viewer.show(mistakes.find((number) => number > viewer.shown) ?? mistakes[0]));
rows.forEach((row, number) => row.addEventListener("click", () => viewer.show(number)));
byId("graph").addEventListener("click", (event) => {
  const graph = byId("graph");
  const point = new DOMPoint(event.clientX, 0).matrixTransform(graph.getScreenCTM().inverse());
  viewer.show(Math.round(point.x / graph.dataset.step));
});
viewer.load({width: Number(game.width), height: Number(game.height), moves: game.moves});
)js";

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
    return protocol::html_text({review_title(review), body, review_style, review_script});
}

}  // namespace zeno::brain
