#!/usr/bin/env python3
"""Measures how quickly the brain opens a database of 100,000 random games, and refuses rubbish.

The peer is Python's own XML parser, which only builds the tree of the XML file.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

GAMES = 100_000
POINTS = [(x, y) for x in range(15) for y in range(15)]


def write_files(folder):
    generator = random.Random(1)
    with (open(folder / "games.rif", "w") as rif, open(folder / "games.sgf", "w") as sgf,
          open(folder / "games.pgn", "w") as playok):
        rif.write("<database><games>\n")
        for number in range(GAMES):
            moves = generator.sample(POINTS, generator.randint(20, 70))
            names = " ".join(f"{chr(97 + x)}{15 - y}" for x, y in moves)
            nodes = "".join(f";{'BW'[i % 2]}[{chr(97 + x)}{chr(97 + y)}]"
                            for i, (x, y) in enumerate(moves))
            rif.write(f'<game id="{number}" tournament="1" round="1" rule="1" black="1" white="2" '
                      f'bresult="1" alt="i8" swap="R"><move>{names}</move><info/></game>\n')
            sgf.write(f"(;GM[4]SZ[15]PB[Ann]PW[Bob]RE[B+]{nodes})\n")
            playok.write(f'[Black "Ann"]\n[White "Bob"]\n\n1. {names} 1-0\n\n')
        rif.write("</games></database>\n")
    with open(folder / "ones.txt", "w") as rubbish:
        rubbish.writelines("1\n" * 1000 for _ in range(31_000))


def cost(command, code):
    """CPU seconds and peak megabytes."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == code, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--brain", default="build/bin/pbrain-zeno")
    brain = parser.parse_args().brain
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_files(folder)
        parse = "import sys, xml.etree.ElementTree as tree; tree.parse(sys.argv[1])"
        peer, _ = cost([sys.executable, "-c", parse, folder / "games.rif"], 0)
        for file in sorted(folder.iterdir()):
            seconds, megabytes = cost(
                [brain, "analyse", "--nodes", "1", "--ply", "3", "--game", str(GAMES),
                 "--load", file], 2 if file.suffix == ".txt" else 0)
            print(f"{file.name}: {file.stat().st_size / 1e6:.0f} MB in {seconds:.2f} s, "
                  f"{seconds / peer:.1f} times the peer; peak memory {megabytes} MB")


if __name__ == "__main__":
    main()
