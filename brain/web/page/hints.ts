import type {BoardView} from "./board_view.ts";
import {sliceMs} from "./brain.ts";
import type {Analysis, RatedMove, Side} from "./calls.ts";
import {byId, make} from "./dom.ts";
import type {Session} from "./session.ts";
import {settings} from "./settings.ts";

/** A round of searches is planned for a slice, and cut short if it takes this long. */
const longestRoundMs = 1.5 * sliceMs;
const fewestPositions = 50;
const shownPlies = 14;

export const percent = (chance: number) => `${Math.round(100 * chance)}%`;

export function blacksChance(move: RatedMove, mover: Side): number {
  return mover === "black" ? move.chance : 1 - move.chance;
}

/** The live analysis: rates on the board, the table of lines, and the speed. */
export class Hints {
  private moves: RatedMove[] = [];

  constructor(private readonly session: Session, private readonly board: BoardView) {}

  get best(): RatedMove | undefined {
    return this.moves.at(0);
  }

  clear(): void {
    this.moves = [];
    byId("lines").replaceChildren();
    byId("speed").textContent = "";
    this.showChance(null);
  }

  /** Searches until all lines are proved or the time is up. */
  async run(signal: AbortSignal, ms = Infinity): Promise<void> {
    const end = performance.now() + ms;
    const {lines} = settings;
    const total = {positions: 0, ms: 0};
    let positions = 4 * fewestPositions;
    let round: Analysis;
    do {
      const question = {...this.session.search, lines, positions, ms: longestRoundMs};
      round = await this.session.engine.ask("analyse", question, signal);
      total.positions += round.positions;
      total.ms += round.ms;
      const fitting = round.positions / lines * sliceMs / Math.max(round.ms, 1);
      positions = Math.round(Math.max(fewestPositions, Math.min(2 * positions, fitting)));
      if (!round.isCutShort || this.moves.length === 0) this.moves = round.moves;
      this.draw();
      byId("speed").textContent = `${total.positions.toLocaleString("en")} positions, ` +
        `${Math.round(1000 * total.positions / Math.max(total.ms, 1)).toLocaleString("en")} a ` +
        `second, table ${round.percentFull.toFixed(1)}% full`;
    } while (!round.isFinal && performance.now() < end);
  }

  draw(): void {
    const table = byId("lines");
    this.board.showHints(this.moves);
    if (this.best) this.showChance(blacksChance(this.best, this.session.view.turn));
    // The rows stay, or one would vanish between a press and its release.
    while (table.children.length > this.moves.length) table.lastChild?.remove();
    while (table.children.length < this.moves.length) table.append(this.row(table.children.length));
    this.moves.forEach(({cell, chance, outcome, text, line}, rank) => {
      const names = line.slice(1, shownPlies).map((next) => this.session.name(next)).join(" ");
      [this.session.name(cell), outcome === "open" ? percent(chance) : text, names].forEach(
        (content, column) => table.children[rank].children[column].textContent = content);
    });
  }

  showChance(ofBlack: number | null): void {
    byId("chance").classList.toggle("unknown", ofBlack === null);
    byId("chance").style.setProperty("--black", percent(ofBlack ?? 0.5));
    byId("chance-text").textContent = ofBlack === null ? "" : `Black ${percent(ofBlack)}`;
  }

  private row(rank: number): HTMLElement {
    const row = make("button");
    row.append(make("b"), make("span"), make("small"));
    let isMouseOver = false;
    row.addEventListener("pointerenter", (event) => {
      isMouseOver = event.pointerType === "mouse";
      if (isMouseOver) this.board.preview(this.moves[rank].cell);
    });
    row.addEventListener("pointerleave", () => {
      if (isMouseOver) this.board.preview(null);
      isMouseOver = false;
    });
    row.addEventListener("click", () => {
      if (!isMouseOver) this.board.togglePreview(this.moves[rank].cell);
    });
    return row;
  }
}
