import type {Start} from "./calls.ts";
import {capitalised, closeDialogs, input, onClick, openDialog, say, select} from "./dom.ts";
import {Game, type People} from "./game.ts";
import type {Session} from "./session.ts";

/** Fills the page's lists with what the module offers. */
export function listChoices({choices}: Session): void {
  for (const id of ["new-rule", "open-rule", "record-rule"]) {
    select(id).append(...choices.rules.map((rule) => new Option(capitalised(rule), rule)));
  }
  select("new-opening").append(...choices.openings.map(({name, title}) => new Option(title, name)));
  for (let level = 1; level <= choices.topLevel; ++level) {
    select("level").append(new Option(`${level} of ${choices.topLevel}`, String(level)));
  }
  for (const id of ["new-width", "new-height"]) {
    Object.assign(input(id), {min: choices.minSide, max: choices.maxSide});
  }
}

export function bindNewGame(session: Session, showPlayTab: () => void): void {
  const [rule, opening, people] = ["new-rule", "new-opening", "new-people"].map(select);
  const [width, height] = ["new-width", "new-height"].map(input);
  onClick("new", () => {
    const {start} = session.game;
    rule.value = start.rule;
    opening.value = start.opening;
    people.value = session.game.isFromRecord ? "first" : session.game.people;
    width.valueAsNumber = start.width;
    height.valueAsNumber = start.height;
    openDialog("new-dialog");
  });
  opening.addEventListener("change", () => {
    const chosen = session.choices.openings.find(({name}) => name === opening.value);
    if (chosen) rule.value = chosen.rule;
  });
  let lastWidth = "";
  width.addEventListener("focus", () => lastWidth = width.value);
  width.addEventListener("input", () => {
    if (height.value === lastWidth) height.value = width.value;
    lastWidth = width.value;
  });
  onClick("start-game", () => {
    if (!width.reportValidity() || !height.reportValidity()) return;
    const start: Start = {
      width: width.valueAsNumber,
      height: height.valueAsNumber,
      rule: rule.value,
      opening: opening.value,
      black: [],
      white: [],
      first: "black",
    };
    session.replaceGame(new Game(start, people.value as People));
    closeDialogs();
    say("");
    showPlayTab();
  });
}
