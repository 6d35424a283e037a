#!/usr/bin/python3
"""Trains Zeno's network, or its linear weights. See docs/training.md."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any, Callable, TypeVar, get_args

try:
    import torch

    from trainer.files import check_output, write_atomically
    from trainer.learners import Learner
    from trainer.linear import weights as linear
    from trainer.linear.starter import starter_weights
    from trainer.loop import Loop
    from trainer.mentor.distil import distil
    from trainer.mentor.teach import teach
    from trainer.mentor.training import train_mentor
    from trainer.network import layout
    from trainer.network.architecture import Architecture
    from trainer.network.growth import grow
    from trainer.programs import require
    from trainer.rounds import latest_games
    from trainer.settings import (Descent, DistilRecipe, LinearRecipe, LoopRecipe, MentorRecipe,
                                  NetworkRecipe, Plan, TeachRecipe)
except ModuleNotFoundError as missing:
    print(f"train.py: {missing}: `./run train` installs it", file=sys.stderr)
    sys.exit(2)

Settings = TypeVar("Settings")
_ROOT = Path(__file__).resolve().parents[2]
_BUILT_IN_NETWORK = _ROOT / "core" / "network" / "network.bin"
_TRUNK, _ARENA = "zeno-trunk.so", "zeno-arena"


def _number(kind: type, least: float) -> Callable[[str], Any]:
    def number(text: str) -> Any:
        value = kind(text)
        if not least <= value < float("inf"):
            raise argparse.ArgumentTypeError(f"must be at least {least}, and finite")
        return value
    return number


def _declare(parser: argparse.ArgumentParser, settings: Any) -> None:
    for field in fields(settings):
        kind = (*get_args(field.type), field.type)[0]
        parser.add_argument(
            "--" + field.name.replace("_", "-"), default=field.default,
            type=_number(kind, field.metadata["least"]) if kind in (int, float) else kind,
            metavar={int: "N", float: "X"}.get(kind),
            help=field.metadata["help"] + " (%(default)s)" * (field.default is not None))


def _read(arguments: argparse.Namespace, settings: type[Settings]) -> Settings:
    return settings(**{field.name: getattr(arguments, field.name) for field in fields(settings)})


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def add(name: str, meaning: str, recipe: type, *needs: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=meaning)
        command.add_argument("--program", type=Path, default=_ROOT / "build" / "bin" / "zeno-match",
                             help="zeno-match")
        command.add_argument("--threads", type=_number(int, 1), default=1, metavar="N",
                             help="threads for PyTorch (%(default)s)")
        command.set_defaults(recipe=recipe, needs=needs, start=None, from_nothing=False, out=None,
                             grow=None)
        _declare(command, recipe)
        return command

    loop = add("loop", "improve the network by self-play, or go on", LoopRecipe, _TRUNK)
    fit = add("fit", "fit the network to games or samples", NetworkRecipe, _TRUNK)
    linear_loop = add("linear-loop", "go from nothing to linear weights, or go on", LinearRecipe)
    linear_fit = add("linear-fit", "fit linear weights to games or samples", LinearRecipe)
    taught = add("teach", "fit a mentor to games on a GPU, and distil it", TeachRecipe, _TRUNK,
                 _ARENA)
    mentor = add("mentor", "let a large network learn by playing itself", MentorRecipe, _ARENA)
    distilled = add("distil", "fit the network to a mentor's answers", DistilRecipe, _TRUNK, _ARENA)

    for command in (loop, linear_loop):
        command.add_argument("folder", type=Path, help="where games and weights are kept")
        _declare(command, Plan)
    for command in (mentor, distilled):
        command.add_argument("folder", type=Path, help="where the mentor and its samples are kept")
    for command in (fit, linear_fit, taught):
        command.add_argument("inputs", type=Path, nargs="+", metavar="GAMES",
                             help="files of games or of samples, or a loop's folder")
    for command in (fit, linear_fit, taught, distilled):
        command.add_argument("--out", type=Path, required=True, help="the file of weights")
        command.add_argument("--force", action="store_true",
                             help="replace it even if it is a file of another kind")
    for command in (loop, fit, taught, distilled):
        start = command.add_mutually_exclusive_group()
        start.add_argument("--start", type=Path, help="weights other than the built-in network")
        start.add_argument("--from-nothing", action="store_true",
                           help="start from rules of thumb and random weights")
    for command in (fit, taught, distilled):
        command.add_argument("--grow", metavar="PARTS",
                             help="first add parts to the network, such as channels=64,blocks=4")
    linear_loop.add_argument("--start", type=Path, help="the weights that play first")
    return parser


def _start(arguments: argparse.Namespace) -> bytes:
    if arguments.from_nothing or arguments.recipe is LinearRecipe and not arguments.start:
        return linear.encode(starter_weights())
    path: Path = arguments.start or _BUILT_IN_NETWORK
    weights = path.read_bytes()
    if weights.startswith(layout.MAGIC):
        layout.decode(weights)
    elif not weights.startswith(linear.MAGIC):
        raise ValueError(f"{path} is not a file of weights")
    return weights


def _inputs(arguments: argparse.Namespace) -> list[Path]:
    return [file for path in arguments.inputs
            for file in (latest_games(path, Plan.window) if path.is_dir() else [path])]


def _describe(weights: Path) -> None:
    file = weights.read_bytes()
    if file.startswith(layout.MAGIC):
        print(f"{weights} holds a network: {layout.decode(file)[0].architecture}")
    else:
        print(f"{weights} holds linear weights")


def _run(arguments: argparse.Namespace) -> None:
    command, program, out = arguments.command, arguments.program, arguments.out
    recipe, start = _read(arguments, arguments.recipe), _start(arguments)
    if arguments.grow is not None:
        if not start.startswith(layout.MAGIC):
            raise ValueError("--grow needs a network to start from")
        start = grow(start, arguments.grow)
    if isinstance(recipe, Descent) and recipe.architecture is not None:
        Architecture().changed(recipe.architecture)
        if start.startswith(layout.MAGIC):
            raise ValueError("--architecture needs --from-nothing; --grow changes a network")
    require(program, *arguments.needs)
    if out:
        magic = linear.MAGIC if arguments.recipe is LinearRecipe else layout.MAGIC
        check_output(out, magic, arguments.force)
    if command == "mentor":
        train_mentor(arguments.folder, recipe, program)
    elif command == "distil":
        distil(arguments.folder, recipe, program, start, out)
    elif command == "teach":
        teach(_inputs(arguments), recipe, program, start, out)
    elif command.endswith("fit"):
        fit = Learner(program, recipe).fit(_inputs(arguments), start)
        write_atomically(out, fit.file)
        print(fit)
    else:
        loop = Loop(arguments.folder, _read(arguments, Plan), Learner(program, recipe))
        out = loop.run(start, bool(arguments.start or arguments.from_nothing))
    if out:
        _describe(out)


def main(words: list[str]) -> int:
    arguments = _parser().parse_args(words)
    torch.set_num_threads(arguments.threads)
    try:
        _run(arguments)
    except KeyboardInterrupt:
        return 130
    except (OSError, ValueError) as error:
        print(f"train.py: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
