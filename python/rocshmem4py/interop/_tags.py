"""Matches messages by their tags. A communicator alone matches them only in order.

A tagged message follows a header with its tag and size. One that arrives before its receive waits
in a copy, so that it does not keep back the messages behind it.
"""

import threading
from collections import defaultdict, deque
from functools import partial
from typing import TypeVar

import torch

from .._streams import HAS_GPU
from . import _operations
from ._lanes import Lane
from ._work import Work

T = TypeVar("T")


def send(lane: Lane, tensor: torch.Tensor, tag: int) -> None:
    _operations.send(lane, torch.tensor([tag, tensor.nbytes], device=lane.device))
    _operations.send(lane, tensor)


class Inbox:
    """The tagged messages from one rank."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._lock = threading.Lock()
        self._posted: dict[int, deque[tuple[torch.Tensor, Work]]] = defaultdict(deque)
        self._early: dict[int, deque[torch.Tensor]] = defaultdict(deque)

    def post(self, tensor: torch.Tensor, tag: int) -> Work:
        with self._lock:
            early = self._take(self._early, tag)
            if early is None:
                work = self._lane.prepare([tensor], [tensor])
                self._posted[tag].append((tensor, work))
        if early is None:
            return self._lane.submit(lambda: self._receive_until(work), work)
        # The lane's thread and its stream may be waiting for another tag.
        if HAS_GPU:
            early.record_stream(torch.cuda.current_stream(self._lane.device))
        return self._lane.run_in_place(partial(self._deliver, early, tensor, tag), [tensor])

    @staticmethod
    def _take(queues: dict[int, deque[T]], tag: int) -> T | None:
        if tag not in queues:
            return None
        first = queues[tag].popleft()
        if not queues[tag]:
            del queues[tag]
        return first

    @staticmethod
    def _deliver(message: torch.Tensor, tensor: torch.Tensor, tag: int) -> None:
        if message.nbytes != tensor.nbytes:
            raise ValueError(
                f"the message with the tag {tag} has {message.nbytes} bytes, "
                f"but its receive has {tensor.nbytes}."
            )
        if tensor.nbytes > 0:
            tensor.copy_(message.view(tensor.dtype).view(tensor.shape))

    def _receive_until(self, awaited: Work) -> None:
        while not awaited.is_issued():
            header = torch.zeros(2, dtype=torch.int64, device=self._lane.device)
            _operations.receive(self._lane, header)
            self._lane.synchronize()
            tag, nbytes = header.tolist()
            message = torch.empty(nbytes, dtype=torch.uint8, device=self._lane.device)
            _operations.receive(self._lane, message)
            self._lane.synchronize()
            with self._lock:
                posted = self._take(self._posted, tag)
                if posted is None:
                    self._early[tag].append(message)
            if posted is not None:
                tensor, work = posted
                self._lane.run(partial(self._deliver, message, tensor, tag), work)
