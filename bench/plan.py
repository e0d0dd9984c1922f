"""What scripts/bench measures, and against what. bench/cases.hpp holds the calls themselves."""

from dataclasses import dataclass

KIB = 1 << 10
MIB = 1 << 20

DEFAULT_PES = (2, 8)
LARGEST_DEFAULT_ON_CPU = 64 * KIB

# On a shared GPU NVSHMEM runs a stream collective in one block, so beating it on a large message
# says nothing. From this size on the baseline is a plain copy.
SMALLEST_STREAM_COPY = MIB


@dataclass(frozen=True)
class Case:
    name: str
    sizes: tuple[int, ...]  # Bytes that the call is given.
    unit: int = 4  # Sizes are multiples of this; 0 for a case that has no size.

    @property
    def in_workgroup(self) -> bool:
        return self.name.endswith("_wg")

    def accepts(self, size: int) -> bool:
        return size % self.unit == 0 if self.unit else size == 0

    def baseline(self, size: int, have_nvshmem: bool) -> str:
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
        Case("barrier_wg", (0,), unit=0),
        Case("sum_reduce_wg", WORKGROUP_SIZES),
        Case("alltoall_wg", WORKGROUP_SIZES),
        Case("fcollect_wg", WORKGROUP_SIZES),
        Case("broadcast_wg", WORKGROUP_SIZES),
        Case("sum_reduce_on_stream", (KIB, 64 * KIB, MIB, 16 * MIB, 256 * MIB)),
        Case("alltoall_on_stream", (KIB, 64 * KIB, MIB, 32 * MIB)),
        Case("fcollect_on_stream", (KIB, 64 * KIB, MIB, 32 * MIB)),
        Case("broadcast_on_stream", (KIB, 64 * KIB, MIB, 256 * MIB)),
    )
}


@dataclass(frozen=True)
class Point:
    case: Case
    size: int
    baseline: str  # "nvshmem", "copy", or "" for none.

    @property
    def request(self) -> str:
        return f"{self.case.name}:{self.size}"

    @property
    def copy_request(self) -> str:
        return f"{self.request}:copy"


def sizes_for(case: Case, asked: list[int] | None, platform: str) -> list[int]:
    if asked and case.unit:
        return asked
    return [size for size in case.sizes if platform != "cpu" or size <= LARGEST_DEFAULT_ON_CPU]
