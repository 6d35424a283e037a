/** @typedef {{name: string, x: number, y: number}} Move A pass is at -1, -1. */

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

const columnLetters = "abcdefghijklmnopqrstuvwxyz";

/**
 * The element that `selector` finds, which must be a `type`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function element(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}`);
  return found;
}

/**
 * @param {SVGElement} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {SVGElement}
 */
export function addShape(parent, tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = String(text);
  return parent.appendChild(node);
}

/** A board to step through with buttons, a slider or the arrow keys. */
export class BoardViewer {
  /**
   * @param {HTMLElement} root
   * @param {(shown: number) => void} onStep Called after each step.
   */
  constructor(root, onStep) {
    root.classList.add("board-viewer");
    root.innerHTML = `<svg role="img" aria-label="Board"><g></g><g></g></svg>
      <div class="controls">
        <button aria-label="First move">|&lt;</button>
        <button aria-label="Previous move">&lt;</button>
        <button aria-label="Next move">&gt;</button>
        <button aria-label="Last move">&gt;|</button>
        <input type="range" min="0" aria-label="Move"><output></output>
      </div>`;
    this.svg = element("svg", SVGSVGElement, root);
    this.grid = element("g:first-child", SVGGElement, root);
    this.stones = element("g:last-child", SVGGElement, root);
    this.slider = element("input", HTMLInputElement, root);
    this.caption = element("output", HTMLOutputElement, root);
    this.onStep = onStep;
    /** @type {ViewedGame} */
    this.game = {width: 0, height: 0, moves: ""};
    /** @type {Move[]} */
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
    const {width, height} = game;
    this.game = game;
    this.moves = this.parse(game.moves);
    this.slider.max = String(this.moves.length);
    this.svg.setAttribute("viewBox", `-1.4 -1.4 ${width + 1.2} ${height + 1.2}`);
    this.grid.replaceChildren();
    let lines = "";
    for (let x = 0; x < width; ++x) {
      lines += `M${x} 0V${height - 1}`;
      addShape(this.grid, "text", {x, y: -0.9}, (x >= 26 ? "a" : "") + columnLetters[x % 26]);
    }
    for (let row = 1; row <= height; ++row) {
      lines += `M0 ${row - 1}H${width - 1}`;
      addShape(this.grid, "text", {x: -0.9, y: this.yOfRow(row)}, row);
    }
    addShape(this.grid, "path", {class: "grid", d: lines});
    this.show(this.moves.length);
  }

  /** @param {number} count How many moves are on the board. */
  show(count) {
    this.shown = Math.max(0, Math.min(count, this.moves.length));
    this.stones.replaceChildren();
    for (const stone of this.parse(this.game.black)) this.addStone(stone, "black", "");
    for (const stone of this.parse(this.game.white)) this.addStone(stone, "white", "");
    const sides = this.game.first === "white" ? ["white", "black"] : ["black", "white"];
    this.moves.slice(0, this.shown).forEach((move, i) => this.addStone(move, sides[i % 2], i + 1));
    const last = this.moves[this.shown - 1]?.name ?? "";
    this.mark(last, "last");
    this.slider.value = String(this.shown);
    this.caption.textContent = `${last} ${this.shown}/${this.moves.length}`;
    this.onStep(this.shown);
  }

  /**
   * Draws rings that last until the next step.
   * @param {string | undefined} points
   * @param {string} kind Their CSS class.
   */
  mark(points, kind) {
    for (const {x, y} of this.parse(points)) {
      if (x >= 0) addShape(this.stones, "circle", {class: `mark ${kind}`, cx: x, cy: y, r: 0.46});
    }
  }

  /**
   * @private
   * @param {Move} move
   * @param {string} side
   * @param {string | number} label
   */
  addStone({x, y}, side, label) {
    if (x < 0) return;
    const stone = addShape(this.stones, "g", {class: `stone ${side}`});
    addShape(stone, "circle", {cx: x, cy: y, r: 0.46});
    addShape(stone, "text", {x, y}, label);
  }

  /**
   * @private
   * @param {string} [names]
   * @returns {Move[]}
   */
  parse(names = "") {
    return [...names.matchAll(/pass|(a?)([a-z])(\d+)/g)].map(([name, high, letter, row]) =>
      name === "pass"
        ? {name, x: -1, y: -1}
        : {name, x: high.length * 26 + columnLetters.indexOf(letter), y: this.yOfRow(Number(row))});
  }

  /**
   * @private
   * @param {number} row
   * @returns {number}
   */
  yOfRow(row) {
    return document.body.dataset.rows === "bottom" ? this.game.height - row : row - 1;
  }
}
