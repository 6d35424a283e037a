// The calls that ../bridge answers.

export type Side = "black" | "white";
export type Rows = "top" | "bottom";
/** The first seat starts the game, whichever colour an opening rule leaves it with. */
export type Seat = "first" | "second";
/** Points are numbered row by row from the top left. */
export type Cell = number;
export const pass: Cell = -1;
/** A cell or a pass. In an opening also a colour to take, "more", or a declared number. */
export type Act = Cell | string;

export interface Start {
  width: number;
  height: number;
  rule: string;
  opening: string;
  black: Cell[];
  white: Cell[];
  first: Side;
}

/** `rows` names the points in the answer's texts. */
export interface Line {start: Start; acts: Act[]; rows: Rows}

/** Each act before those that follow it, and the main line first. */
export type FlatTree = [ply: number, act: Act, comment?: string][];

export interface Details {
  black: string;
  white: string;
  tags: Record<string, string | undefined>;
  skipped: string[];
  /** The main line as it was read, which `times` belongs to. */
  timedMoves: Cell[];
  times: number[];
}

export interface GameRecord {start: Start; tree: FlatTree; details: Details}

export interface View {
  moves: Cell[];
  /** For each act the number of its move, or 0 if it places no stone. */
  numbers: number[];
  turn: Side;
  seat: Seat;
  firstSeatsColour: Side;
  opening?: {task: string; offers: Cell[]; acts: Act[]; moreOffers?: number};
  openingName?: string;
  ending?: "five" | "foul" | "draw";
  winner?: Side;
  fouls: Cell[];
  five: Cell[];
}

/** For the side that plays it. */
export interface RatedMove {
  cell: Cell;
  chance: number;
  outcome: "open" | "win" | "loss" | "draw";
  plies: number;
  text: string;
  line: Cell[];
}

export interface ReviewedMove {
  number: number;
  side: Side;
  played: RatedMove;
  better?: RatedMove;
  isMistake: boolean;
  remark: string;
}

export interface Review {conclusion: string; moves: ReviewedMove[]}

export interface Choices {
  version: string;
  topLevel: number;
  minSide: number;
  maxSide: number;
  rules: string[];
  openings: {name: string; title: string; rule: string}[];
}

export interface Decision {acts: Act[]; text: string; isFinal: boolean}

export interface Analysis {
  moves: RatedMove[];
  positions: number;
  ms: number;
  percentFull: number;
  /** The time ran out, so the moves were not searched with equal care. */
  isCutShort: boolean;
  isFinal: boolean;
}

type Search = Line & {megabytes: number};

interface Calls {
  choices: [object, Choices];
  view: [Line & {next?: Act}, View];
  read: [
    {name: string; rows: Rows; size: string; encoding: string; game: number},
    {game?: GameRecord; fault: string; count: number; namesRule: boolean},
  ];
  link: [Record<"size" | "rule" | "black" | "white" | "first" | "moves", string>, GameRecord];
  write: [GameRecord & {format: Format; rows: Rows}, {text: string; lost: string[]}];
  decide: [Search & {level: number; seed: number; ms: number}, Decision];
  analyse: [Search & {lines: number; positions: number; ms: number}, Analysis];
  solve: [Search & {means: Means; ms: number}, {verdict: "win" | "none" | "open"; line: Cell[]}];
  review: [Search & {positions: number}, Review];
  bench: [{positions: number}, {signature: string; positions: number; ms: number}];
}

export type Format = "sgf" | "psq" | "list";
export type Means = "fours" | "threats";
export type Call = keyof Calls;
export type Question<Name extends Call> = Calls[Name][0];
export type Answer<Name extends Call> = Calls[Name][1];

export function requestText<Name extends Call>(call: Name, question: Question<Name>): string {
  return JSON.stringify({...question, call});
}

/** Throws if the answer is a refusal. */
export function parseAnswer<Name extends Call>(text: string): Answer<Name> {
  const answer = JSON.parse(text) as Answer<Name> | {error: string};
  if ("error" in answer) throw new Error(answer.error);
  return answer;
}
