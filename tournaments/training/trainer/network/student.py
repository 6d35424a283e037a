"""The network while it learns, from whatever batches it is given."""

from pathlib import Path
from typing import Iterable

import torch
from torch import Tensor

from ..settings import FIRST_STEP, GOING_ON_STEP, Descent
from .batch import Batch, MeanLosses, weighted_loss
from .growth import random_weights
from .layout import MAGIC, Layout, decode, encode
from .model import Model, predict
from .trunks import Library


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Student:
    def __init__(self, start: bytes | None, descent: Descent, program: Path) -> None:
        """Goes on from `start` if that is a network."""
        self._descent = descent
        self._device = best_device()
        self._library = Library(program)
        if start and start.startswith(MAGIC):
            self._layout, weights = decode(start)
            self._step_size = descent.step_size or GOING_ON_STEP
        else:
            self._layout = Layout()
            weights = random_weights(self._layout, 0)
            self._step_size = descent.step_size or FIRST_STEP
        self._model = Model(self._layout, weights.to(self._device), descent.own_share)
        self._optimiser = torch.optim.AdamW(self._model.parameters(), betas=(0.9, 0.99),
                                            weight_decay=descent.decay)

    def learn(self, batch: Batch, pace: float) -> None:
        logits = self._predict(self._model(batch.variant), batch)
        self._optimiser.param_groups[0]["lr"] = self._step_size * pace
        self._optimiser.zero_grad(set_to_none=True)  # The other variants then stay as they are.
        torch.autograd.backward(
            weighted_loss(logits, batch, self._descent) / self._descent.batch_size)
        self._optimiser.step()

    def file(self) -> bytes:
        return encode(self._layout, self._model.weights())

    def mean_losses(self, batches: Iterable[Batch]) -> MeanLosses:
        """Of the weights as they are rounded for the file."""
        weights, losses = decode(self.file())[1].to(self._device), MeanLosses()
        for batch in batches:
            losses.add(self._predict(weights[batch.variant], batch), batch)
        return losses

    def _predict(self, weights: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        trunks = self._library.trunks_for(batch, self._layout.architecture)
        return predict(self._layout, weights, batch, trunks)
