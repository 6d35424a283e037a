"""`mentor.pt`: the mentor that plays, and all that its training needs to go on."""

from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch

from ..files import write_atomically
from ..gpu import best_device
from .model import Mentor

_VERSION = 1
_NAME = "mentor.pt"


@dataclass
class Checkpoint:
    shape: tuple[int, int]
    average: dict[str, Any]  #: A running mean of the latest weights, which plays better than they.
    latest: dict[str, Any]
    optimiser: Any = None
    seconds: float = 0
    starts: int = 0
    steps: int = 0
    learned_files: list[str] = field(default_factory=list)

    def mentor(self, weights: dict[str, Any]) -> Mentor:
        mentor = Mentor(*self.shape)
        mentor.load_state_dict(weights)
        return mentor.placed(best_device())


def has_checkpoint(folder: Path) -> bool:
    return (folder / _NAME).exists()


def save(folder: Path, checkpoint: Checkpoint) -> None:
    file = BytesIO()
    torch.save({"version": _VERSION, **vars(checkpoint)}, file)
    write_atomically(folder / _NAME, file.getvalue())


def load(folder: Path) -> Checkpoint:
    path = folder / _NAME
    try:
        saved = torch.load(path, map_location=best_device())
    except (RuntimeError, UnpicklingError, EOFError) as error:
        raise ValueError(f"{path} is damaged, or is not a mentor") from error
    if (version := saved.pop("version", None)) != _VERSION:
        raise ValueError(f"{path} has version {version}, and this trainer reads {_VERSION}")
    return Checkpoint(**saved)
