"""What an asynchronous call of the back end gives its caller."""

import contextlib
import threading
from concurrent.futures import Future
from concurrent.futures import TimeoutError as FutureTimeout
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import torch
import torch.distributed as dist

from .. import _rendezvous
from .._native import Failure
from .._streams import HAS_GPU

if TYPE_CHECKING:
    from ._lanes import Lane

_NO_BACKWARD_PASS = -1


class Work(dist.Work):
    """A call's progress. On a GPU it counts as issued once it is on the lane's stream."""

    def __init__(
        self, lane: "Lane", tensors: list[torch.Tensor], results: list[torch.Tensor]
    ) -> None:
        super().__init__()
        self._lane = lane
        self._tensors = tensors
        self._results = results
        self._issued: Future[None] = Future()
        self._ready: Any = None  # events on a GPU
        self._ended: Any = None
        self.seconds: float | None = None  # With a limit, a wait on a GPU also holds the host.

    def finish(self, error: BaseException | None = None) -> None:
        if self._issued.done():
            return
        if error is None and self._ready is not None:
            for tensor in self._tensors:
                tensor.record_stream(self._lane.stream)
            self._ended = self._lane.last_event = self._lane.stream.record_event()
        self._tensors = []
        if error is None:
            self._issued.set_result(None)
        else:
            self._issued.set_exception(error)

    def is_issued(self) -> bool:
        return self._issued.done()

    def await_inputs(self) -> None:
        """Holds the lane's stream until the caller's has reached this call."""
        if self._ready is not None:
            self._lane.stream.wait_event(self._ready)

    def _await_on_host(self, seconds: float | None) -> None:
        """With no limit, it waits only until the call is issued."""
        try:
            self._issued.exception(seconds)
            if seconds and not _rendezvous.poll(self.is_completed, seconds):
                raise FutureTimeout
        except BaseException as error:
            self._lane.stop()
            self._issued.exception()  # The call must not outlive the caller's tensors.
            if isinstance(error, FutureTimeout):
                raise Failure(
                    f"the call has not ended in {seconds:g} s, so its group is stopped."
                ) from None
            raise
        self._issued.result()

    def _must_end_on_host(self) -> bool:
        return self._ended is not None and self._lane.holds_host()

    def _await_end(self) -> None:
        self._await_on_host(self._lane.seconds)
        self._lane.check()

    def wait(self, timeout: timedelta | None = None) -> bool:
        self._await_on_host(timeout.total_seconds() if timeout else self.seconds)
        if self._must_end_on_host():
            self._await_end()
        if self._ended is not None:
            torch.cuda.current_stream(self._lane.device).wait_event(self._ended)
        if HAS_GPU:
            self._lane.check()
        return True

    def is_completed(self) -> bool:
        return self._issued.done() and (self._ended is None or bool(self._ended.query()))

    def is_success(self) -> bool:
        return self.is_completed() and self.exception() is None

    def exception(self) -> BaseException | None:
        try:
            if self._issued.done():
                self._issued.result()
                if HAS_GPU:
                    self._lane.check()
        except Exception as error:
            return error
        return None

    def result(self) -> list[torch.Tensor]:
        return self._results

    def _hold_host_for_future(self) -> None:
        """Nothing shows when a future is awaited. DDP does that at the end of the backward pass."""
        if not self._must_end_on_host():
            return
        if torch._C._current_graph_task_id() == _NO_BACKWARD_PASS:
            self._await_end()
        else:
            torch.autograd.Variable._execution_engine.queue_callback(self._await_end)

    def get_future(self) -> Any:
        future = torch.futures.Future(devices=[self._lane.device] if HAS_GPU else None)
        results, stream = self._results, self._lane.stream if self._ready is not None else None

        def complete(issued: Future[None]) -> None:
            # A future on a GPU makes its users wait for the stream that is current here.
            with torch.cuda.stream(stream) if stream else contextlib.nullcontext():
                try:
                    issued.result()
                    self._hold_host_for_future()
                except Exception as error:
                    future.set_exception(error)
                else:
                    future.set_result(results)

        def complete_aside(issued: Future[None]) -> None:
            threading.Thread(target=complete, args=(issued,), name="rocshmem-callbacks").start()

        # The future's callbacks may wait for further calls, so they cannot take the lane's thread.
        # Nor may a message hold up the caller, whose next call could be what the peer awaits.
        is_inline = self._issued.done() and not (
            self._lane.has_thread() and self._must_end_on_host()
        )
        self._issued.add_done_callback(complete if is_inline else complete_aside)
        # C++ callers such as DDP take set_exception for a result, but see a callback's error.
        return future.then(lambda done: done.value())
