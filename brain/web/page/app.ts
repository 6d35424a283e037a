import {AnalyseTab} from "./analyse_tab.ts";
import {BoardView} from "./board_view.ts";
import type {Act} from "./calls.ts";
import {attempt, button, byId, closeDialogs, onClick, say} from "./dom.ts";
import type {Game, TreeNode} from "./game.ts";
import {Hints} from "./hints.ts";
import {MoveList} from "./move_list.ts";
import {PlayTab} from "./play_tab.ts";
import {ReviewTab} from "./review_tab.ts";
import type {Change, Session} from "./session.ts";
import type {Setting} from "./settings.ts";
import {SetupEditor} from "./setup_editor.ts";
import {drawStatus} from "./status.ts";
import {store, stored} from "./storage.ts";

const tabs = ["play", "analyse", "review"] as const;
type Tab = typeof tabs[number];

function storedTab(): Tab {
  try {
    return tabs.find((tab) => tab === stored("tab")) ?? "play";
  } catch {
    return "play";
  }
}

/** Joins the tabs to the board and to the controls that they share. */
export class App {
  private tab = storedTab();
  private shownGame?: Game;
  private readonly board = new BoardView();
  private readonly hints: Hints;
  private readonly play: PlayTab;
  private readonly analyse: AnalyseTab;
  private readonly review: ReviewTab;
  private readonly editor: SetupEditor;
  private readonly moveList: MoveList;

  constructor(private readonly session: Session) {
    this.hints = new Hints(session, this.board);
    this.play = new PlayTab(session, this.hints);
    this.analyse = new AnalyseTab(session, this.hints, () => this.drawNewPosition());
    this.review = new ReviewTab(session, this.board, this.hints);
    this.editor = new SetupEditor(session, this.board);
    this.moveList = new MoveList(session, this.review.moves);
    session.onChange = (change) => this.follow(change);
    this.review.onReviewed = () => this.draw();
    this.board.onPlace = (cell) => this.editor.isOpen ? this.editor.place(cell) : this.act(cell);

    for (const tab of tabs) onClick(`tab-${tab}`, () => this.switchTo(tab));
    onClick("to-start", () => this.goTo(session.game.root));
    onClick("undo", () => this.step((node) => node.parent));
    onClick("redo", () => this.step((node) => node.next));
    onClick("to-end", () => this.goTo(session.game.cursor.line().at(-1)));
    onClick("move-now", () => this.moveNow());
    onClick("play-on", () => {
      session.game.people = session.view.seat;
      this.switchTo("play");
    });
    onClick("previous", () => {
      session.replaceGame(session.previousGame());
      closeDialogs();
      say("");
    });
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  showTab(tab: Tab): void {
    this.tab = tab;
    this.analyse.isOn = tab === "analyse";
    store("tab", tab);
    this.session.refresh();
  }

  /** A record is reviewed, and a position without moves analysed. */
  showOpened(from: "record" | "link"): void {
    const isReviewed = from === "record" && this.session.view.moves.length > 0;
    this.showTab(isReviewed ? "review" : "analyse");
    if (isReviewed) this.review.start();
  }

  followSetting(name: Setting): void {
    if (["level", "moveMs", "hints", "lines", "megabytes"].includes(name)) this.session.refresh();
    else this.draw();
  }

  private switchTo(tab: Tab): void {
    say("");
    this.showTab(tab);
  }

  private follow(change: Change): void {
    if (change === "game") this.review.forget();
    if (this.shownGame !== this.session.game) byId("collection").hidden = true;
    this.shownGame = this.session.game;
    this.editor.close();
    for (const tab of tabs) {
      byId(tab).hidden = tab !== this.tab;
      button(`tab-${tab}`).setAttribute("aria-pressed", String(tab === this.tab));
    }
    document.body.dataset.tab = this.tab;
    this.drawNewPosition();
    this[this.tab].enter(change);
  }

  private drawNewPosition(): void {
    this.hints.clear();
    this.draw();
  }

  private draw(): void {
    const {game, view} = this.session;
    if (this.editor.isOpen) {
      this.editor.edit({});
      return;
    }
    const turn = this.tab !== "play" || game.people === "both" ? "anyones"
      : this.play.isPersonsTurn() ? "yours" : "zenos";
    this.board.showPosition(game.start, view);
    drawStatus(this.session, turn, (act) => this.act(act));
    this.hints.draw();
    if (this.tab === "review") this.review.draw();
    this.moveList.draw();
    button("to-start").disabled = button("undo").disabled = !game.cursor.parent;
    button("to-end").disabled = button("redo").disabled = !game.cursor.next;
    button("move-now").disabled = button("play-on").disabled = view.ending !== undefined;
  }

  private act(act: Act): void {
    const {game, view} = this.session;
    if (this.tab === "play" && !view.ending && !this.play.isPersonsTurn()) {
      throw new Error(`it is Zeno's turn${this.play.isThinking ? "" : ": press Move now"}`);
    }
    say("");
    this.session.play([act], this.tab === "play" && !game.isFromRecord);
  }

  private moveNow(): void {
    const {best} = this.hints;
    if (this.tab !== "play" && best && !this.session.view.opening) this.act(best.cell);
    else this.play.moveNow(this.tab === "play" ? "play" : "analysis");
  }

  private goTo(node: TreeNode | undefined): void {
    if (!node) return;
    say("");
    this.session.goTo(node);
  }

  private step(next: (node: TreeNode) => TreeNode | undefined): void {
    this.goTo(this.tab === "play" ? this.play.stop(next) : next(this.session.game.cursor));
  }

  private goToSibling(offset: number): void {
    const {cursor} = this.session.game;
    const siblings = cursor.parent?.children ?? [];
    this.goTo(siblings[siblings.indexOf(cursor) + offset]);
  }

  private onKey(event: KeyboardEvent): void {
    const isTyping = event.target instanceof Element &&
      event.target.matches("textarea, select, input:not([type=checkbox]), dialog, dialog *");
    if (isTyping || event.defaultPrevented || this.editor.isOpen) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const press = (id: string) => () => byId(id).click();
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: press("undo"),
      ArrowRight: press("redo"),
      Home: press("to-start"),
      End: press("to-end"),
      m: press("move-now"),
      n: press("numbers"),
      "[": () => this.goToSibling(-1),
      "]": () => this.goToSibling(1),
    };
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    attempt(action);
  }
}
