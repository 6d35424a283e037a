import {addShape, element} from "../../protocol/page/board.js";
import {BoardViewer} from "../../protocol/page/board_viewer.js";

const winRating = 30000;
const longestProof = 1024;
const plot = {width: 400, height: 120, ratingAtEdge: 1000};

const games = element("#games", HTMLSelectElement);
const figure = element("#ratings", HTMLElement);
const graph = element("svg", SVGSVGElement, figure);
const chosen = () => games.selectedOptions[0].dataset;

/** @returns {(number | null)[]} For each move of the chosen game, from the mover's side. */
function moveRatings() {
  const {ratings} = chosen();
  return ratings ? ratings.split(",").map((text) => (text ? Number(text) : null)) : [];
}

/**
 * @param {number} rating
 * @returns {string}
 */
function ratingText(rating) {
  const plies = winRating - Math.abs(rating);
  if (plies > longestProof) return rating > 0 ? `+${rating}` : String(rating);
  return (rating > 0 ? "a win" : "a loss") + (plies < longestProof ? ` in ${plies}` : "");
}

/** @param {number} shown */
function plotRatings(shown) {
  const ratings = moveRatings();
  const {black = "", white = ""} = chosen();
  const caption = element("figcaption", HTMLElement, figure);
  const x = (/** @type {number} */ move) => plot.width * move / Math.max(ratings.length, 1);
  figure.hidden = ratings.length === 0;
  graph.replaceChildren();
  caption.replaceChildren("Up is good for Black. ");
  addShape(graph, "path", {class: "axis", d: `M0 ${plot.height / 2}h${plot.width}`});
  addShape(graph, "path", {class: "axis", d: `M${x(shown)} 0v${plot.height}`});
  [black, white].forEach((name, side) => {
    const kind = side === 0 ? "by-black" : "by-white";
    const points = ratings.flatMap((rating, ply) => {
      if (rating === null || ply % 2 !== side) return [];
      const lead = Math.tanh(2 * (side === 0 ? rating : -rating) / plot.ratingAtEdge);
      return [`${x(ply + 1).toFixed(1)},${(plot.height * (1 - lead) / 2).toFixed(1)}`];
    });
    addShape(graph, "polyline", {class: kind, points: points.join(" ")});
    caption.append(Object.assign(document.createElement("span"),
      {className: kind, textContent: `${name} (${side === 0 ? "Black" : "White"})`}));
  });
}

const viewer = new BoardViewer(element("#board", HTMLElement), (shown) => {
  const {five, opening, times = ""} = chosen();
  const rating = moveRatings()[shown - 1] ?? null;
  if (shown === viewer.moves.length) viewer.mark(five, "five");
  element("#step", HTMLElement).textContent = shown <= Number(opening)
    ? "Opening"
    : `Move ${shown} took ${times.split(",")[shown - 1]} ms` +
      (rating === null ? "" : `, rated ${ratingText(rating)}`);
  plotRatings(shown);
});

function showChosenGame() {
  const {width, height, moves = "", outcome = ""} = chosen();
  element("#outcome", HTMLElement).textContent = outcome;
  viewer.load({width: Number(width), height: Number(height), moves});
}

/** @param {HTMLTableRowElement} row A game's number, and in its fourth cell a move. */
function linkToGame(row) {
  const [number, , , move] = [...row.cells].map((cell) => cell.textContent);
  const link = Object.assign(document.createElement("a"), {href: "#browser", textContent: number});
  link.addEventListener("click", () => {
    games.value = number;
    showChosenGame();
    viewer.show(Number(move));
  });
  row.cells[0].replaceChildren(link);
}

for (const row of document.querySelectorAll(".foresight tr:not(:first-child)")) {
  if (row instanceof HTMLTableRowElement) linkToGame(row);
}
games.addEventListener("change", showChosenGame);
if (games.length > 0) {
  games.selectedIndex = 0;
  showChosenGame();
} else {
  element("#browser", HTMLElement).textContent = "No game has been played.";
}
