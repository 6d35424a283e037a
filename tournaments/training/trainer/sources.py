"""Where a fit gets its samples: from files of them, or streamed from files of games."""

import json
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import IO, Iterator, Sequence

import numpy as np

from .files import has_magic
from .programs import running
from .samples import Samples, read_chunk, read_samples

GAMES_MAGIC = b"ZENOGAME"


@dataclass(frozen=True)
class Source:
    """The counts are of one pass, and are estimates if there are many games."""

    games: int
    samples: int
    children: int
    policies: int
    chunks: Iterator[Samples]  #: Pass after pass, without end.


def are_games(paths: Sequence[Path]) -> bool:
    kinds = {has_magic(path, GAMES_MAGIC): path for path in paths}
    if len(kinds) > 1:
        raise ValueError(f"{kinds[True]} holds games and {kinds[False]} does not: name only games,"
                         " or only samples")
    return True in kinds


def _chunks(pipe: IO[bytes]) -> Iterator[Samples]:
    while True:
        yield read_chunk(pipe)


def _with_samples(source: Source) -> Source:
    if source.samples == 0:
        raise ValueError("there are no samples to fit: play more games")
    return source


@contextmanager
def open_source(paths: Sequence[Path], program: Path, seed: int = 0,
                needs_children: bool = True) -> Iterator[Source]:
    if not are_games(paths):
        samples = read_samples(paths)
        rows = samples.rows
        yield _with_samples(Source(
            len(np.unique(rows["game"])), len(rows), np.count_nonzero(rows["is_child"]),
            np.count_nonzero(rows["moves"]), repeat(samples)))
        return
    words = [str(path.absolute()) for path in paths] + ([] if needs_children else ["--linear"])
    with running(program, "samples", *words, stream=seed) as process:
        assert process.stdout
        counts = json.loads(process.stdout.readline() or "{}")
        if counts.pop("version", None) != 1:
            raise ValueError("zeno-match samples gave no samples")
        yield _with_samples(Source(**counts, chunks=_chunks(process.stdout)))
