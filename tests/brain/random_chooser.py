#!/usr/bin/python3
"""A brain whose swaps and picks among offers are random; all else goes to the given one.

    zeno-match play --opening-rule soosyrv8 --engine pbrain-zeno \\
        --engine tests/brain/random_chooser.py --args /path/to/pbrain-zeno
"""

import random
import subprocess
import sys

SWAPS = {
    "yxsoosorvstep2": "SOOSORV SWAP1",
    "yxsoosorvstep4": "SOOSORV SWAP2",
    **{f"yxtaraguchistep{2 * k}": f"TARAGUCHI SWAP{k}" for k in range(1, 6)},
}
PICKS = {"yxsoosorvstep6": "SOOSORV MOVE5C", "yxtaraguchistep12": "TARAGUCHI MOVE5C"}


def listed_stones() -> list[str]:
    return list(iter(lambda: input().strip().lower(), "done"))


def swap2_request(stones: list[str]) -> str:
    """What to ask the brain, or nothing to take Black."""
    if not stones:
        return "SWAP2BOARD\nDONE\n"
    board = "".join(f"{stone},{2 - i % 2}\n" for i, stone in enumerate(stones)) + "DONE\n"
    choices = ["", "BOARD\n" + board, "YXBOARD\n" + board + "YXBALANCETWO\n"]
    return random.choice(choices if len(stones) == 3 else choices[:2])


def main() -> None:
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, text=True) as brain:
        for line in sys.stdin:
            word = line.lower().partition(" ")[0].strip()
            reply = ""
            if word in SWAPS:
                listed_stones()
                answers = ["YES", "NO"] + ["OFFER"] * (word == "yxtaraguchistep8")
                reply = f"MESSAGE {SWAPS[word]} {random.choice(answers)}"
            elif word in PICKS:
                offer = random.choice(listed_stones()[4:])
                reply = f"MESSAGE {PICKS[word]} {offer.replace(',', ' ')}"
            elif word == "swap2board":
                line = swap2_request(listed_stones())
                reply = "" if line else "SWAP"
            print(reply or line.strip(), file=sys.stdout if reply else brain.stdin, flush=True)


if __name__ == "__main__":
    main()
