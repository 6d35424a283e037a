import type {Act, Details, FlatTree, GameRecord, Seat, Start} from "./calls.ts";

/** The seats that people have. Zeno has the others. */
export type People = Seat | "both" | "none";

export class TreeNode {
  /** The main line's comes first. */
  children: TreeNode[] = [];
  /** The child that was visited last. */
  chosen?: TreeNode;
  comment = "";

  constructor(readonly parent: TreeNode | undefined, readonly act: Act) {}

  get next(): TreeNode | undefined {
    return this.chosen ?? this.children.at(0);
  }

  /** From the first act to this one. */
  path(): TreeNode[] {
    if (!this.parent) return [];
    const nodes = this.parent.path();
    nodes.push(this);
    return nodes;
  }

  /** The path, and on from here as far as redo would go. */
  line(): TreeNode[] {
    const nodes = this.path();
    for (let node = this.next; node; node = node.next) nodes.push(node);
    return nodes;
  }

  child(act: Act): TreeNode | undefined {
    return this.children.find((node) => node.act === act);
  }
}

export const actsOf = (nodes: TreeNode[]): Act[] => nodes.map((node) => node.act);

export function noDetails(): Details {
  return {black: "", white: "", tags: {}, skipped: [], timedMoves: [], times: []};
}

/** A tree of variations and a place in it. Whether an act is allowed is the referee's to say. */
export class Game {
  readonly root = new TreeNode(undefined, "");
  /** Zeno picks among equal moves by it. */
  readonly seed = crypto.getRandomValues(new Uint32Array(1))[0];
  cursor = this.root;
  /** Counts the changes to the record. */
  revision = 0;
  /** The acts that were added to the tree. */
  size = 0;

  constructor(
    public start: Start, public people: People, readonly details = noDetails(), tree: FlatTree = [],
  ) {
    const path = [this.root];
    for (const [ply, act, comment = ""] of tree) {
      path.length = ply + 1;
      const node = this.add(path[ply], act);
      node.comment = comment;
      path.push(node);
    }
    this.root.comment = details.tags.C ?? "";
  }

  get isFromRecord(): boolean {
    return this.details.timedMoves.length > 0;
  }

  /** The child with this act, which is made if there is none. */
  add(parent: TreeNode, act: Act): TreeNode {
    let node = parent.child(act);
    if (!node) {
      node = new TreeNode(parent, act);
      parent.children.push(node);
      ++this.size;
      ++this.revision;
    }
    return node;
  }

  /** Makes the line the one that redo follows, and returns its end. */
  addLine(from: TreeNode, acts: Act[]): TreeNode {
    return acts.reduce((node, act) => node.chosen = this.add(node, act), from);
  }

  goTo(node: TreeNode): void {
    for (const step of node.path()) if (step.parent) step.parent.chosen = step;
    this.cursor = node;
  }

  get isOnMainLine(): boolean {
    return this.cursor.path().every((node) => node.parent?.children[0] === node);
  }

  makeMainLine(): void {
    if (this.isOnMainLine) return;
    for (const node of this.cursor.path()) {
      node.parent?.children.sort((a, b) => Number(b === node) - Number(a === node));
    }
    this.dropResult();
  }

  /** Removes the cursor's act and all that follows it. */
  prune(): void {
    const {parent} = this.cursor;
    if (!parent) return;
    if (this.isOnMainLine) this.dropResult();
    parent.children = parent.children.filter((node) => node !== this.cursor);
    parent.chosen = undefined;
    this.cursor = parent;
    ++this.revision;
  }

  setComment(text: string): void {
    this.cursor.comment = text;
    ++this.revision;
  }

  setRule(rule: string): void {
    this.start = {...this.start, rule};
    ++this.revision;
  }

  /** The whole tree, or only the given line. */
  record(line?: TreeNode[]): GameRecord {
    const tree: FlatTree = [];
    const list = ({act, comment}: TreeNode, ply: number) =>
      tree.push(comment ? [ply, act, comment] : [ply, act]);
    const walk = (parent: TreeNode, ply: number): void => {
      for (const node of parent.children) {
        list(node, ply);
        walk(node, ply + 1);
      }
    };
    if (line) line.forEach(list);
    else walk(this.root, 0);
    const tags = {...this.details.tags, C: this.root.comment || undefined};
    return {start: this.start, tree, details: {...this.details, tags}};
  }

  /** The record's result was that of another main line. */
  private dropResult(): void {
    this.details.tags.RE = undefined;
    ++this.revision;
  }
}
