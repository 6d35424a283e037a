import {Board, element, namedPoints, pointName} from "./board.js";

/**
 * Stones and moves are named like "h8i9", with the rows as the page's `data-rows` has them.
 * @typedef {object} ViewedGame
 * @property {number} width
 * @property {number} height
 * @property {string} moves They may include "pass".
 * @property {string} [black] Stones that are set up before the first move.
 * @property {string} [white]
 * @property {string} [first] "white" if White makes the first move.
 */

/** A board to step through with buttons, a slider or the arrow keys. */
export class BoardViewer {
  /**
   * @param {HTMLElement} root
   * @param {(shown: number) => void} onStep Called after each step.
   */
  constructor(root, onStep) {
    root.classList.add("board-viewer");
    root.innerHTML = `<div class="controls">
        <button aria-label="First move">|&lt;</button>
        <button aria-label="Previous move">&lt;</button>
        <button aria-label="Next move">&gt;</button>
        <button aria-label="Last move">&gt;|</button>
        <input type="range" min="0" aria-label="Move"><output></output>
      </div>`;
    this.board = new Board(root);
    this.slider = element("input", HTMLInputElement, root);
    this.caption = element("output", HTMLOutputElement, root);
    this.onStep = onStep;
    /** @type {ViewedGame} */
    this.game = {width: 0, height: 0, moves: ""};
    /** @type {ReturnType<typeof namedPoints>} */
    this.moves = [];
    this.shown = 0;

    const steps = [-Infinity, -1, 1, Infinity];
    root.querySelectorAll("button").forEach((button, i) =>
      button.addEventListener("click", () => this.show(this.shown + steps[i])));
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    document.addEventListener("keydown", (event) => {
      const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
      if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.show(this.shown + step);
    });
  }

  /**
   * Shows the game's last position.
   * @param {ViewedGame} game
   */
  load(game) {
    const rows = document.body.dataset.rows === "bottom" ? "bottom" : "top";
    this.game = game;
    this.board.setLayout({width: game.width, height: game.height, rows});
    this.moves = namedPoints(game.moves, this.board.layout);
    this.slider.max = String(this.moves.length);
    this.show(this.moves.length);
  }

  /** @param {number} count How many moves are on the board. */
  show(count) {
    const {board, game} = this;
    this.shown = Math.max(0, Math.min(count, this.moves.length));
    board.stones.replaceChildren();
    for (const point of this.points(game.black)) board.addDisc(point, "stone black");
    for (const point of this.points(game.white)) board.addDisc(point, "stone white");
    const sides = game.first === "white" ? ["white", "black"] : ["black", "white"];
    this.moves.slice(0, this.shown).forEach((move, i) => {
      if (move) board.addDisc(move, `stone ${sides[i % 2]}`, i + 1);
    });
    const last = this.moves[this.shown - 1];
    if (last) board.addRing(last, "last");
    const name = last ? pointName(last, board.layout) : this.shown > 0 ? "pass" : "";
    this.slider.value = String(this.shown);
    this.caption.textContent = `${name} ${this.shown}/${this.moves.length}`;
    this.onStep(this.shown);
  }

  /**
   * Draws rings that last until the next step.
   * @param {string | undefined} names
   * @param {string} kind Their CSS class.
   */
  mark(names, kind) {
    for (const point of this.points(names)) this.board.addRing(point, kind);
  }

  /**
   * @private
   * @param {string} [names]
   */
  points(names = "") {
    return namedPoints(names, this.board.layout).filter((point) => point !== null);
  }
}
