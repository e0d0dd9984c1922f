"""The torch.distributed back end. PyTorch finds a Python group's methods by their names."""

import atexit
import copy
import threading
import weakref
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

import torch
import torch.distributed as dist

from .._streams import HAS_GPU
from . import _operations, _tags
from ._lanes import Lane, choose_device
from ._operations import RECEIVER, SENDER
from ._work import Work

NAME = "rocshmem"
DEVICE_TYPE = "cuda" if HAS_GPU else "cpu"

Tensors = list[torch.Tensor]

_groups: "weakref.WeakSet[ProcessGroup]" = weakref.WeakSet()
_closed_lanes: list[Lane] = []


def _check_tensors(lane: Lane, tensors: Tensors) -> None:
    for tensor in tensors:
        if tensor.device != lane.device or tensor.layout != torch.strided:
            raise ValueError(
                f"this group takes {torch.strided} tensors on {lane.device}, and not "
                f"{tensor.layout} ones on {tensor.device}. Use a Gloo group for those."
            )


def _only(items: list[Any]) -> Any:
    if len(items) != 1:
        raise ValueError(f"each rank gives one tensor or one list, and not {len(items)}.")
    return items[0]


class _Batch(dist.Work):
    def __init__(self, works: list[Work]) -> None:
        super().__init__()
        self._works = works

    def wait(self, timeout: timedelta | None = None) -> bool:
        return all(work.wait(timeout) for work in self._works)

    def is_completed(self) -> bool:
        return all(work.is_completed() for work in self._works)


