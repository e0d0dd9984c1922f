"""NCCL and PyTorch as baselines of the collectives on a stream, and the best of all peers."""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from jobs import Jobs, say
from plan import Point

PEERS = ("nvshmem", "nccl", "nccl_windows", "pytorch_one_shot", "pytorch_two_shot")
SUMS = ("allreduce", "sum_reduce_on_stream")
COLLECTIVES = (
    *SUMS,
    *(f"{name}_on_stream" for name in ("sum_reduce_scatter", "alltoall", "fcollect", "broadcast")),
)


@dataclass(frozen=True)
class Measured:
    """Our time for a point, and its baselines' so far."""

    point: Point
    pes: int
    ours: str
    others: dict[str, str | None]

    @property
    def collective(self) -> str:
        """A peer has the memory that suits it best, whichever ours has."""
        return self.point.case.name.removesuffix("_plain") if self.point.baseline else ""

    def rows(self) -> list[tuple[object, ...]]:
        times = [time for name in PEERS if (time := self.others.get(name))]
        best = min(times, key=float) if times and self.point.case.on_stream else None
        return self.point.rows(self.pes, self.ours, self.others | {"best_peer": best})


def wanted(
    measured: list[Measured], collectives: tuple[str, ...], forms: dict[str, str]
) -> Iterator[tuple[Measured, str, str]]:
    """Gives each point with a baseline's name and the request for it. A form makes a request."""
    for name, form in forms.items():
        for collective in collectives:
            for each in (each for each in measured if each.collective == collective):
                yield each, name, form.format(case=collective, size=each.point.size)


def add_nccl(jobs: Jobs, measured: list[Measured], pes: int, settings: dict[str, str]) -> None:
    forms = {"nccl": "{case}_plain:{size}", "nccl_windows": "{case}:{size}"}
    asked = list(wanted(measured, COLLECTIVES, forms))
    if asked and not jobs.has("nccl"):
        say("skipping NCCL: bench_nccl is not built. Name NCCL or RCCL in ROCSHMEM_NCCL_ROOT")
        return
    requests = list(dict.fromkeys(request for _, _, request in asked))
    times = jobs.run("nccl", pes, requests, settings, seconds=60 + len(requests) // 4)
    for each, name, request in asked:
        each.others[name] = times.get(request)


def add_pytorch(jobs: Jobs, measured: list[Measured], pes: int, settings: dict[str, str]) -> None:
    forms = {f"pytorch_{way}": "{case}:{size}:" + way for way in ("one_shot", "two_shot")}
    asked = list(wanted(measured, SUMS, forms))
    if asked and not find_spec("torch"):
        say(f"skipping PyTorch: {sys.executable} has no package torch")
        return
    requests = list(dict.fromkeys(request for _, _, request in asked))
    with tempfile.TemporaryDirectory() as folder:
        script = Path(__file__).parent / "streams/pytorch.py"
        program = [sys.executable, str(script), f"{folder}/store"]
        times = jobs.run("pytorch", pes, requests, settings, program=program)
    for each, name, request in asked:
        each.others[name] = times.get(request)


def compare(
    jobs: Jobs, measured: list[Measured], settings: dict[str, str]
) -> Iterator[tuple[object, ...]]:
    """Call this last. A peer that is killed while its kernels spin can leave the GPU busy."""
    if jobs.on_gpu:
        for add in (add_nccl, add_pytorch):
            for pes in dict.fromkeys(each.pes for each in measured):
                add(jobs, [each for each in measured if each.pes == pes], pes, settings)
    elif any(each.collective in COLLECTIVES for each in measured):
        say("skipping NCCL and PyTorch: they need a GPU")
    for each in measured:
        yield from each.rows()
