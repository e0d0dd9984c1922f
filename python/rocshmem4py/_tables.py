"""WholeMemory tables: matrices whose rows are spread over a team's members."""

import ctypes
import gc
import struct
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from . import _arrays, _job, _native, _rendezvous, _streams
from ._arrays import Array
from ._buffers import Buffer
from ._job import Lease
from ._native import CONSTANTS, Error, Failure
from ._streams import Stream
from ._teams import ROCSHMEM_TEAM_WORLD, Team

# Each type's name in WholeMemory, and its size.
_TYPES = {
    "float16": ("HALF", 2),
    "bfloat16": ("BF16", 2),
    "float32": ("FLOAT", 4),
    "float64": ("DOUBLE", 8),
    "int8": ("INT8", 1),
    "int16": ("INT16", 2),
    "int32": ("INT", 4),
    "int64": ("INT64", 8),
}


def _type_code(name: str) -> int:
    if name not in _TYPES:
        raise TypeError(f"a table's calls take {', '.join(_TYPES)}, and not {name}.")
    return CONSTANTS["WHOLEMEMORY_DT_" + _TYPES[name][0]]


def _choose(role: str, given: str, prefix: str) -> int:
    choices = {
        name.removeprefix(prefix).lower(): code
        for name, code in CONSTANTS.items()
        if name.startswith(prefix)
    }
    name = str(given).strip().lower()
    if name not in choices:
        raise ValueError(f"{role} is {given!r}, but must be one of: {', '.join(choices)}.")
    return choices[name]


def _share_id(team: Team) -> bytes:
    """Collective. A vote gives the AND of all members' bits, so the others vote for all ones."""
    own = _rendezvous.rocshmem_get_uniqueid() if team.rank == 0 else b"\xff" * _rendezvous.ID_BYTES
    words = struct.Struct(f"{_rendezvous.ID_BYTES // 8}Q")
    return words.pack(*(_native.vote(team, 0, word) for word in words.unpack(own)))


class Table:
    """Collective. Allocates a matrix. Each member in turn holds an equal share of its rows.

    `memory` is "distributed", which also works across nodes, or "chunked" or "continuous", in which
    every member maps all rows. `location` is "device" or "host". The rows are not initialised.
    """

    def __init__(
        self,
        rows: int,
        columns: int,
        dtype: object = "float32",
        *,
        team: int = ROCSHMEM_TEAM_WORLD,
        memory: str = "distributed",
        location: str = "device",
    ) -> None:
        job, team = _job.current(), Team(team)
        self.shape = (rows, columns)
        self.dtype = _arrays.type_name(dtype)
        try:
            kind = (
                _type_code(self.dtype),
                _choose("memory", memory, "WHOLEMEMORY_MT_"),
                _choose("location", location, "WHOLEMEMORY_ML_"),
            )
            if not all(isinstance(each, int) and 0 <= each < 2**63 for each in self.shape):
                raise ValueError(f"a table cannot have the shape {self.shape}.")
        except (TypeError, ValueError):
            _native.vote(team, 0, False)
            raise
        if not _native.vote(team, 0, True):
            raise Error("another member has refused its arguments for this table.")
        unique_id = _rendezvous.id_in_memory(_share_id(team))
        self._handle = _native.open_table(
            ctypes.addressof(unique_id), team.rank, team.size, rows, columns, *kind
        )
        self._lease: weakref.ref[Lease] | None = None
        share = -(-rows // team.size)
        self.local_rows = range(min(rows, team.rank * share), min(rows, (team.rank + 1) * share))
        job.table_closers.append(self._close)

    def _live_handle(self) -> int:
        if not self._handle:
            raise ValueError("the table has been freed.")
        return self._handle

    @contextmanager
    def _raising_failure(self) -> Iterator[int]:
        handle = self._live_handle()
        try:
            yield handle
        except Error:
            self.check()
            raise
        self.check()

    def check(self) -> None:
        """Raises Failure if a member was lost, or an index was beyond the last row."""
        message = _native.table_failure(self._live_handle())
        if message is not None:
            raise Failure(message) from None

    def local_buffer(self) -> Buffer:
        """Gives the bytes of this member's rows, whose numbers are in `local_rows`."""
        address = _native.table_share(self._live_handle())
        lease = (self._lease and self._lease()) or Lease(_job.current())
        self._lease = weakref.ref(lease)
        return Buffer(address, len(self.local_rows) * self.shape[1] * _TYPES[self.dtype][1], lease)

    def _describe(self, dense: Array, indices: Array, is_written: bool) -> tuple[int, ...]:
        address, _, name, element_bytes, _ = _arrays.memory_of(dense, is_written)
        shape, strides = _arrays.layout_of(dense)
        count = _arrays.memory_of(indices)[1]
        if shape != (count, self.shape[1]):
            raise ValueError(f"the rows have the shape {shape}, but need {(count, self.shape[1])}.")
        pitch = strides[0] // element_bytes if count > 1 else shape[1]
        if count > 0 and (pitch < shape[1] or (shape[1] > 1 and strides[1] != element_bytes)):
            raise ValueError("each of the rows must be contiguous, and follow the one before.")
        numbers = _arrays.address_of(indices, "indices", ("int32", "int64"), count, False)
        index_type = _type_code(_arrays.memory_of(indices)[2])
        return address, *shape, max(pitch, shape[1]), _type_code(name), numbers, count, index_type

    def _move(self, scatters: bool, dense: Array, indices: Array, stream: Stream) -> None:
        handle = _streams.handle_of(stream, dense)
        with self._raising_failure() as table:
            try:
                described = self._describe(dense, indices, not scatters)
            except (TypeError, ValueError):
                # The library refuses two indices for one row, and so takes this member's turn.
                code = _type_code("int32")
                with suppress(Error):
                    _native.move_rows(table, scatters, 0, 1, 0, 0, code, 0, 2, code, handle)
                raise
            _native.move_rows(table, scatters, *described, handle)
            _streams.finish(stream)

    def gather(self, dst: Array, indices: Array, stream: Stream = None) -> None:
        """Copies row indices[i] to dst[i], and converts its type. A negative index skips its row.

        On a distributed table the call is collective, and is complete when it returns.
        """
        self._move(False, dst, indices, stream)

    def scatter(self, src: Array, indices: Array, stream: Stream = None) -> None:
        """Copies src[i] to row indices[i]. The rest is as for gather."""
        self._move(True, src, indices, stream)

    def barrier(self, stream: Stream = None) -> None:
        """Collective. Waits for the stream and all members, who then see each other's writes."""
        _streams.synchronize(stream)
        with self._raising_failure() as table:
            _native.table_barrier(table)

    def _close(self) -> bool:
        if self._lease and self._lease():
            gc.collect()
        if not _native.close_table(self._handle, bool(self._lease and self._lease())):
            return False
        self._handle = 0
        if _job.running and self._close in _job.running.table_closers:
            _job.running.table_closers.remove(self._close)
        return True

    def free(self) -> None:
        """Collective. Frees the table. It refuses while any member has a view of its rows."""
        if self._handle and not self._close():
            raise Error(
                "a member still has a view of its rows. Delete that, and free the table again."
            )
