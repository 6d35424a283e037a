import type {ReviewedMove} from "./calls.ts";
import {attempt, button, byId, capitalised, make, onClick, say, textArea} from "./dom.ts";
import type {TreeNode} from "./game.ts";
import type {Session} from "./session.ts";
import {storeGame} from "./storage.ts";

/** Of a variation that branches off the cursor's line. */
const shownPlies = 3;

/** The tree as seen from the cursor's line: its moves, with each other branch in brackets. */
export class MoveList {
  constructor(
    private readonly session: Session,
    private readonly reviewed: ReadonlyMap<TreeNode, ReviewedMove>,
  ) {
    onClick("promote", () => {
      session.game.makeMainLine();
      session.refresh();
    });
    onClick("prune", () => {
      if (session.game.cursor.next && !confirm("Delete this move and all that follow it?")) return;
      session.game.prune();
      session.refresh();
    });
    textArea("comment").addEventListener("input", () => {
      session.game.setComment(textArea("comment").value);
      storeGame("game", session.game);
    });
  }

  draw(): void {
    const {game} = this.session;
    const list = byId("moves");
    const hadFocus = list.contains(document.activeElement);
    const line = game.cursor.line();
    const {numbers} = this.session.viewOf(line.at(-1) ?? game.root);
    list.replaceChildren();
    line.forEach((node, ply) => {
      const number = numbers[ply] > 0 ? `${numbers[ply]}. ` : "";
      const remark = (this.reviewed.get(node)?.isMistake ? "?" : "") + (node.comment ? "*" : "");
      const entry = this.entry(node, number + this.actName(node) + remark, "");
      list.append(entry);
      for (const other of node.parent?.children ?? []) {
        if (other !== node) list.append(this.entry(other, `(${this.branchText(other)})`, "branch"));
      }
    });
    const current = list.querySelector<HTMLElement>("[aria-current=true]");
    list.scrollTop = (current?.offsetTop ?? 0) - list.clientHeight / 2;
    if (hadFocus) current?.focus({preventScroll: true});
    textArea("comment").value = game.cursor.comment;
    button("promote").disabled = game.isOnMainLine;
    button("prune").disabled = !game.cursor.parent;
  }

  private entry(node: TreeNode, text: string, kind: string): HTMLElement {
    const entry = make("button", text, kind);
    const isCurrent = node === this.session.game.cursor;
    entry.setAttribute("aria-current", String(isCurrent));
    entry.tabIndex = isCurrent ? 0 : -1;
    entry.addEventListener("click", () => attempt(() => {
      say("");
      this.session.goTo(node);
    }));
    return entry;
  }

  private actName({act}: TreeNode): string {
    if (typeof act === "number") return this.session.name(act);
    if (act === "more") return "goes on";
    return Number(act) > 0 ? `asks for ${act}` : `takes ${capitalised(act)}`;
  }

  private branchText(first: TreeNode): string {
    const names = [];
    let node: TreeNode | undefined = first;
    for (; node && names.length < shownPlies; node = node.next) names.push(this.actName(node));
    return names.join(" ") + (node ? "…" : "");
  }
}
