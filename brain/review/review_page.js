import {element} from "../../protocol/page/board.js";
import {BoardViewer} from "../../protocol/page/board_viewer.js";

const board = element("#board", HTMLElement);
const list = element("#list", HTMLElement);
const graph = element("#graph", SVGSVGElement);
const answer = element("#answer", HTMLElement);
const reveal = element("#reveal", HTMLButtonElement);
const nextMistake = element("#next-mistake", HTMLButtonElement);

const game = board.dataset;
const graphStep = Number(graph.dataset.step);
const rows = new Map([...list.querySelectorAll("tr")]
  .filter((row) => row.dataset.number)
  .map((row) => [Number(row.dataset.number), row]));
const mistakes = [...rows].filter(([, row]) => row.classList.contains("mistake")).map(([n]) => n);

/** @param {number} shown */
function followStep(shown) {
  const row = rows.get(shown);
  list.querySelector(".current")?.classList.remove("current");
  if (row) {
    row.classList.add("current");
    list.scrollTop = row.offsetTop - list.clientHeight / 2;
    if (row.classList.contains("mistake")) viewer.mark(row.dataset.move, "mistake");
  }
  if (shown === Number(game.length)) viewer.mark(game.five, "five");
  element("#comment", HTMLElement).textContent = row?.dataset.comment ?? "";
  answer.textContent = "";
  reveal.disabled = !row?.dataset.better;
  for (const end of ["x1", "x2"]) {
    element("#now", SVGLineElement).setAttribute(end, String(shown * graphStep));
  }
}

const viewer = new BoardViewer(board, followStep);
reveal.addEventListener("click", () => {
  const move = rows.get(viewer.shown)?.dataset;
  viewer.mark(move?.better, "better");
  answer.textContent = move?.answer ?? "";
});
nextMistake.disabled = mistakes.length === 0;
nextMistake.addEventListener("click", () =>
  viewer.show(mistakes.find((number) => number > viewer.shown) ?? mistakes[0]));
rows.forEach((row, number) => row.addEventListener("click", () => viewer.show(number)));
graph.addEventListener("click", (event) => {
  const point = new DOMPoint(event.clientX, 0).matrixTransform(graph.getScreenCTM()?.inverse());
  viewer.show(Math.round(point.x / graphStep));
});
const {black, white, first, moves = ""} = game;
viewer.load({width: Number(game.width), height: Number(game.height), black, white, first, moves});
