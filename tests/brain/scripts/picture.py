"""Prints the README's picture: ZENO_BRAIN=$PWD/build/bin/pbrain-zeno python3 picture.py"""

import html
import re
from pathlib import Path

from terminal import Terminal

CELL_WIDTH, CELL_HEIGHT, ROWS = 9, 22, 22
PAPER, INK = "1c1c1c", "d0d0d0"


def row_svg(terminal: Terminal, row: int) -> str:
    boxes, texts = "", ""
    for column in range(80):
        cell = terminal.screen.buffer[row][column]
        front = INK if cell.fg == "default" else cell.fg
        back = PAPER if cell.bg == "default" else cell.bg
        if cell.reverse:
            front, back = back, front
        x, y = column * CELL_WIDTH, row * CELL_HEIGHT
        if back != PAPER:
            boxes += f'<path d="M{x} {y}h{CELL_WIDTH}v{CELL_HEIGHT}H{x}" fill="#{back}"/>'
        if cell.data != " ":
            bold = ' font-weight="bold"' if cell.bold else ""
            texts += f'<text x="{x}" y="{y + 16}" fill="#{front}"{bold}>'
            texts += html.escape(cell.data) + "</text>"
    return f'<g shape-rendering="crispEdges">{boxes}</g>{texts}'


def main() -> None:
    moves = "g7h6i9h8h7f7g8g6"
    terminal = Terminal(["play", "--hints", "--seed", "7", "--moves", moves], Path.cwd())
    terminal.until(lambda: bool(re.search(r"\d{3}k positions", terminal.text())))
    terminal.close()
    width, height = 82 * CELL_WIDTH, (ROWS + 1) * CELL_HEIGHT
    print(f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
          ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">')
    print(f'<rect width="100%" height="100%" rx="6" fill="#{PAPER}"/>')
    print(f'<g transform="translate({CELL_WIDTH} {CELL_HEIGHT // 2})">')
    for row in range(ROWS):
        print(row_svg(terminal, row))
    print("</g></svg>")


if __name__ == "__main__":
    main()
