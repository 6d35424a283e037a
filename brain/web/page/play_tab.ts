import {opponent} from "./board_view.ts";
import {sliceMs} from "./brain.ts";
import type {Decision, View} from "./calls.ts";
import {byId, capitalised, pause, say, select} from "./dom.ts";
import type {People, TreeNode} from "./game.ts";
import type {Hints} from "./hints.ts";
import type {Change, Session} from "./session.ts";
import {settings} from "./settings.ts";

/** An answer at the same instant would be easy to miss. */
const shortestTurnMs = 250;
const hintMs = 3000;

/** A move for analysis is at full strength, and leaves the main line as it is. */
type Purpose = "play" | "analysis";

/** A game against Zeno, between people, or of Zeno against itself. */
export class PlayTab {
  /** There while Zeno thinks. */
  private hurry?: AbortController;

  constructor(private readonly session: Session, private readonly hints: Hints) {
    select("people").addEventListener("change", () => {
      session.game.people = select("people").value as People;
      session.refresh("move");
    });
  }

  get isThinking(): boolean {
    return this.hurry !== undefined;
  }

  isPersonsTurn(view: View = this.session.view): boolean {
    return this.session.game.people === "both" || this.session.game.people === view.seat;
  }

  enter(change: Change): void {
    const {game, view} = this.session;
    const people = select("people");
    people.options[0].text = capitalised(view.firstSeatsColour);
    people.options[1].text = capitalised(opponent(view.firstSeatsColour));
    people.value = game.people;
    if (view.ending) return;
    if (this.isPersonsTurn()) {
      if (settings.hints && !view.opening) {
        this.session.startWork((signal) => this.hints.run(signal, hintMs));
      }
    } else if (change !== "step" || !game.cursor.next) {
      this.moveNow();
    }
  }

  /** Hurries Zeno, or has it play for whoever is to move. */
  moveNow(purpose: Purpose = "play"): void {
    if (this.hurry) this.hurry.abort();
    else this.session.startWork((signal) => this.takeTurn(purpose, signal));
  }

  /** Against Zeno, undo and redo go to a turn of the person. */
  stop(step: (node: TreeNode) => TreeNode | undefined): TreeNode | undefined {
    const {game} = this.session;
    let node = step(game.cursor);
    while (node && game.people !== "none" && !this.isPersonsTurn(this.session.viewOf(node))) {
      const further = step(node);
      if (!further) break;
      node = further;
    }
    return node;
  }

  private async takeTurn(purpose: Purpose, signal: AbortSignal): Promise<void> {
    const hurry = this.hurry = new AbortController();
    const finish = () => {
      hurry.abort();
      if (this.hurry !== hurry) return;
      this.hurry = undefined;
      byId("thinking").hidden = true;
    };
    signal.addEventListener("abort", finish);
    byId("thinking").hidden = false;
    const level = purpose === "play" ? settings.level : this.session.choices.topLevel;
    const [decision] =
      await Promise.all([this.decide(level, signal, hurry.signal), pause(shortestTurnMs, signal)])
        .finally(finish);
    signal.throwIfAborted();
    say(`Zeno ${decision.text}.`);
    this.session.play(decision.acts, purpose === "play" && !this.session.game.isFromRecord);
  }

  private async decide(level: number, signal: AbortSignal, hurry: AbortSignal): Promise<Decision> {
    const {engine, errands, game, search, view, choices} = this.session;
    const {moveMs} = settings;
    const question = {...search, level, seed: game.seed, ms: sliceMs};
    const end = performance.now() + moveMs;
    let decision = await engine.ask("decide", question, signal);
    if (level === choices.topLevel && !view.opening) {
      while (!decision.isFinal && !hurry.aborted && performance.now() < end - sliceMs / 2) {
        decision = await engine.ask("decide", question, signal);
      }
      return decision;
    }
    // A weak level and an opening step start anew each time, so the first answer is only a reserve.
    if (decision.isFinal) return decision;
    return errands.ask("decide", {...question, ms: moveMs}, hurry).catch((error: unknown) => {
      if (hurry.aborted) return decision;
      throw error;
    });
  }
}
