import {Board, type Point, addShape, pointName} from "../../../protocol/page/board.js";
import {type Cell, type RatedMove, type Side, type Start, type View, pass} from "./calls.ts";
import {attempt, byId} from "./dom.ts";
import {settings} from "./settings.ts";

export const opponent = (side: Side): Side => side === "black" ? "white" : "black";

const arrows: Partial<Record<string, Point>> = {
  ArrowLeft: {x: -1, y: 0},
  ArrowRight: {x: 1, y: 0},
  ArrowUp: {x: 0, y: -1},
  ArrowDown: {x: 0, y: 1},
};

function hintLabel({outcome, plies, chance}: RatedMove): string {
  if (outcome === "open") return String(Math.round(100 * chance));
  return outcome === "draw" ? "=" : `${outcome === "win" ? "W" : "L"}${plies}`;
}

/** The board with the game's marks and the engine's hints, for mouse, touch and keys. */
export class BoardView {
  onPlace: (cell: Cell) => void = () => undefined;
  private readonly board = new Board(byId("board"));
  private readonly overlay = this.board.addLayer();
  private readonly stones = new Map<Cell, Side>();
  private turn: Side = "black";
  private hints: RatedMove[] = [];
  /** The point under the mouse, the keys' cursor, or that of a first tap. */
  private aim: Cell | null = null;
  private previewed: Cell | null = null;

