import {element} from "../../../protocol/page/board.js";
import {type BoardView, opponent} from "./board_view.ts";
import {type Cell, type Side, type Start, pass} from "./calls.ts";
import {byId, onClick, say, select} from "./dom.ts";
import {Game} from "./game.ts";
import type {Session} from "./session.ts";

/** Sets stones up freely. The game changes only when the editing is done. */
export class SetupEditor {
  private start?: Start;

  constructor(private readonly session: Session, private readonly board: BoardView) {
    onClick("set-up", () => this.open());
    onClick("clear", () => this.edit({black: [], white: []}));
    onClick("cancel-setup", () => session.refresh());
    onClick("finish-setup", () => {
      if (!this.start) return;
      const first = select("to-move").value as Side;
      session.replaceGame(new Game({...this.start, first}, "both"));
    });
    byId("tools").addEventListener("change", () => this.edit({}));
  }

  get isOpen(): boolean {
    return this.start !== undefined;
  }

  close(): void {
    this.start = undefined;
    document.body.classList.remove("editing");
  }

  /** A stone of the chosen colour goes away again. */
  place(cell: Cell): void {
    if (!this.start) return;
    const {tool} = this;
    const stones = {
      black: this.start.black.filter((other) => other !== cell),
      white: this.start.white.filter((other) => other !== cell),
    };
    if (tool !== "erase" && !this.start[tool].includes(cell)) stones[tool].push(cell);
    this.edit(stones);
  }

  edit(change: Partial<Start>): void {
    if (!this.start) return;
    this.start = {...this.start, ...change};
    this.board.showStones(this.start, this.tool === "white" ? "white" : "black");
    byId("status").textContent =
      `Setting up: ${this.start.black.length} black, ${this.start.white.length} white.`;
  }

  private get tool(): Side | "erase" {
    return element("#tools :checked", HTMLInputElement).value as Side | "erase";
  }

  private open(): void {
    const {game: {start}, view} = this.session;
    const stones = {black: [...start.black], white: [...start.white]};
    view.moves.forEach((cell, ply) => {
      if (cell !== pass) stones[ply % 2 ? opponent(start.first) : start.first].push(cell);
    });
    this.session.stopWork();
    this.start = {...start, opening: ""};
    select("to-move").value = view.turn;
    document.body.classList.add("editing");
    say("");
    this.edit(stones);
  }
}
