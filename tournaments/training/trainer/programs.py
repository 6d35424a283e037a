"""Runs zeno-match, and finds what is built beside it."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, Sequence

#: A duel's exit codes when its test has failed or is undecided.
_VERDICT_CODES = (1, 3)
#: Even if the trainer is killed outright, no program stays behind to hold its files.
_DIES_WITH_US = ("setpriv", "--pdeathsig", "KILL")


def require(program: Path, *beside: str) -> None:
    for path in (program, *map(program.resolve().with_name, beside)):
        if not path.is_file():
            raise ValueError(f"{path} is missing: `./run train` builds it")
    if not shutil.which(_DIES_WITH_US[0]):
        raise ValueError(f"{_DIES_WITH_US[0]} is missing: it is part of util-linux")


def _command(program: Path, words: Sequence[str], options: dict[str, Any]) -> list[str]:
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    return [*_DIES_WITH_US, str(program.absolute()), *words, *flags]


def call(program: Path, *words: str, **options: Any) -> bytes:
    """What it prints. Its progress is dropped, and its last complaint is raised."""
    done = subprocess.run(_command(program, words, options), capture_output=True)
    if done.returncode != 0 and not (words[0] == "duel" and done.returncode in _VERDICT_CODES):
        complaint = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ValueError(f"{words[0]} ended with code {done.returncode}: {complaint}")
    return done.stdout


@contextmanager
def running(program: Path, *words: str, is_spare: bool = False,
            **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """Kills it at the end. A spare one is silent, and takes only the CPU that nobody else wants."""
    command = ["nice", "-n", "19"] * is_spare + _command(program, words, options)
    with subprocess.Popen(command, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL if is_spare else None) as process:
        try:
            yield process
        finally:
            process.kill()
