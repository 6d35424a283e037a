#!/usr/bin/python3
"""Trains Zeno's linear rating and move policy. See docs/training.md."""

import argparse
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any, Callable, TypeVar

import torch

from trainer.fit import fit
from trainer.loop import Loop
from trainer.samples import read_samples
from trainer.settings import Plan, Recipe
from trainer.weights import encode, write_atomically

Settings = TypeVar("Settings", Plan, Recipe)


def _number(kind: type, least: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        value = kind(text)
        if not least <= value < float("inf"):
            raise argparse.ArgumentTypeError(f"must be at least {least}, and finite")
        return value
    return number


def _declare(parser: argparse.ArgumentParser, settings: type[Settings]) -> None:
    for field in fields(settings):
        kind = field.type
        parser.add_argument(
            "--" + field.name.replace("_", "-"), default=field.default,
            type=_number(kind, field.metadata["least"]) if kind in (int, float) else kind,
            metavar={int: "N", float: "X"}.get(kind),
            help=field.metadata["help"] + " (%(default)s)")


def _read(arguments: argparse.Namespace, settings: type[Settings]) -> Settings:
    return settings(**{field.name: getattr(arguments, field.name) for field in fields(settings)})


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    loop = commands.add_parser("loop", help="go from nothing to weights, or go on")
    loop.add_argument("folder", type=Path, help="where games and weights are kept")
    _declare(loop, Plan)
    once = commands.add_parser("fit", help="fit weights to files of samples")
    once.add_argument("samples", type=Path, nargs="+")
    once.add_argument("--out", type=Path, required=True, help="the file of weights")
    for command in (loop, once):
        _declare(command, Recipe)
    return parser


def main() -> int:
    arguments = _parser().parse_args()
    recipe = _read(arguments, Recipe)
    torch.set_num_threads(recipe.threads)
    try:
        if arguments.command == "fit":
            write_atomically(arguments.out, encode(fit(read_samples(arguments.samples), recipe)))
        else:
            best = Loop(arguments.folder, _read(arguments, Plan), recipe).run()
            print(f"the best weights are in {best}")
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"train.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
