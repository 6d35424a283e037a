"""The network while it learns, from whatever batches it is given."""

from pathlib import Path
from typing import Iterable

import torch
from torch import Tensor

from ..gpu import Replayed, best_device
from ..settings import FIRST_ARCHITECTURE, FIRST_STEP, GOING_ON_STEP, Descent
from .architecture import Architecture
from .batch import Batch, MeanLosses, optimistic, uncertainty_loss, weighted_loss
from .growth import random_weights
from .layout import MAGIC, Layout, decode, encode
from .model import SHARED, Model
from .native_trunk import Library
from .predictor import Predictor
from .soap import Soap


class Student:
    def __init__(self, start: bytes | None, descent: Descent, program: Path) -> None:
        """Goes on from `start` if that is a network."""
        self._descent = descent
        self._device = best_device()
        if start and start.startswith(MAGIC):
            self._layout, weights = decode(start)
            self._step_size = descent.step_size or GOING_ON_STEP
        else:
            changes = descent.architecture or FIRST_ARCHITECTURE
            self._layout = Layout(Architecture().changed(changes))
            weights = random_weights(self._layout, 0)
            self._step_size = descent.step_size or FIRST_STEP
        self._model = Model(self._layout, weights.to(self._device), descent.own_share)
        self._on_gpu = self._device.type == "cuda"
        self._predictor = Predictor(self._layout, None if self._on_gpu else Library(program))
        self._optimiser = Soap(self._model.changes, self._model.shapes, descent.decay)
        self._step = Replayed(self._descend)

    def learn(self, batch: Batch, pace: float) -> None:
        if self._on_gpu and (lacking := self._descent.batch_size - len(batch)):
            batch = batch.map(
                lambda part: torch.cat([part, part.new_zeros(lacking, *part.shape[1:])]))
        size = torch.full((), self._step_size * pace, device=self._device)
        self._step(batch.variant, size, *batch.tensors())
        self._optimiser.follow_gradients()

    def _descend(self, variant: int, size: Tensor, *tensors: Tensor) -> None:
        change = self._model.change(variant).requires_grad_()
        weights, batch = self._model.changed(variant, change), Batch(variant, *tensors)
        if self._on_gpu:
            logits, batch = self._predictor.predict_compiled(weights, batch)
        else:
            logits = self._predictor.predict(weights, batch)
        batch = optimistic(batch, logits[0], self._descent.optimism)
        loss = weighted_loss(logits, batch, self._descent)
        loss += self._descent.uncertainty_weight * uncertainty_loss(logits[0], batch)
        loss /= self._descent.batch_size
        self._optimiser.step(torch.autograd.grad(loss, change)[0], (variant, SHARED), size)

    def file(self) -> bytes:
        return encode(self._layout, self._model.weights())

    def mean_losses(self, batches: Iterable[Batch]) -> MeanLosses:
        """Of the weights as they are rounded for the file."""
        weights, losses = decode(self.file())[1].to(self._device), MeanLosses()
        for batch in batches:
            losses.add(self._predictor.predict(weights[batch.variant], batch), batch)
        return losses
