"""Answers the questions of zeno-arena, whose formats are in tournaments/training/arena/."""

import fcntl
import struct
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

import torch
from torch import Tensor

from ..gpu import Replayed, recorded_event
from ..network.batch import Batch, listed_logits, log_scores
from ..network.layout import POLICY_PER_LOGIT
from ..settings import Play
from ..targets import POINTS_PER_LOGIT
from .model import Mentor

_HEADER = struct.Struct("<3I")
_PIPE_BYTES = 1 << 20


@dataclass(frozen=True)
class _Questions:
    width: int
    height: int
    rows: Tensor
    counts: list[int]  #: By variant.


@dataclass(frozen=True)
class Answered:
    """Positions of one board size and several variants, with the mentor's answers.

    They last until the next ones are asked for.
    """

    counts: list[int]
    tensors: list[Tensor]

    def batches(self) -> list[Batch]:
        parts = zip(*(torch.split(tensor, self.counts) for tensor in self.tensors))
        return [Batch(variant, *part) for variant, part in enumerate(parts) if len(part[0])]


def _answer(mentor: Mentor, height: int, width: int, rows: Tensor) -> list[Tensor]:
    """The answers as the arena reads them, and then the tensors of a batch."""
    area = height * width
    states, is_listed, variants, threats = torch.split(rows, [4 * area, area, 1, 2], dim=1)
    states = states.flatten().view(torch.int32).view(-1, height, width)
    is_listed = is_listed != 0
    with torch.no_grad():
        outcomes, moves = mentor(states, variants.flatten().int())
    outcomes, moves = outcomes.log_softmax(1), listed_logits(moves, is_listed).log_softmax(1)
    own, enemy = log_scores(outcomes).T
    ratings = ((own - enemy).clamp(-100, 100) * POINTS_PER_LOGIT).round().short()
    policy = (moves * POLICY_PER_LOGIT + 255.5).clamp(min=1).byte()
    return [torch.cat([policy, ratings.view(torch.uint8).view(-1, 2)], dim=1), states, threats,
            is_listed, outcomes.exp(), (moves.exp() * is_listed).half(), own.exp()]


class Arena:
    def __init__(self, program: Path, play: Play, seed: int, out: Path | None = None) -> None:
        """With `out`, files of samples appear in that folder."""
        options = {"leagues": play.leagues, "nodes": play.nodes, "tune": play.tune, "seed": seed,
                   "actors": play.actors, "concurrency": play.concurrency, "memory-mb": 1,
                   "out": out}
        flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
        # In a session of its own, it outlives a Ctrl-C and writes its last samples.
        self._process = subprocess.Popen(
            [program.resolve().with_name("zeno-arena"), *flags], stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, start_new_session=True)
        assert self._process.stdin and isinstance(self._process.stdout, BufferedReader)
        self._input, self._output = self._process.stdin, self._process.stdout
        for pipe in (self._input, self._output):
            with suppress(OSError):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._has_gpu = torch.cuda.is_available()
        self._questions: SimpleQueue[_Questions | None] = SimpleQueue()
        #: With the event that says when the GPU has delivered them.
        self._answers: SimpleQueue[tuple[Tensor, Any] | None] = SimpleQueue()
        self._threads = [Thread(target=work, daemon=True) for work in (self._read, self._write)]
        for thread in self._threads:
            thread.start()
        self._answer = Replayed(_answer)
        self.answered = 0

    def close(self) -> None:
        self._answers.put(None)
        for thread in self._threads:
            thread.join()
        self._output.close()
        self._process.wait()

    def serve(self, mentor: Mentor) -> Answered:
        """Waits for a batch of questions, and sets the mentor to work on it."""
        questions = self._questions.get()
        if questions is None:
            raise ValueError("zeno-arena has ended")
        rows = questions.rows.to(mentor.planes.device, non_blocking=True)
        answers, *tensors = self._answer(mentor, questions.height, questions.width, rows)
        self._send(answers)
        self.answered += len(rows)
        return Answered(questions.counts, tensors)

    def _send(self, answers: Tensor) -> None:
        if not self._has_gpu:
            self._answers.put((answers, None))
            return
        arrived = torch.empty(answers.shape, dtype=torch.uint8, pin_memory=True)
        arrived.copy_(answers, non_blocking=True)
        self._answers.put((arrived, recorded_event()))

    def _write(self) -> None:
        with suppress(BrokenPipeError), self._input:
            for answers, event in iter(self._answers.get, None):
                if event is not None:
                    event.synchronize()
                self._input.write(answers.numpy().data)
                self._input.flush()

    def _read(self) -> None:
        while len(header := self._output.read(_HEADER.size)) == _HEADER.size:
            width, height, count = _HEADER.unpack(header)
            rows = torch.empty(count, 5 * width * height + 3, dtype=torch.uint8,
                               pin_memory=self._has_gpu)
            if self._output.readinto(rows.numpy().data) < rows.numel():
                break
            self._questions.put(_Questions(width, height, rows, rows[:, -3].bincount().tolist()))
        self._questions.put(None)
