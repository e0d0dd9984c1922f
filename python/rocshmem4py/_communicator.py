"""A communicator of the library's NCCL interface, which needs no job."""

import ctypes
from collections.abc import Callable
from contextlib import suppress

from . import _native, _rendezvous, _streams
from ._native import CONSTANTS, Error, Failure


class Communicator:
    """One thread at a time makes its calls, but any thread may stop them."""

    def __init__(self, unique_id: bytes, rank: int, size: int) -> None:
        in_memory = _rendezvous.id_in_memory(unique_id)
        self._handle = _native.start_communicator(ctypes.addressof(in_memory), rank, size)

    def has_started(self) -> bool:
        if _native.communicator_state(self._handle) == CONSTANTS["ncclInProgress"]:
            return False
        self.check()
        return True

    def has_proxy(self) -> bool:
        """Whether it runs over RO. It must have started."""
        return bool(_native.communicator_has_proxy(self._handle))

    def check(self) -> None:
        if self._handle and _native.communicator_state(self._handle) != 0:
            raise Failure(_native.communicator_error(self._handle)) from None

    def enqueue(self, call: Callable[..., int], arguments: tuple[int, ...], stream: int) -> None:
        try:
            result = call(*arguments, self._handle, stream)
        except Error:
            self.check()
            raise
        if result != 0:
            raise Failure(_native.communicator_error(self._handle))

    def await_stream(self, device: int, stream: int, seconds: float) -> None:
        """Stops the communicator if the time runs out, or on Ctrl-C."""
        has_ended = False
        try:
            has_ended = bool(_native.await_any_stream(device, stream, int(seconds * 1000)))
        finally:
            if not has_ended:
                self.stop()
                _native.await_any_stream(device, stream, _streams.FOREVER_MS)
        if not has_ended:
            raise Failure(
                f"a call has passed its timeout of {seconds:g} s. Check that every rank makes it. "
                "ROCSHMEM_TIMEOUT names the ranks that are late."
            )
        self.check()

    def stop(self) -> None:
        """Fails the communicator on every rank, which ends its calls."""
        if self._handle and _native.communicator_state(self._handle) == 0:
            with suppress(Error):  # It reports the failure that it has caused.
                _native.ncclCommRevoke(self._handle)

    def free(self) -> None:
        handle, self._handle = self._handle, 0
        if handle:
            with suppress(Error):  # So does an abort that ends calls.
                _native.ncclCommAbort(handle)