  constructor() {
    const {svg} = this.board;
    svg.setAttribute("role", "application");
    svg.setAttribute("aria-label", "Board. The arrow keys choose a point, and Enter plays it.");
    svg.tabIndex = 0;
    let isTouch = false;
    svg.addEventListener("pointerdown", (event) => isTouch = event.pointerType !== "mouse");
    // A click leaves the arrow keys to undo and redo. Only Tab gives them to the board.
    svg.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    svg.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse") this.aimAt(this.cellAt(event));
    });
    svg.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.aimAt(null);
    });
    svg.addEventListener("click", (event) => {
      const cell = this.cellAt(event);
      const isFirstTap = isTouch && settings.tapsTwice && cell !== this.aim;
      this.aimAt(isFirstTap ? cell : null);
      if (cell !== null && !isFirstTap) attempt(() => this.onPlace(cell));
    });
    svg.addEventListener("focus", () => this.moveAim({x: 0, y: 0}));
    svg.addEventListener("blur", () => this.aimAt(null));
    svg.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** The stones alone. This drops the hints. */
  showStones(start: Start, turn: Side, moves: Cell[] = []): void {
    const {board} = this;
    const {width, height, rows} = board.layout;
    if (width !== start.width || height !== start.height || rows !== settings.rows) {
      board.setLayout({width: start.width, height: start.height, rows: settings.rows});
      byId("board").style.setProperty("--shape", String((start.width + 1) / (start.height + 1)));
      this.aim = null;
    }
    board.stones.replaceChildren();
    this.stones.clear();
    const place = (cell: Cell, side: Side, label: string | number = "") => {
      if (cell === pass) return;
      this.stones.set(cell, side);
      board.addDisc(this.point(cell), `stone ${side}`, label);
    };
    for (const cell of start.black) place(cell, "black");
    for (const cell of start.white) place(cell, "white");
    moves.forEach((cell, i) =>
      place(cell, i % 2 ? opponent(start.first) : start.first, settings.numbers ? i + 1 : ""));
    this.turn = turn;
    this.previewed = null;
    this.showHints([]);
  }

  showPosition(start: Start, view: View): void {
    const {board} = this;
    this.showStones(start, view.turn, view.moves);
    const last = view.moves.at(-1) ?? pass;
    if (last !== pass) {
      const {x: cx, y: cy} = this.point(last);
      const kind = `last on-${opponent(view.turn)}`;
      addShape(board.stones, "circle", {class: kind, cx, cy, r: settings.numbers ? 0.38 : 0.16});
    }
    const five = view.five.map((cell) => this.point(cell));
    for (const point of five) board.addRing(point, "five");
    if (view.winner && five.length > 0) {
      const points = five.map(({x, y}) => `${x},${y}`).join(" ");
      const kind = `through on-${view.winner}${settings.numbers ? " faint" : ""}`;
      addShape(board.stones, "polyline", {class: kind, points});
    }
    for (const {x, y} of view.fouls.map((cell) => this.point(cell))) {
      addShape(board.stones, "path",
        {class: "foul", d: `M${x - 0.22} ${y - 0.22}l.44 .44m0 -.44l-.44 .44`});
    }
    if (!view.opening) return;
    for (const cell of view.opening.offers) board.addDisc(this.point(cell), "offer", "+");
    const allowed = view.opening.acts.filter((act) => typeof act === "number");
    if (view.opening.offers.length === 0 && allowed.length < start.width * start.height / 2) {
      for (const {x, y} of allowed.map((cell) => this.point(cell))) {
        addShape(board.stones, "rect",
          {class: "allowed", x: x - 0.16, y: y - 0.16, width: 0.32, height: 0.32});
      }
    }
  }

  /** Until the position is shown again. */
  mark(cell: Cell, kind: string): void {
    if (cell !== pass) this.board.addRing(this.point(cell), kind);
  }

  showHints(hints: RatedMove[]): void {
    this.hints = hints;
    this.drawOverlay();
  }

  /** Shows the line of the hint on this point in the place of the hints. */
  preview(cell: Cell | null): void {
    this.previewed = cell;
    this.drawOverlay();
  }

  togglePreview(cell: Cell): void {
    this.preview(cell === this.previewed ? null : cell);
  }

  private drawOverlay(): void {
    const {board, overlay, aim, turn} = this;
    overlay.replaceChildren();
    const shown = this.hints.find(({cell}) => cell === (aim ?? this.previewed));
    if (shown) {
      shown.line.forEach((cell, i) =>
        board.addDisc(this.point(cell), `ghost ${i % 2 ? opponent(turn) : turn}`, i + 1, overlay));
    } else {
      this.hints.forEach((hint, rank) => board.addDisc(
        this.point(hint.cell), rank === 0 ? "hint best" : "hint", hintLabel(hint), overlay));
    }
    if (aim !== null) {
      const {x, y} = this.point(aim);
      if (!shown && !this.stones.has(aim)) board.addDisc({x, y}, `aim ${turn}`, "", overlay);
      addShape(overlay, "rect", {class: "cursor", x: x - 0.5, y: y - 0.5, width: 1, height: 1});
    }
  }

  private onKey(event: KeyboardEvent): void {
    const {aim} = this;
    const step = arrows[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) this.moveAim(step);
    else if (aim !== null && ["Enter", " "].includes(event.key)) attempt(() => this.onPlace(aim));
    else if (event.key === "Escape") this.board.svg.blur();
    else return;
    event.preventDefault();
  }

  private moveAim(step: Point): void {
    const {width, height} = this.board.layout;
    const from = this.aim === null ? {x: width >> 1, y: height >> 1} : this.point(this.aim);
    const x = Math.max(0, Math.min(from.x + step.x, width - 1));
    const y = Math.max(0, Math.min(from.y + step.y, height - 1));
    this.aimAt(y * width + x);
    byId("spoken").textContent =
      `${pointName({x, y}, this.board.layout)}, ${this.stones.get(y * width + x) ?? "empty"}`;
  }

  private aimAt(cell: Cell | null): void {
    if (cell === this.aim) return;
    this.aim = cell;
    this.drawOverlay();
  }

  private cellAt(event: MouseEvent): Cell | null {
    const point = this.board.pointAt(event);
    return point && point.y * this.board.layout.width + point.x;
  }

  private point(cell: Cell): Point {
    const {width} = this.board.layout;
    return {x: cell % width, y: Math.floor(cell / width)};
  }
}
