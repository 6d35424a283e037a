import {addShape, element} from "../../../protocol/page/board.js";
import type {BoardView} from "./board_view.ts";
import {Brain} from "./brain.ts";
import type {Act, Review, ReviewedMove} from "./calls.ts";
import {attempt, button, byId, capitalised, make, onClick, select} from "./dom.ts";
import {type TreeNode, actsOf} from "./game.ts";
import {type Hints, blacksChance, percent} from "./hints.ts";
import type {Session} from "./session.ts";
import {settings} from "./settings.ts";
import {store, stored} from "./storage.ts";

const plot = {width: 320, height: 90};
const trialMs = 2000;

interface StoredReview {acts: Act[]; review: Review}

/** The review of a line: its graph, its mistakes, and the better moves. */
export class ReviewTab {
  /** By the node of their move, in playing order. */
  readonly moves = new Map<TreeNode, ReviewedMove>();
  onReviewed: () => void = () => undefined;
  /** A worker of its own, so that the game can be stepped through meanwhile. */
  private readonly reviewer: Brain;
  private running?: AbortController;
  private readonly graph = element("#graph", SVGSVGElement);

  constructor(
    private readonly session: Session,
    private readonly board: BoardView,
    private readonly hints: Hints,
  ) {
    this.reviewer = new Brain(session.module, "terminates");
    onClick("start-review", () => this.running ? this.setRunning(undefined) : this.start());
    onClick("next-mistake", () => this.goToNextMistake());
    onClick("better", () => this.playBetterMove());
    onClick("retry", () => session.goTo(session.game.cursor.parent ?? session.game.root));
    select("record-rule").addEventListener("change", () => {
      session.game.setRule(select("record-rule").value);
      session.refresh("game");
      attempt(() => this.start());
    });
    this.graph.addEventListener("click", ({clientX}) => {
      const {x} = new DOMPoint(clientX, 0).matrixTransform(this.graph.getScreenCTM()?.inverse());
      const nodes = [...this.moves.keys()];
      const number = Math.min(Math.round(x / plot.width * nodes.length), nodes.length);
      this.goTo(nodes[number - 1] ?? session.game.root);
    });
    try {
      const saved = stored("review") as StoredReview | null | undefined;
      if (saved) this.show(saved);
    } catch {
      this.forget();
    }
  }

  /** For another game. */
  forget(): void {
    this.setRunning(undefined);
    this.moves.clear();
    byId("findings").hidden = true;
    store("review", null);
  }

  /** Reviews the line that the cursor is on. */
  start(): void {
    const {session} = this;
    const line = session.game.cursor.line();
    if (line.length === 0) throw new Error("there is no move to review");
    const running = new AbortController();
    this.setRunning(running);
    const acts = actsOf(line);
    const question = {...session.search, acts, positions: settings.reviewPositions};
    const onProgress = (done: number, total: number) => {
      element("#progress", HTMLProgressElement).value = done / total;
    };
    onProgress(0, 1);
    attempt(async () => {
      try {
        const review = await this.reviewer.ask("review", question, running.signal, {onProgress});
        this.show({acts, review});
        store("review", {acts, review} satisfies StoredReview);
        this.onReviewed();
      } finally {
        if (this.running === running) this.running = undefined;
        this.setRunning(this.running);
      }
    }, running.signal);
  }

  enter(): void {
    const {game, view} = this.session;
    const isTrial = this.moves.size > 0 && game.cursor.parent && !this.moves.has(game.cursor);
    if (isTrial && !view.ending && !view.opening) {
      this.session.startWork((signal) => this.hints.run(signal, trialMs));
    }
  }

  draw(): void {
    const {session} = this;
    const {cursor, start} = session.game;
    const move = this.moves.get(cursor);
    select("record-rule").value = start.rule;
    select("record-rule").disabled = start.opening !== "";
    byId("remark").textContent = move ? this.describe(move) : "";
    button("better").disabled = !move?.better;
    button("retry").disabled = !move;
    if (move) this.hints.showChance(blacksChance(move.played, move.side));
    if (move?.isMistake) this.board.mark(move.played.cell, "mistake");
    this.drawGraph(move?.number);

    const mistakes = [...this.moves].filter(([, {isMistake}]) => isMistake);
    button("next-mistake").disabled = mistakes.length === 0;
    byId("mistakes").replaceChildren(...mistakes.map(([node, {number, side, played, remark}]) => {
      const row = make("button",
        `${number}. ${capitalised(side)} ${session.name(played.cell)}: ${remark}`);
      row.setAttribute("aria-current", String(node === cursor));
      onClick(row, () => this.goTo(node));
      return row;
    }));
  }

  private setRunning(running: AbortController | undefined): void {
    if (running !== this.running) this.running?.abort();
    this.running = running;
    byId("progress").hidden = !running;
    button("start-review").textContent = running ? "Stop" : "Review";
  }

  private show({acts, review}: StoredReview): void {
    const {game} = this.session;
    const {numbers} = this.session.ask("view", {...this.session.lineTo(game.root), acts});
    this.moves.clear();
    let node: TreeNode | undefined = game.root;
    for (const [ply, act] of acts.entries()) {
      node = node?.child(act);
      const move = review.moves.find(({number}) => number === numbers[ply]);
      if (node && move) this.moves.set(node, move);
    }
    byId("conclusion").textContent = review.conclusion;
    byId("findings").hidden = false;
  }

  /** A reviewed move may have been deleted since, and then comes back. */
  private goTo(node: TreeNode): void {
    const {game} = this.session;
    this.session.goTo(game.addLine(game.root, actsOf(node.path())));
  }

  private describe({number, side, played, remark}: ReviewedMove): string {
    const rating = played.outcome === "open" ? `${percent(played.chance)} to win` : played.text;
    return `${number}. ${capitalised(side)} plays ${this.session.name(played.cell)}: ${rating}` +
      `${remark ? `, ${remark}` : ""}.`;
  }

  private goToNextMistake(): void {
    const mistakes = [...this.moves].filter(([, {isMistake}]) => isMistake);
    const now = this.session.view.moves.length;
    this.goTo((mistakes.find(([, {number}]) => number > now) ?? mistakes[0])[0]);
  }

  /** Its line becomes a variation. */
  private playBetterMove(): void {
    const {game} = this.session;
    const {parent} = game.cursor;
    const better = this.moves.get(game.cursor)?.better;
    if (!parent || !better) return;
    game.addLine(parent, better.line);
    this.session.goTo(game.add(parent, better.cell));
  }

  private drawGraph(current?: number): void {
    const {graph} = this;
    const {width, height} = plot;
    const moves = [...this.moves.values()];
    const x = (number: number) => width * number / Math.max(moves.length, 1);
    const y = ({played, side}: ReviewedMove) => height * (1 - blacksChance(played, side));
    const curve = moves.map((move) => `L${x(move.number)} ${y(move)}`).join("");
    graph.replaceChildren();
    addShape(graph, "rect", {class: "for-white", width, height});
    addShape(graph, "path",
      {class: "for-black", d: `M0 ${height}V${height / 2}${curve}V${height}`});
    addShape(graph, "path", {class: "level", d: `M0 ${height / 2}h${width}`});
    if (current) addShape(graph, "path", {class: "now", d: `M${x(current)} -4v${height + 8}`});
    for (const move of moves.filter(({isMistake}) => isMistake)) {
      addShape(graph, "path",
        {class: "mistake", d: `M${x(move.number)} ${y(move) - 5}l5 5-5 5-5-5z`});
    }
  }
}
