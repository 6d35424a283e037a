import type {Act, View} from "./calls.ts";
import {byId, capitalised, make, onClick} from "./dom.ts";
import type {Session} from "./session.ts";

function turnText(view: View, isYours: boolean): string {
  if (view.ending === "draw") return "The board is full: a draw.";
  if (view.winner) {
    const how = view.ending === "foul" ? ": Black played a forbidden move" : "";
    return `${capitalised(view.winner)} wins${how}.`;
  }
  if (view.opening) return view.opening.task;
  return `${capitalised(view.turn)} to play${isYours ? ": your move" : ""}.`;
}

function choiceText(act: string, moreOffers = 0): string {
  if (act === "more") return moreOffers > 0 ? `Offer ${moreOffers} moves` : "Add two stones";
  return Number(act) > 0 ? act : `Take ${capitalised(act)}`;
}

/** What game this is, whose turn it is, and what an opening lets a person choose. */
export function drawStatus(
  {game, view}: Session, turn: "yours" | "anyones" | "zenos", choose: (act: Act) => void,
): void {
  const {start: {width, height, rule}, details: {black, white, tags}} = game;
  byId("status").textContent = turnText(view, turn === "yours");
  byId("title").textContent = [
    black || white ? `${black || "?"} (Black) against ${white || "?"} (White)` : "",
    tags.EV,
    `${capitalised(rule)} on ${width}×${height}`,
    view.openingName,
  ].filter(Boolean).join(" · ");
  const acts = turn === "zenos" ? [] : view.opening?.acts ?? [];
  byId("choices").replaceChildren(...acts.filter((act) => typeof act === "string").map((act) => {
    const choice = make("button", choiceText(act, view.opening?.moreOffers), "primary");
    onClick(choice, () => choose(act));
    return choice;
  }));
}
