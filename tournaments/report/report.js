import {BoardViewer, element} from "../../protocol/page/board_viewer.js";

const games = element("#games", HTMLSelectElement);
const chosen = () => games.selectedOptions[0].dataset;
const viewer = new BoardViewer(element("#board", HTMLElement), (shown) => {
  const {five, opening, times = ""} = chosen();
  if (shown === viewer.moves.length) viewer.mark(five, "five");
  element("#step", HTMLElement).textContent = shown <= Number(opening)
    ? "Opening" : `Move ${shown} took ${times.split(",")[shown - 1]} ms`;
});

function showChosenGame() {
  const {width, height, moves = "", outcome = ""} = chosen();
  element("#outcome", HTMLElement).textContent = outcome;
  viewer.load({width: Number(width), height: Number(height), moves});
}

games.addEventListener("change", showChosenGame);
if (games.length > 0) {
  games.selectedIndex = 0;
  showChosenGame();
} else {
  element("#browser", HTMLElement).textContent = "No game has been played.";
}
