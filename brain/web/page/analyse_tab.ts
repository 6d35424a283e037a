import {type Means, pass} from "./calls.ts";
import {button, byId, capitalised, onClick, pause, say} from "./dom.ts";
import type {Hints} from "./hints.ts";
import type {Session} from "./session.ts";

const solvingMs = 60_000;
const playOutStepMs = 400;

/** Live analysis and the solver. */
export class AnalyseTab {
  /** Whether each new position is analysed. A reload leaves it off, so the page starts idle. */
  isOn = false;
  private isBusy = false;

  /** `drawPosition` shows a step of the cursor without ending the work. */
  constructor(
    private readonly session: Session,
    private readonly hints: Hints,
    private readonly drawPosition: () => void,
  ) {
    onClick("run", () => {
      this.isOn = !this.isBusy;
      session.stopWork();
      this.enter();
    });
    onClick("pass", () => session.play([pass], false));
    for (const means of ["fours", "threats"] as const) {
      onClick(`solve-${means}`, () => this.work((signal) => this.solve(means, signal)));
    }
    document.addEventListener("visibilitychange", () => {
      if (!this.isOn || byId("analyse").hidden) return;
      session.stopWork();
      this.enter();
    });
  }

  enter(): void {
    const {ending, opening} = this.session.view;
    button("run").disabled = ending !== undefined;
    for (const id of ["solve-fours", "solve-threats", "pass"]) {
      button(id).disabled = ending !== undefined || opening !== undefined;
    }
    if (this.isOn && !ending && !document.hidden) this.work((signal) => this.hints.run(signal));
  }

  private work(task: (signal: AbortSignal) => Promise<void>): void {
    this.session.startWork(async (signal) => {
      this.setBusy(true);
      signal.addEventListener("abort", () => this.setBusy(false));
      await task(signal).finally(() => {
        if (!signal.aborted) this.setBusy(false);
      });
    });
  }

  private setBusy(isBusy: boolean): void {
    this.isBusy = isBusy;
    button("run").textContent = isBusy ? "Stop" : "Analyse";
  }

  private async solve(means: Means, signal: AbortSignal): Promise<void> {
    const {session} = this;
    const side = capitalised(session.view.turn);
    this.isOn = false;
    say(`Looking for a win of ${side} by ${means}…`);
    const stopped = () => say("The search was stopped.");
    signal.addEventListener("abort", stopped);
    const {verdict, line} =
      await session.errands.ask("solve", {...session.search, means, ms: solvingMs}, signal)
        .finally(() => signal.removeEventListener("abort", stopped));
    if (verdict !== "win") {
      say(verdict === "none" ? `Proved: ${side} has no win by ${means}.`
        : `A win by ${means} was neither found nor ruled out in a minute.`);
      return;
    }
    say(`Proved: ${side} wins by ${means} in ${line.length} ${line.length > 1 ? "plies" : "ply"}` +
      `: ${line.map((cell) => session.name(cell)).join(" ")}.`);
    const steps = session.game.addLine(session.game.cursor, line).path().slice(-line.length);
    for (const node of steps) {
      session.moveCursor(node);
      this.drawPosition();
      await pause(playOutStepMs, signal);
    }
    this.enter();
  }
}
