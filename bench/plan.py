"""What scripts/bench measures, and against what. bench/cases.hpp holds the calls themselves."""

from dataclasses import dataclass

KIB = 1 << 10
MIB = 1 << 20
GIB = 1 << 30

DEFAULT_PES = (2, 8)
WORKGROUP_THREADS = 256
LARGEST_DEFAULT_ON_CPU = 64 * KIB
LARGEST_SIZE = 4 * GIB  # A workgroup collective counts its floats in an int.

# On a shared GPU NVSHMEM runs a stream collective in one workgroup, so beating it on a large
# message says nothing. From this size on the baseline is a plain copy.
SMALLEST_STREAM_COPY = MIB


@dataclass(frozen=True)
class Case:
    name: str
    sizes: tuple[int, ...]  # Bytes that the call is given.
    unit: int = 4  # Sizes are multiples of this; 0 for a case whose size is fixed.
    program: str = "rocshmem"  # bench_PROGRAM measures it.
    rival: str | None = None  # The baseline; by default NVSHMEM or a copy, as the size suits.
    least: int = 0
    most: int = LARGEST_SIZE

    @property
    def over_tcp(self) -> bool:
        return self.program in ("network", "across")

    @property
    def in_workgroup(self) -> bool:
        return self.name.endswith("_wg")

    @property
    def on_stream(self) -> bool:
        return self.name.endswith("_on_stream") or self.program == "streams"

    def accepts(self, size: int) -> bool:
        if not self.unit:
            return size in self.sizes
        return size % self.unit == 0 and self.least <= size <= self.most

    def baseline(self, size: int, have_nvshmem: bool) -> str:
        if self.rival is not None:
            return self.rival
        if have_nvshmem and (self.in_workgroup or size < SMALLEST_STREAM_COPY):
            return "nvshmem"
        return "copy" if size else ""


WORKGROUP_SIZES = (8, KIB, 8 * KIB, 64 * KIB, MIB)

CASES = {
    case.name: case
    for case in (
        Case("put_wg", (8, KIB, 64 * KIB, MIB)),
        Case("get_wg", (8, KIB, 64 * KIB, MIB)),
        Case("tile_put_wg", (4 * KIB, 64 * KIB, MIB), unit=512),
        Case("tile_put_nbi_wg", (4 * KIB, 64 * KIB, MIB), unit=512),
        Case("barrier_wg", (0,), unit=0),
        Case("sum_reduce_wg", WORKGROUP_SIZES),
        Case("alltoall_wg", WORKGROUP_SIZES),
        Case("fcollect_wg", WORKGROUP_SIZES),
        Case("broadcast_wg", WORKGROUP_SIZES),
        Case("sum_reduce_on_stream", (KIB, 64 * KIB, MIB, 16 * MIB, 256 * MIB)),
        Case("alltoall_on_stream", (KIB, 64 * KIB, MIB, 32 * MIB)),
        Case("fcollect_on_stream", (KIB, 64 * KIB, MIB, 32 * MIB)),
        Case("broadcast_on_stream", (KIB, 64 * KIB, MIB, 256 * MIB)),
        Case("gather_rows", (64 * KIB, 512 * MIB), 512, "tensor", "copy"),
        Case("scatter_rows", (64 * KIB, 512 * MIB), 512, "tensor", "copy"),
        Case("gather_rows_chunked", (64 * KIB, 512 * MIB), 512, "tensor", "copy"),
        Case("gpucomm_all_reduce", (64 * KIB, 16 * MIB, 256 * MIB), 4, "layers", "copy"),
        Case("gpucomm_all_reduce_staged", (256 * MIB,), 4, "layers", "copy"),
        Case("place_plan", (64 * GIB,), 0, "layers", ""),
        Case("put_rate_tcp", (8,), 0, "network", "oshmem"),
        Case("put_tcp", (MIB,), 8, "network", "ucx_perftest"),
        Case("get_tcp", (8,), 0, "network", "ring+network+copy"),
        Case("sum_across_tcp", (64 * KIB, 16 * MIB), 4, "across", "puts+mpi"),
        Case("fcollect_across_tcp", (16 * MIB,), 4, "across", "puts+mpi"),
        Case("broadcast_across_tcp", (16 * MIB,), 4, "across", "puts+mpi"),
        # Microseconds of processor time that a PE uses in a second, beside a whole core's.
        Case("idle_tcp", (0,), 0, "network", "core"),
        # Not a time: KiB of memory that a transfer adds to a process, beside the message's.
        Case("proxy_kib_tcp", (MIB, 16 * MIB, 256 * MIB), 8, "network", "message"),
    )
}


@dataclass(frozen=True)
class Point:
    case: Case
    size: int
    baseline: str  # "" for none.

    @property
    def request(self) -> str:
        return f"{self.case.name}:{self.size}"

    @property
    def copy_request(self) -> str:
        return f"{self.request}:copy"

    def columns(self, pes: int) -> tuple[object, ...]:
        return (self.case.name, pes, WORKGROUP_THREADS if self.case.in_workgroup else "", self.size)

    def rows(self, pes: int, ours: str, others: dict[str, str | None]) -> list[tuple[object, ...]]:
        """A row for each baseline that has a time, or else one with none."""
        baselines = [(name, time) for name, time in others.items() if time] or [("", "")]
        return [(*self.columns(pes), ours, *baseline) for baseline in baselines]


def sizes_for(case: Case, asked: list[int] | None, platform: str) -> list[int]:
    if asked and case.unit:
        return asked
    if platform != "cpu" or case.over_tcp or not case.unit:
        return list(case.sizes)
    return [size for size in case.sizes if size <= LARGEST_DEFAULT_ON_CPU]
