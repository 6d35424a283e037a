import type {GameRecord} from "./calls.ts";
import {
  attempt, byId, causeOf, closeDialogs, input, onClick, openDialog, say, select, textArea,
} from "./dom.ts";
import {Game} from "./game.ts";
import type {Session} from "./session.ts";
import {settings} from "./settings.ts";
import {linkFields} from "./sharing.ts";
import {isStoredWhole} from "./storage.ts";

const mostMegabytes = 128;

interface Source {file: Blob; name: string}

/** Opens records from files, drops, pastes and links. A bad one changes nothing. */
export class Opener {
  private reading = new AbortController();
  /** The file of the present game, if it holds several. */
  private collection?: Source;

  constructor(
    private readonly session: Session, private readonly onOpened: (from: "record" | "link") => void,
  ) {
    for (const id of ["open", "open-from-menu"]) onClick(id, () => openDialog("open-dialog"));
    onClick("open-text", () => this.openText(textArea("pasted").value));
    input("file").addEventListener("change", () => {
      const file = input("file").files?.[0];
      if (file) this.read({file, name: file.name});
      input("file").value = "";
    });
    input("game-number").addEventListener("change", () => {
      if (this.collection && input("game-number").reportValidity()) {
        this.read(this.collection, input("game-number").valueAsNumber);
      }
    });
    const receive = (event: Event, data: DataTransfer | null) => {
      const file = data?.files[0];
      const isTyping = event.target instanceof Element && event.target.matches("textarea, input");
      if (!data || (isTyping && !file)) return;
      event.preventDefault();
      if (file) this.read({file, name: file.name});
      else attempt(() => this.openText(data.getData("text")));
    };
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
    document.addEventListener("paste", (event) => receive(event, event.clipboardData));
    addEventListener("hashchange", () => this.followAddress());
  }

  /** Opens the link in the address and takes it out, so that a reload keeps the later moves. */
  followAddress(): void {
    const fragment = location.hash.slice(1);
    if (!fragment) return;
    history.replaceState(null, "", location.href.split("#")[0]);
    attempt(() => this.openLink(fragment));
  }

  private openText(text: string): void {
    const fragment = /^\s*(?:https?|file):\S*#(\S+)\s*$/.exec(text)?.[1];
    if (fragment) this.openLink(fragment);
    else this.read({file: new Blob([text]), name: ""});
  }

  private openLink(fragment: string): void {
    try {
      this.take(this.session.ask("link", linkFields(fragment)));
    } catch (error) {
      throw new Error(`the link cannot be opened: ${causeOf(error)}`);
    }
    say("");
    this.onOpened("link");
  }

  private read(source: Source, number = 1): void {
    this.reading.abort();
    const {signal} = this.reading = new AbortController();
    const label = source.name || "The text";
    say("Reading…");
    attempt(() => this.openGame(source, number, signal).catch((error: unknown) => {
      const cause = causeOf(error).replace(/--(size|rule|encoding)/g, "“$1” under Open")
        .replace("--rows", "“Row 1” in the menu");
      throw new Error(`${source.name ? "The file " : ""}${label} cannot be opened: ${cause}`);
    }), signal);
  }

  private async openGame(source: Source, number: number, signal: AbortSignal): Promise<void> {
    const {file, name} = source;
    if (file.size > mostMegabytes * 2 ** 20) throw new Error(`it is over ${mostMegabytes} MB`);
    const question = {
      name,
      game: number,
      rows: settings.rows,
      size: input("open-size").value.trim(),
      encoding: select("open-encoding").value,
    };
    const {game, fault, count, namesRule} =
      await this.session.files.ask("read", question, signal, {file});
    if (!game) {
      if (count > 1) this.offerGames(source, number, count);
      throw new Error(count > 1 ? `game ${number} of ${count}: ${fault}` : fault);
    }
    const chosenRule = select("open-rule").value;
    // Pasted moves are likely of the game in hand. A file is read as the command line reads it.
    game.start.rule = chosenRule || (namesRule || name ? game : this.session.game).start.rule;
    this.take(game);
    if (count > 1) this.offerGames(source, number, count);
    const {skipped} = game.details;
    say([
      chosenRule || namesRule ? "" : `The record names no rule: it is read as ${game.start.rule}.`,
      skipped.length > 0 ? `Not read: ${skipped.join(", ").replace(/, which --.*?name/, "")}.` : "",
      isStoredWhole(this.session.game) ? "" : "Of so large a tree, a reload keeps only one line.",
    ].join(" ").trim());
    this.onOpened("record");
  }

  private take({start, details, tree}: GameRecord): void {
    const game = new Game(start, "both", details, tree);
    game.goTo(game.root.line().at(-1) ?? game.root);
    this.session.replaceGame(game);
    closeDialogs();
  }

  private offerGames(source: Source, number: number, count: number): void {
    this.collection = source;
    Object.assign(input("game-number"), {max: count, valueAsNumber: number});
    byId("game-count").textContent = `of ${count} in ${source.name || "the text"}`;
    byId("collection").hidden = false;
  }
}
