import type {Cell, Format, Question} from "./calls.ts";
import {make, onClick, say, textArea} from "./dom.ts";
import {noDetails} from "./game.ts";
import type {Session} from "./session.ts";
import {settings} from "./settings.ts";

const linkVersion = "1";
/** What a link leaves out. Its row 1 is always at the bottom. */
const linkDefaults =
  {size: "15", rule: "freestyle", black: "", white: "", first: "black", moves: ""};

export function linkFields(fragment: string): Question<"link"> {
  const {v = linkVersion, ...fields} = Object.fromEntries(new URLSearchParams(fragment)) as
    Partial<Record<string, string>>;
  if (v !== linkVersion) throw new Error("it is for another version of this page");
  const unknown = Object.keys(fields).find((name) => !Object.hasOwn(linkDefaults, name));
  if (unknown !== undefined) throw new Error(`it has an unknown part, “${unknown.slice(0, 20)}”`);
  return {...linkDefaults, ...fields};
}

function link(session: Session): string {
  const {width, height, rule, black, white, first} = session.game.start;
  const names = (cells: Cell[]) => cells.map((cell) => session.name(cell, "bottom")).join("");
  const fields = {
    v: linkVersion,
    size: width === height ? String(width) : `${width}x${height}`,
    rule,
    black: names(black),
    white: names(white),
    first: first === linkDefaults.first ? "" : first,
    moves: names(session.view.moves),
  };
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""));
  return `${location.href.split("#")[0]}#${query.toString()}`;
}

/** A list of moves, or SGF where a list would be read back as another position. */
function positionText(session: Session): string {
  const {game} = session;
  const {width, height, black, white, first} = game.start;
  const isPlain =
    width === 15 && height === 15 && black.length + white.length === 0 && first === "black";
  return session.ask("write", {
    start: game.start,
    tree: game.cursor.path().map(({act}, ply) => [ply, act]),
    details: noDetails(),
    format: isPlain ? "list" : "sgf",
    rows: settings.rows,
  }).text.trim();
}

/** The text is shown as well, since not every browser lets a page write to the clipboard. */
async function copy(text: string): Promise<void> {
  const field = Object.assign(textArea("copied"), {value: text, hidden: false});
  field.select();
  try {
    await navigator.clipboard.writeText(text);
    say("Copied.");
  } catch {
    say("Copy it from here.");
  }
}

async function save(session: Session, format: Format): Promise<void> {
  const question = {...session.game.record(), format, rows: settings.rows};
  const {text, lost} = await session.files.ask("write", question, new AbortController().signal);
  const address = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
  Object.assign(make("a"), {href: address, download: `game.${format}`}).click();
  say(`Saved as game.${format}${lost.length > 0 ? `, without ${lost.join(", ")}` : ""}.`);
}

export function bindSharing(session: Session): void {
  onClick("save-sgf", () => save(session, "sgf"));
  onClick("save-psq", () => save(session, "psq"));
  onClick("copy-text", () => copy(positionText(session)));
  onClick("copy-link", () => copy(link(session)));
}
