import {pointName} from "../../../protocol/page/board.js";
import {Brain} from "./brain.ts";
import {
  type Act, type Answer, type Call, type Cell, type Choices, type Line, type Question, type Rows,
  type View, parseAnswer, pass, requestText,
} from "./calls.ts";
import {attempt, causeOf, say} from "./dom.ts";
import {Game, type TreeNode, actsOf} from "./game.ts";
import type {Instance} from "./instance.ts";
import {settings} from "./settings.ts";
import {setAside, storeGame, storedGame} from "./storage.ts";

/** Why the position is shown anew. */
export type Change = "move" | "step" | "game";

/** The game that is on the board, the referee's view of it, and the work on that position. */
export class Session {
  game: Game;
  view: View;
  readonly choices: Choices;
  /** For searches in slices. Its table lasts. */
  readonly engine: Brain;
  /** For long calls that cannot be sliced. */
  readonly errands: Brain;
  /** For reading and writing records, which may be large. */
  readonly files: Brain;
  onChange: (change: Change) => void = () => undefined;
  private work = new AbortController();
  private previous?: Game;

  /** The referee never searches, so it answers at once and on the page's thread. */
  constructor(private readonly referee: Instance, readonly module: WebAssembly.Module) {
    this.engine = new Brain(module, "finishes");
    this.errands = new Brain(module, "terminates");
    this.files = new Brain(module, "terminates");
    this.choices = this.ask("choices", {});
    this.game = new Game(
      {width: 15, height: 15, rule: "freestyle", opening: "", black: [], white: [], first: "black"},
      "first");
    this.view = this.viewOf(this.game.root);
    try {
      const game = storedGame("game") ?? this.game;
      this.view = this.viewOf(game.cursor, game);
      this.game = game;
    } catch (error) {
      setAside("game");
      say(`The stored game cannot be read (${causeOf(error)}), so this is a new one.`, "error");
    }
  }

  ask<Name extends Call>(call: Name, question: Question<Name>): Answer<Name> {
    return parseAnswer<Name>(this.referee(requestText(call, question)));
  }

  lineTo(node: TreeNode, game = this.game): Line {
    return {start: game.start, acts: actsOf(node.path()), rows: settings.rows};
  }

  /** What every search of the position on the board is told. */
  get search(): Line & {megabytes: number} {
    return {...this.lineTo(this.game.cursor), megabytes: settings.megabytes};
  }

  viewOf(node: TreeNode, game = this.game): View {
    return this.ask("view", this.lineTo(node, game));
  }

  name(cell: Cell, rows: Rows = settings.rows): string {
    const {width, height} = this.game.start;
    const point = {x: cell % width, y: Math.floor(cell / width)};
    return cell === pass ? "pass" : pointName(point, {width, height, rows});
  }

  /** Ends the work on the position, and starts the given one. */
  startWork(work: (signal: AbortSignal) => unknown): void {
    this.stopWork();
    const {signal} = this.work;
    attempt(() => work(signal), signal);
  }

  stopWork(): void {
    this.work.abort();
    this.work = new AbortController();
  }

  // What follows throws, and changes nothing, if the referee refuses it.

  play(acts: Act[], isMainLine: boolean): void {
    const line = this.lineTo(this.game.cursor);
    for (const next of acts) {
      this.ask("view", {...line, next});
      line.acts.push(next);
    }
    this.game.goTo(this.game.addLine(this.game.cursor, acts));
    if (isMainLine) this.game.makeMainLine();
    this.refresh("move");
  }

  goTo(node: TreeNode): void {
    this.moveCursor(node);
    this.refresh("step");
  }

  /** Without ending the work or telling anyone. */
  moveCursor(node: TreeNode): void {
    this.view = this.viewOf(node);
    this.game.goTo(node);
    storeGame("game", this.game);
  }

  /** The game that it replaces is kept for `previousGame`, unless that is empty. */
  replaceGame(game: Game): void {
    this.viewOf(game.cursor, game);
    const {root, start} = this.game;
    if (root.children.length + start.black.length + start.white.length > 0) {
      this.previous = this.game;
      storeGame("previous", this.game);
    }
    this.game = game;
    this.refresh("game");
  }

  previousGame(): Game {
    const game = this.previous ?? storedGame("previous");
    if (!game) throw new Error("there is no earlier game");
    return game;
  }

  refresh(change: Change = "step"): void {
    this.stopWork();
    this.moveCursor(this.game.cursor);
    this.onChange(change);
  }
}
