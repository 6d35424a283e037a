#!/usr/bin/python3
"""Trains Zeno's network, or its linear weights. See docs/training.md."""

import argparse
import subprocess
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any, Callable, TypeVar

import torch

from trainer.files import write_atomically
from trainer.learners import Learner
from trainer.loop import Loop
from trainer.mentor.training import train_mentor
from trainer.mentor.distil import distil
from trainer.settings import DistilRecipe, LinearRecipe, MentorRecipe, NetworkRecipe, Plan

Settings = TypeVar("Settings", Plan, NetworkRecipe, LinearRecipe, MentorRecipe, DistilRecipe)
_BUILT_PROGRAM = Path(__file__).parents[2] / "build" / "bin" / "zeno-match"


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


def _declare_recipe(command: argparse.ArgumentParser, recipe: type[Any]) -> None:
    command.add_argument("--program", type=Path, default=_BUILT_PROGRAM, help="zeno-match")
    command.add_argument("--threads", type=_number(int, 1), default=1, metavar="N",
                         help="threads for PyTorch (%(default)s)")
    command.set_defaults(recipe=recipe, start=None)
    _declare(command, recipe)


def _read(arguments: argparse.Namespace, settings: type[Settings]) -> Settings:
    return settings(**{field.name: getattr(arguments, field.name) for field in fields(settings)})


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    for prefix, recipe, what in (("", NetworkRecipe, "a network"),
                                 ("linear-", LinearRecipe, "linear weights")):
        loop = commands.add_parser(prefix + "loop", help=f"go from nothing to {what}, or go on")
        loop.add_argument("folder", type=Path, help="where games and weights are kept")
        loop.add_argument("--start", type=Path, help="the weights that play first")
        _declare(loop, Plan)
        once = commands.add_parser(prefix + "fit", help=f"fit {what} to files of samples")
        once.add_argument("samples", type=Path, nargs="+")
        once.add_argument("--out", type=Path, required=True, help="the file of weights")
        if recipe is NetworkRecipe:
            once.add_argument("--start", type=Path, help="a network to go on from")
        for command in (loop, once):
            _declare_recipe(command, recipe)
    mentor = commands.add_parser("mentor", help="let a large network learn by playing itself")
    mentor.add_argument("folder", type=Path, help="where it and its samples are kept")
    _declare_recipe(mentor, MentorRecipe)
    taught = commands.add_parser("distil", help="fit the network to a mentor's answers")
    taught.add_argument("folder", type=Path, help="the mentor's")
    taught.add_argument("--out", type=Path, required=True, help="the file of weights")
    taught.add_argument("--start", type=Path, help="a network to go on from")
    _declare_recipe(taught, DistilRecipe)
    return parser


def _run(arguments: argparse.Namespace) -> None:
    start = arguments.start.read_bytes() if arguments.start else None
    if arguments.command == "mentor":
        train_mentor(arguments.folder, _read(arguments, MentorRecipe), arguments.program)
        return
    if arguments.command == "distil":
        distil(arguments.folder, _read(arguments, DistilRecipe), arguments.program, start,
               arguments.out)
        return
    learner = Learner(arguments.program, _read(arguments, arguments.recipe))
    if arguments.command.endswith("fit"):
        write_atomically(arguments.out, learner.fit(arguments.samples, start).file)
    else:
        best = Loop(arguments.folder, _read(arguments, Plan), learner).run(start)
        print(f"the best weights are in {best}")


def main(words: list[str]) -> int:
    arguments = _parser().parse_args(words)
    torch.set_num_threads(arguments.threads)
    try:
        _run(arguments)
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"train.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
