#pragma once

#include <string_view>

namespace zeno::protocol {

constexpr std::string_view board_viewer_style = R"css(
.board-viewer { width: min(100%, 32rem); }
.board-viewer svg { display: block; width: 100%; background: #e3bd78; border-radius: 4px; }
.board-viewer .grid { stroke: #6b4f21; stroke-width: .03; }
.board-viewer text { font-size: .42px; text-anchor: middle; dominant-baseline: central;
                     fill: #3d2c10; text-rendering: geometricPrecision; }
.board-viewer .stone circle { stroke: #222; stroke-width: .03; }
.board-viewer .black circle, .board-viewer .white text { fill: #16161a; }
.board-viewer .white circle, .board-viewer .black text { fill: #fafafa; }
.board-viewer .mark { fill: none; stroke: #d92b1f; stroke-width: .1; }
.board-viewer .controls { display: flex; gap: .3rem; align-items: center; margin-top: .5rem; }
.board-viewer input { flex: 1; min-width: 0; }
.board-viewer output { min-width: 7rem; text-align: right; font-variant-numeric: tabular-nums; }
)css";

/// A board to step through with buttons, a slider or the arrow keys:
///
///     const viewer = new BoardViewer(element, (shown) => { /* after each step */ });
///     viewer.load({width: 15, height: 15, moves: "h8i9"});
///     viewer.show(1);
///     viewer.mark("g7", "a-css-class");  // A ring that lasts until the next step.
constexpr std::string_view board_viewer_script = R"js(
class BoardViewer {
  static letters = "abcdefghijklmnopqrstuvwxyz";

  static column(x) {
    return (x >= 26 ? "a" : "") + BoardViewer.letters[x % 26];
  }

  static points(moves) {
    return [...moves.matchAll(/(a?)([a-z])(\d+)/g)].map(([name, high, letter, row]) =>
      ({name, x: high.length * 26 + BoardViewer.letters.indexOf(letter), y: row - 1}));
  }

  static draw(parent, tag, attributes, text = "") {
    const node = document.createElementNS(parent.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.textContent = text;
    return parent.appendChild(node);
  }

  constructor(root, onStep = () => {}) {
    root.classList.add("board-viewer");
    root.innerHTML = `<svg role="img" aria-label="Board"><g></g><g></g></svg>
      <div class="controls">
        <button aria-label="First move">|&lt;</button>
        <button aria-label="Previous move">&lt;</button>
        <button aria-label="Next move">&gt;</button>
        <button aria-label="Last move">&gt;|</button>
        <input type="range" min="0" aria-label="Move"><output></output>
      </div>`;
    [this.svg, this.grid, this.stones, this.slider, this.caption] =
      root.querySelectorAll("svg, g, input, output");
    Object.assign(this, {onStep, moves: [], shown: 0});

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

  load({width, height, moves}) {
    this.moves = BoardViewer.points(moves);
    this.slider.max = this.moves.length;
    this.svg.setAttribute("viewBox", `-1.4 -1.4 ${width + 1.2} ${height + 1.2}`);
    this.grid.replaceChildren();
    let lines = "";
    for (let x = 0; x < width; ++x) {
      lines += `M${x} 0V${height - 1}`;
      BoardViewer.draw(this.grid, "text", {x, y: -0.9}, BoardViewer.column(x));
    }
    for (let y = 0; y < height; ++y) {
      lines += `M0 ${y}H${width - 1}`;
      BoardViewer.draw(this.grid, "text", {x: -0.9, y}, y + 1);
    }
    BoardViewer.draw(this.grid, "path", {class: "grid", d: lines});
    this.show(this.moves.length);
  }

  show(count) {
    this.shown = Math.max(0, Math.min(count, this.moves.length));
    this.stones.replaceChildren();
    this.moves.slice(0, this.shown).forEach(({x, y}, i) => {
      const stone = BoardViewer.draw(this.stones, "g", {class: `stone ${i % 2 ? "white" : "black"}`});
      BoardViewer.draw(stone, "circle", {cx: x, cy: y, r: 0.46});
      BoardViewer.draw(stone, "text", {x, y}, i + 1);
    });
    const last = this.moves[this.shown - 1]?.name ?? "";
    this.mark(last, "last");
    this.slider.value = this.shown;
    this.caption.textContent = `${last} ${this.shown}/${this.moves.length}`;
    this.onStep(this.shown);
  }

  mark(moves, kind) {
    for (const {x, y} of BoardViewer.points(moves)) {
      BoardViewer.draw(this.stones, "circle", {class: `mark ${kind}`, cx: x, cy: y, r: 0.46});
    }
  }
}
)js";

}  // namespace zeno::protocol
