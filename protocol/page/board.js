/**
 * @typedef {{x: number, y: number}} Point From 0 at the top left.
 * @typedef {{width: number, height: number, rows: "top" | "bottom"}} Layout Row 1 lies at `rows`.
 * @typedef {"black" | "white"} Side
 */

const columnLetters = "abcdefghijklmnopqrstuvwxyz";
const stoneRadius = 0.46;

/**
 * The element that `selector` finds, which must be a `type`.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function element(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page lacks ${selector}`);
  return found;
}

/**
 * @param {SVGElement} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} [text]
 * @returns {SVGElement}
 */
export function addShape(parent, tag, attributes, text = "") {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.textContent = String(text);
  return parent.appendChild(node);
}

/** @param {number} x */
function columnName(x) {
  return (x >= columnLetters.length ? "a" : "") + columnLetters[x % columnLetters.length];
}

/**
 * @param {Point} point
 * @param {Layout} layout
 * @returns {string} Such as "h8".
 */
export function pointName({x, y}, {height, rows}) {
  return `${columnName(x)}${rows === "bottom" ? height - y : y + 1}`;
}

/**
 * @param {string} names Such as "h8i9" or "h8 pass".
 * @param {Layout} layout
 * @returns {(Point | null)[]} Null for a pass.
 */
export function namedPoints(names, {height, rows}) {
  return [...names.matchAll(/pass|(a?)([a-z])(\d+)/g)].map(([name, high, letter, row]) =>
    name === "pass" ? null : {
      x: high.length * columnLetters.length + columnLetters.indexOf(letter),
      y: rows === "bottom" ? height - Number(row) : Number(row) - 1,
    });
}

/** Draws a board, one unit to a cell. It knows no rule. */
export class Board {
  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    this.svg.classList.add("board");
    this.svg.setAttribute("role", "img");
    this.svg.setAttribute("aria-label", "Board");
    parent.prepend(this.svg);
    this.grid = addShape(this.svg, "g", {});
    this.stones = addShape(this.svg, "g", {});
    /** @type {Layout} */
    this.layout = {width: 0, height: 0, rows: "top"};
  }

  /** @param {Layout} layout */
  setLayout(layout) {
    const {width, height, rows} = this.layout = layout;
    const top = rows === "bottom" ? -0.65 : -1.35;
    this.svg.setAttribute("viewBox", `-1.35 ${top} ${width + 1} ${height + 1}`);
    this.grid.replaceChildren();
    let lines = "";
    for (let x = 0; x < width; ++x) {
      lines += `M${x} 0V${height - 1}`;
      addShape(this.grid, "text", {x, y: rows === "bottom" ? height - 0.1 : -0.9}, columnName(x));
    }
    for (let y = 0; y < height; ++y) {
      lines += `M0 ${y}H${width - 1}`;
      addShape(this.grid, "text", {x: -0.9, y}, rows === "bottom" ? height - y : y + 1);
    }
    addShape(this.grid, "path", {class: "grid", d: lines});
    const stars = width % 2 === 1 && height % 2 === 1 ? [[(width - 1) / 2, (height - 1) / 2]] : [];
    if (Math.min(width, height) >= 13) {
      stars.push(...[3, width - 4].flatMap((x) => [[x, 3], [x, height - 4]]));
    }
    for (const [cx, cy] of stars) addShape(this.grid, "circle", {class: "star", cx, cy, r: 0.1});
  }

  /**
   * A layer above the others, for what changes more often than the stones.
   * @returns {SVGElement}
   */
  addLayer() {
    return addShape(this.svg, "g", {});
  }

  /**
   * A disc with a label: a stone if `kind` is "stone black" or "stone white".
   * @param {Point} point
   * @param {string} kind Its CSS classes.
   * @param {string | number} [label]
   * @param {SVGElement} [layer]
   */
  addDisc({x, y}, kind, label = "", layer = this.stones) {
    const disc = addShape(layer, "g", {class: kind});
    addShape(disc, "circle", {cx: x, cy: y, r: stoneRadius});
    addShape(disc, "text", {x, y}, label);
  }

  /**
   * @param {Point} point
   * @param {string} kind Its CSS class.
   * @param {SVGElement} [layer]
   */
  addRing({x, y}, kind, layer = this.stones) {
    addShape(layer, "circle", {class: `mark ${kind}`, cx: x, cy: y, r: stoneRadius});
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point | null} The nearest point, unless the pointer is off the board.
   */
  pointAt({clientX, clientY}) {
    const at = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [x, y] = [Math.floor(at.x + 0.5), Math.floor(at.y + 0.5)];
    return x >= 0 && x < this.layout.width && y >= 0 && y < this.layout.height ? {x, y} : null;
  }
}
