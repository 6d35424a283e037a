import type {Act, GameRecord} from "./calls.ts";
import {say} from "./dom.ts";
import {Game, type People, actsOf} from "./game.ts";

/** Each version has keys of its own, so that no page misreads or overwrites another's. */
const prefix = "zeno.v1.";
/** A larger tree would not fit, and would take long to write after each move. */
const mostStoredActs = 100_000;

export type Slot = "game" | "previous";
interface Place {line: Act[]; ply: number; people: People}

let hasWarned = false;

/** Undefined if there is none. Throws if it is damaged. */
export function stored(key: string): unknown {
  let text: string | null = null;
  try {
    text = localStorage.getItem(prefix + key);
  } catch {
    // The browser allows no storage, which `store` reports.
  }
  return text === null ? undefined : JSON.parse(text);
}

export function store(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    if (!hasWarned) say("The browser cannot store this: save the game before you leave.", "error");
    hasWarned = true;
    return false;
  }
}

const written = new Map<Slot, {game: Game; revision: number}>();
// Another tab has written its own game.
addEventListener("storage", () => written.clear());

export function storeGame(slot: Slot, game: Game): void {
  const line = game.cursor.line();
  const last = written.get(slot);
  if (game.size > mostStoredActs) {
    if (!store(slot, game.record(line))) return;
  } else if (last?.game !== game || last.revision !== game.revision) {
    if (!store(slot, game.record())) return;
  }
  written.set(slot, {game, revision: game.revision});
  const place: Place = {line: actsOf(line), ply: game.cursor.path().length, people: game.people};
  store(`${slot}.place`, place);
}

export function isStoredWhole(game: Game): boolean {
  return game.size <= mostStoredActs;
}

/** Throws if what is stored has another shape. */
export function storedGame(slot: Slot): Game | undefined {
  const record = stored(slot) as GameRecord | undefined;
  if (record === undefined) return undefined;
  const place = (stored(`${slot}.place`) ?? {line: [], ply: 0, people: "both"}) as Place;
  const game = new Game(record.start, place.people, record.details, record.tree);
  const path = game.addLine(game.root, place.line).path();
  game.goTo(path[place.ply - 1] ?? game.root);
  return game;
}

/** Keeps a game that cannot be read from being overwritten. */
export function setAside(slot: Slot): void {
  store(`${slot}.damaged`, localStorage.getItem(prefix + slot));
}
