"""Finds the stream of a call, and waits for streams in a way that Ctrl-C can stop."""

import sys
import threading
from concurrent.futures import Future
from typing import Any, TypeAlias

from . import _job, _native

# A handle as an int, or a stream of PyTorch or CuPy. None is the framework's current stream.
Stream: TypeAlias = Any

# Frameworks have no streams on a CPU, so there a call with no stream is complete when it returns.
HAS_GPU = _native.PLATFORM != "cpu"
PER_THREAD = _native.CONSTANTS["hipStreamPerThread"]
FOREVER_MS = 2**63 - 1
CURRENT_DEVICE = -1


def handle_of(stream: Stream, array: object = None) -> int:
    """`array` chooses between PyTorch and CuPy. With none, CuPy's beats PyTorch's default."""
    if stream is not None:
        return stream if type(stream) is int else _handle_in(stream)
    if not HAS_GPU:
        return PER_THREAD
    torch, cupy = sys.modules.get("torch"), sys.modules.get("cupy")
    handle = 0
    if torch and torch.cuda.is_initialized() and not (cupy and isinstance(array, cupy.ndarray)):
        # torch.cuda.current_stream makes an object, which takes longer than our whole call.
        handle = torch._C._cuda_getCurrentRawStream((_job.running or _job.current()).device)
    if cupy and handle == 0 and not (torch and isinstance(array, torch.Tensor)):
        handle = cupy.cuda.get_current_stream().ptr
    return handle


def _handle_in(stream: Stream) -> int:
    handle = getattr(stream, "cuda_stream", getattr(stream, "ptr", stream))
    if not isinstance(handle, int):
        raise TypeError(
            f"{stream!r} is no stream. Give PyTorch's or CuPy's, or a handle as an int."
        )
    return handle


def finish(stream: Stream) -> None:
    """The last step of a call that was given `stream`."""
    if stream is None and not HAS_GPU:
        synchronize()


def synchronize(stream: Stream = None) -> None:
    """Waits for a stream, and raises Failure if the job has failed. Ctrl-C fails the job."""
    handle, device = handle_of(stream), _job.current().device
    try:
        _native.await_stream(device, handle, FOREVER_MS)
    except BaseException:
        # The stream's kernels must be gone before the caller's arrays are.
        _native.abort_job()
        _native.await_any_stream(device, handle, FOREVER_MS)
        raise


def synchronize_device() -> None:
    """Waits for all streams of this PE's device. Ctrl-C fails the job."""
    outcome: Future[int] = Future()

    def wait() -> None:
        try:
            outcome.set_result(_native.await_device())
        except _native.Error as error:
            outcome.set_exception(error)

    _job.current()
    waiter = threading.Thread(target=wait, name="rocshmem-wait", daemon=True)
    waiter.start()
    try:
        outcome.exception()
    except BaseException:
        _native.abort_job()
        outcome.exception()
        raise
    outcome.result()
