"""What makes small steps fast on a GPU. Without one it does nothing."""

from typing import Any, Callable

import torch
from torch import Tensor

#: The first runs of a function choose its kernels and fill its caches.
_RUNS_BEFORE_RECORDING = 2


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def recorded_event() -> Any:
    """It tells when the work launched so far is done. Waiting for it takes no CPU."""
    cuda: Any = torch.cuda
    return cuda.current_stream().record_event(cuda.Event(blocking=True))


class Replayed:
    """Records a function's kernels for each shape of its arguments, and then launches them as one.

    Launched singly, they would keep the GPU waiting. A result lasts only until the next call.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._records: dict[tuple[Any, ...], tuple[Any, list[Any], Any]] = {}
        self._cuda: Any = torch.cuda
        if self._cuda.is_available():
            self._stream, self._memory = self._cuda.Stream(), self._cuda.graph_pool_handle()

    def __call__(self, *arguments: Any) -> Any:
        if not self._cuda.is_available():
            return self._function(*arguments)
        key = tuple(each.shape if isinstance(each, Tensor) else each for each in arguments)
        if key not in self._records:
            self._records[key] = self._record(
                [each.clone() if isinstance(each, Tensor) else each for each in arguments])
        graph, inputs, result = self._records[key]
        for kept, new in zip(inputs, arguments):
            if isinstance(kept, Tensor):
                kept.copy_(new)
        graph.replay()
        return result

    def _record(self, inputs: list[Any]) -> tuple[Any, list[Any], Any]:
        self._cuda.synchronize()
        with self._cuda.stream(self._stream):
            for _ in range(_RUNS_BEFORE_RECORDING):
                self._function(*inputs)
        graph = self._cuda.CUDAGraph()
        with self._cuda.graph(graph, self._memory, self._stream, "thread_local"):
            return graph, inputs, self._function(*inputs)
