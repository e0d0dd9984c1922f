"""Runs a process group's calls in order, and asynchronously.

A lane is one communicator with the order of its calls. It starts at its first call, because only
then is the GPU known. A call whose caller must not wait goes to the lane's thread: on the cpu
platform every call, and on a GPU a send or a receive, whose lane may still have to start.

Over RO on NVIDIA, a blocking copy such as `.cpu()` behind an unfinished call would hold up the
proxy that the call needs. PyTorch makes such copies itself, so there the host waits wherever a
stream of the caller's does.
"""

import contextlib
import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import torch
import torch.distributed as dist

from .. import _native, _rendezvous
from .._communicator import Communicator
from .._native import Error, Failure
from .._streams import CURRENT_DEVICE, FOREVER_MS, HAS_GPU, PER_THREAD
from ._work import Work

# No stream is ever destroyed, because PyTorch's allocator may still record an event on it.
_spare_streams: dict[torch.device, list[Any]] = defaultdict(list)


def choose_device(wanted: torch.device | None) -> torch.device:
    if not HAS_GPU:
        return torch.device("cpu")
    is_named = wanted is not None and wanted.type == "cuda" and wanted.index is not None
    return wanted if is_named else torch.device("cuda", torch.cuda.current_device())


def _take_stream(device: torch.device) -> Any:
    """PyTorch's own streams come from a pool, so two lanes might wait behind each other."""
    if _spare_streams[device]:
        return _spare_streams[device].pop()
    with torch.cuda.device(device):
        return torch.cuda.ExternalStream(_native.create_waiting_stream(), device)


class Lane:
    def __init__(
        self,
        store: Any,
        name: str,
        rank: int,
        size: int,
        device: torch.device,
        seconds: float,
        has_thread: bool,
    ) -> None:
        self.rank, self.size, self.seconds = rank, size, seconds
        self.device = device
        self.stream: Any = _take_stream(device) if HAS_GPU else None
        self.last_event: Any = None
        self._device_number = device.index if HAS_GPU else CURRENT_DEVICE
        self._store, self._key = store, _rendezvous.store_key(name)
        self._communicator: Communicator | None = None
        self._holds_host = False
        self._error: BaseException | None = None
        self._last: Work | None = None
        self._lock = threading.Lock()  # It keeps a stop from overlapping the communicator's free.
        self._queue: queue.SimpleQueue[tuple[Callable[[], None], Work] | None] = queue.SimpleQueue()
        self._thread = None
        if has_thread or not HAS_GPU:
            self._thread = threading.Thread(
                target=self._serve, name=f"rocshmem-{name}", daemon=True
            )
            self._thread.start()

    def _raise_if_stopped(self) -> None:
        if self._error is not None:
            raise Failure(str(self._error))

    def _start(self) -> Communicator:
        store, key, rank, size = self._store, self._key, self.rank, self.size
        starting = None
        try:
            unique_id = _rendezvous.through_store(
                store, key, rank, self.seconds, self._raise_if_stopped
            )
            starting = Communicator(unique_id, rank, size)
            if not _rendezvous.poll(starting.has_started, self.seconds, self._raise_if_stopped):
                raise Failure(
                    f"not all ranks have made the group's first call in {self.seconds:g} s."
                )
            return starting
        except BaseException as error:
            self._error = self._error or error
            if starting is not None:
                starting.free()
            raise
        finally:
            if rank == 0:
                # The store's process may be the lost one.
                with contextlib.suppress(dist.DistError):
                    store.delete_key(key)  # A later group may have the same name.

    def call(self, call: Callable[..., int], *arguments: int) -> None:
        """For an action. Makes one call of the communicator, in order with PyTorch's operations."""
        self._raise_if_stopped()
        if self._communicator is None:
            with self._on_own_stream():  # It also makes the lane's device current.
                self._communicator = self._start()
            self._holds_host = _native.PLATFORM == "nvidia" and self._communicator.has_proxy()
            self._raise_if_stopped()
        self._communicator.enqueue(call, arguments, self._stream_handle())
        if not HAS_GPU:
            self.synchronize()

    def _stream_handle(self) -> int:
        return torch.cuda.current_stream(self.device).cuda_stream if HAS_GPU else PER_THREAD

    def synchronize(self) -> None:
        """For an action. Waits on the host for its calls so far."""
        if self._communicator is not None:
            self._communicator.await_stream(
                self._device_number, self._stream_handle(), self.seconds
            )

    def has_thread(self) -> bool:
        return self._thread is not None

    def holds_host(self) -> bool:
        """Whether the host must wait for the calls that the current stream waits for."""
        return self._holds_host and not torch.cuda.is_current_stream_capturing()

    def check(self) -> None:
        if self._communicator is not None:
            self._communicator.check()

    @contextlib.contextmanager
    def _on_own_stream(self) -> Iterator[None]:
        if HAS_GPU:
            with torch.cuda.device(self.device), torch.cuda.stream(self.stream):
                yield
        else:
            yield

    def run(self, action: Callable[[], None], work: Work) -> None:
        # Inference mode lets an action write to any tensor, whether or not it needs gradients.
        with self._on_own_stream(), torch.inference_mode():
            try:
                work.await_inputs()
                action()
            except BaseException as error:
                work.finish(error)
            work.finish()

    def _serve(self) -> None:
        while item := self._queue.get():
            self.run(*item)
            del item  # Its tensors must not wait for the next call.

    def prepare(self, tensors: list[torch.Tensor], results: list[torch.Tensor]) -> Work:
        work = Work(self, tensors, results)
        if HAS_GPU:
            work._ready = torch.cuda.current_stream(self.device).record_event()
        return work

    def submit(self, action: Callable[[], None], work: Work) -> Work:
        self._last = work
        work._issued.add_done_callback(lambda _: self._forget(work))
        if self.has_thread():
            self._queue.put((action, work))
        else:
            self.run(action, work)
            work._issued.result()
        return work

    def _forget(self, work: Work) -> None:
        if self._last is work:
            self._last = None

    def run_in_place(self, action: Callable[[], None], results: list[torch.Tensor]) -> Work:
        """Uses the caller's thread and stream, as a synchronous collective does on a GPU."""
        with torch.inference_mode():
            action()
        work = Work(self, [], results)
        work.finish()
        return work

    def is_busy(self) -> bool:
        return self._last is not None or not (self.last_event is None or self.last_event.query())

    def stop(self) -> None:
        with self._lock:
            self._error = self._error or Error("the process group has been stopped.")
            if self._communicator is not None:
                self._communicator.stop()

    def drain(self) -> None:
        """Waits for the lane's calls, and takes no further ones."""
        self._queue.put(None)
        thread, self._thread = self._thread, None
        if thread is not None:
            thread.join()
        self._error = self._error or Error("the process group has been destroyed.")
        if self.stream is not None:
            _native.await_any_stream(self._device_number, self.stream.cuda_stream, FOREVER_MS)

    def free(self) -> None:
        """Waits for the whole device, where the caller's streams may still have calls."""
        if self.stream is not None:
            torch.cuda.synchronize(self.device)
            _spare_streams[self.device].append(self.stream)
            self.stream = None
        with self._lock:
            if self._communicator is not None:
                self._communicator.free()