class ProcessGroup(dist.ProcessGroup):
    """Its collectives share one lane. Each direction between two ranks has lanes of its own, so
    that sends and receives progress independently, and involve no other rank."""

    # PyTorch asks these of a group's back end.
    supports_coalescing = False
    supports_splitting = False

    def __init__(self, store: Any, rank: int, size: int, timeout: timedelta) -> None:
        super().__init__(rank, size)  # PyTorch 2.11 takes no store from a subclass.
        self._store = store
        self._seconds = timeout.total_seconds()
        self._name = self._description = ""
        self._lock = threading.Lock()
        self._lanes: dict[str, Lane] = {}
        self._inboxes: dict[int, _tags.Inbox] = {}
        self._batch: list[Work] | None = None
        _groups.add(self)

    def _lane(self, name: str, rank: int, size: int, device: torch.device | None) -> Lane:
        with self._lock:
            if name not in self._lanes:
                has_thread = name != "collectives"
                self._lanes[name] = Lane(
                    self._store, name, rank, size, choose_device(device), self._seconds, has_thread
                )
            return self._lanes[name]

    def _note(self, work: Work) -> Work:
        if self._batch is not None:
            self._batch.append(work)
        return work

    def _collective(
        self, inputs: Tensors, outputs: Tensors, opts: Any, *steps: Callable[[Lane], None]
    ) -> Work:
        tensors = inputs + outputs
        device = tensors[0].device if tensors else getattr(opts, "device", None)
        lane = self._lane("collectives", self.rank(), self.size(), device)

        def action() -> None:
            try:
                _check_tensors(lane, tensors)
                for step in steps:
                    step(lane)
            except (TypeError, ValueError):
                _operations.refuse(lane)
                raise

        if HAS_GPU and tensors and not getattr(opts, "asyncOp", True):
            work = lane.run_in_place(action, outputs)
            if lane.holds_host():
                lane.synchronize()
            return work
        work = lane.prepare(tensors, outputs)
        seconds = getattr(opts, "timeout", timedelta()).total_seconds()
        if seconds > 0 or not tensors:  # A barrier's wait always holds the host.
            work.seconds = seconds if seconds > 0 else self._seconds
        return self._note(lane.submit(action, work))

    def allreduce(self, tensors: Tensors, opts: Any = None) -> Work:
        op = _operator(opts)
        steps = [partial(_operations.allreduce, tensor=tensor, op=op) for tensor in tensors]
        return self._collective([], tensors, opts, *steps)

    def reduce(self, tensors: Tensors, opts: Any) -> Work:
        tensor = _only(tensors)
        step = partial(
            _operations.reduce, output=tensor, tensor=tensor, op=_operator(opts), root=opts.rootRank
        )
        return self._collective([], tensors, opts, step)

    def broadcast(self, tensors: Tensors, opts: Any = None) -> Work:
        step = partial(
            _operations.broadcast, tensor=_only(tensors), root=getattr(opts, "rootRank", 0)
        )
        return self._collective([], tensors, opts, step)

    def allgather(self, outputs: list[Tensors], inputs: Tensors, opts: Any = None) -> Work:
        step = partial(_operations.allgather_list, outputs=_only(outputs), tensor=_only(inputs))
        return self._collective(inputs, outputs[0], opts, step)

    def all_gather_single_coalesced(
        self, outputs: Tensors, inputs: Tensors, opts: Any = None
    ) -> Work:
        pairs = zip(outputs, inputs, strict=True)
        steps = [
            partial(_operations.allgather, output=output, tensor=tensor) for output, tensor in pairs
        ]
        return self._collective(inputs, outputs, opts, *steps)

    def all_gather_single(
        self, output: torch.Tensor, tensor: torch.Tensor, opts: Any = None
    ) -> Work:
        return self.all_gather_single_coalesced([output], [tensor], opts)

    def reduce_scatter(self, outputs: Tensors, inputs: list[Tensors], opts: Any = None) -> Work:
        step = partial(
            _operations.reduce_scatter_list,
            output=_only(outputs),
            parts=_only(inputs),
            op=_operator(opts),
        )
        return self._collective(inputs[0], outputs, opts, step)

    def reduce_scatter_single_coalesced(
        self, outputs: Tensors, inputs: Tensors, opts: Any = None
    ) -> Work:
        op, pairs = _operator(opts), zip(outputs, inputs, strict=True)
        steps = [
            partial(_operations.reduce_scatter, output=output, tensor=tensor, op=op)
            for output, tensor in pairs
        ]
        return self._collective(inputs, outputs, opts, *steps)

    def reduce_scatter_single(
        self, output: torch.Tensor, tensor: torch.Tensor, opts: Any = None
    ) -> Work:
        return self.reduce_scatter_single_coalesced([output], [tensor], opts)

    def gather(self, outputs: list[Tensors], inputs: Tensors, opts: Any) -> Work:
        parts = outputs[0] if outputs else []
        step = partial(
            _operations.gather_list, outputs=parts, tensor=_only(inputs), root=opts.rootRank
        )
        return self._collective(inputs, parts, opts, step)

    def gather_single(self, output: torch.Tensor, tensor: torch.Tensor, opts: Any) -> Work:
        step = partial(_operations.gather, output=output, tensor=tensor, root=opts.rootRank)
        return self._collective([tensor], [output], opts, step)

    def scatter(self, outputs: Tensors, inputs: list[Tensors], opts: Any) -> Work:
        parts = inputs[0] if inputs else []
        step = partial(_operations.scatter, output=_only(outputs), parts=parts, root=opts.rootRank)
        return self._collective(parts, outputs, opts, step)

    def all_to_all_single(
        self,
        output: torch.Tensor,
        tensor: torch.Tensor,
        output_splits: list[int],
        splits: list[int],
        opts: Any = None,
    ) -> Work:
        step = partial(
            _operations.alltoall,
            output=output,
            tensor=tensor,
            output_splits=list(output_splits),
            splits=list(splits),
        )
        return self._collective([tensor], [output], opts, step)

    def alltoall(self, outputs: Tensors, inputs: Tensors, opts: Any = None) -> Work:
        return self._collective(
            inputs, outputs, opts, partial(_operations.alltoall_list, outputs=outputs, parts=inputs)
        )

    def barrier(self, opts: Any = None) -> Work:
        return self._collective([], [], opts, _operations.barrier)

    # The names of PyTorch's earlier releases.
    allreduce_coalesced = allreduce
    _allgather_base = all_gather_single
    allgather_into_tensor_coalesced = all_gather_single_coalesced
    _reduce_scatter_base = reduce_scatter_single
    reduce_scatter_tensor_coalesced = reduce_scatter_single_coalesced
    alltoall_base = all_to_all_single

    def _message_lane(self, tensors: Tensors, peer: int, tag: int, role: int) -> Lane:
        if not 0 <= peer < self.size() or peer == self.rank():
            raise ValueError(
                f"the peer is {peer}, but must be another of the group's {self.size()} ranks."
            )
        sender, receiver = (self.rank(), peer) if role == SENDER else (peer, self.rank())
        name = f"{sender}-to-{receiver}{'-tagged' if tag else ''}"
        lane = self._lane(name, role, 2, _only(tensors).device)
        _check_tensors(lane, tensors)
        return lane

    def send(self, tensors: Tensors, peer: int, tag: int = 0) -> Work:
        lane, tensor = self._message_lane(tensors, peer, tag, SENDER), tensors[0]
        action = (
            partial(_tags.send, lane, tensor, tag)
            if tag
            else partial(_operations.send, lane, tensor)
        )
        return self._note(lane.submit(action, lane.prepare(tensors, tensors)))

    def recv(self, tensors: Tensors, peer: int, tag: int = 0) -> Work:
        lane, tensor = self._message_lane(tensors, peer, tag, RECEIVER), tensors[0]
        if tag:
            return self._note(self._inboxes.setdefault(peer, _tags.Inbox(lane)).post(tensor, tag))
        action = partial(_operations.receive, lane, tensor)
        return self._note(lane.submit(action, lane.prepare(tensors, tensors)))

    def recv_anysource(self, tensors: Tensors, tag: int = 0) -> Work:
        raise NotImplementedError("this back end cannot receive from any source. Name the sender.")

    def _start_coalescing(self, device: torch.device) -> None:
        self._batch = []

    def _end_coalescing(self, device: torch.device) -> dist.Work:
        works, self._batch = self._batch or [], None
        return _Batch(works)

    def _close(self, stops: Callable[[str, Lane], bool]) -> None:
        for name, lane in self._lanes.items():
            if stops(name, lane):
                lane.stop()
        for lane in self._lanes.values():
            lane.drain()
        _closed_lanes.extend(self._lanes.values())
        # A free waits for the whole device, and so would wait for another group's unfinished call.
        if not (HAS_GPU and any(group._is_busy() for group in list(_groups))):
            while _closed_lanes:
                _closed_lanes.pop().free()

    def _is_busy(self) -> bool:
        return any(lane.is_busy() for lane in list(self._lanes.values()))

    def shutdown(self) -> None:
        """Completes the sends and collectives, but not a receive that nobody has waited for."""
        self._close(
            lambda name, lane: name != "collectives" and lane.rank == RECEIVER and lane.is_busy()
        )

    def abort(self) -> None:
        self._close(lambda _name, _lane: True)

    def set_timeout(self, timeout: timedelta) -> None:
        self._seconds = timeout.total_seconds()
        for lane in self._lanes.values():
            lane.seconds = self._seconds

    def get_group_store(self) -> Any:
        return self._store

    def getBackendName(self) -> str:
        return NAME

    def getGroupName(self) -> str:
        return self._name

    def setGroupName(self, name: str) -> None:
        self._name = name

    def getGroupDesc(self) -> str:
        return self._description

    def setGroupDesc(self, description: str) -> None:
        self._description = description

    @property
    def _device_types(self) -> list[torch.device]:
        return [torch.device(DEVICE_TYPE)]

    def _get_backend(self, device: torch.device) -> "ProcessGroup":
        return self


def _operator(opts: Any) -> dist.ReduceOp:
    """A copy, because C++ may free its options when the call returns."""
    return copy.copy(getattr(opts, "reduceOp", dist.ReduceOp.SUM if opts is None else opts))


@atexit.register
def _stop_unfinished_calls() -> None:
    """They must not run on while the interpreter frees their tensors."""
    for group in list(_groups):
        if group._is_busy():
            group.abort()


def register() -> None:
    dist.Backend.register_backend(NAME, ProcessGroup, devices=[DEVICE_TYPE])
    # PyTorch attaches its flight recorder to all other back ends, and fails on a Python group.
    getattr(dist.distributed_c10d, "_FR_SELF_RECORDING_BACKENDS", set[str]()).add(NAME)
