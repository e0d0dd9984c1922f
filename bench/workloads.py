"""The cases that time the larger examples. Each has a row for each of its baselines."""

from collections.abc import Iterator
from dataclasses import dataclass

from jobs import Jobs, nvshmem_settings
from plan import GIB, KIB, MIB, Case, Point


@dataclass(frozen=True)
class Workload(Case):
    # Baselines that the case's own program times, as CASE:BYTES:VARIANT.
    variants: tuple[str, ...] = ()

    def baseline(self, size: int, have_nvshmem: bool) -> str:
        return "every"

    def runs_on_nvshmem(self, size: int, pes: int) -> bool:
        # This grid fills a PE's part of the GPU and waits for itself. Under the MPS limits that
        # NVSHMEM needs, it never ends unless the parts leave some of the GPU over.
        return self.program != "cg" or size <= 256 * KIB or pes >= 8


WORKLOADS = (
    Workload(
        "moe", (32 * KIB, 896 * KIB), 2 * KIB, "moe", most=GIB, variants=("copy", "least_copy")
    ),
    Workload(
        "matmul",
        (64 * KIB, 8 * MIB),
        64 * KIB,
        "matmul",
        most=32 * MIB,
        variants=("gather_first", "no_gather"),
    ),
    Workload(
        "cg_step",
        (8 * KIB, 128 * KIB, 32 * MIB),
        8,
        "cg",
        least=KIB,
        most=800_000_000,
        variants=("copy",),
    ),
)
CASES = {case.name: case for case in WORKLOADS}


def measure(jobs: Jobs, points: list[Point], pes: int) -> Iterator[tuple[object, ...]]:
    for case in WORKLOADS:
        its_points = [point for point in points if point.case is case]
        requests = [point.request for point in its_points]
        compared = [point for point in its_points if point.baseline]
        variants = [f"{point.request}:{variant}" for point in compared for variant in case.variants]
        times = jobs.run(case.program, pes, requests + variants, {})
        if jobs.has(twin := f"{case.program}_nvshmem"):
            asked = [point.request for point in compared if case.runs_on_nvshmem(point.size, pes)]
            theirs = jobs.run(twin, pes, asked, nvshmem_settings(pes))
            times |= {f"{request}:nvshmem": time for request, time in theirs.items()}

        for point in (point for point in its_points if point.request in times):
            names = ("nvshmem", *case.variants)
            others = {name: times.get(f"{point.request}:{name}") for name in names}
            yield from point.rows(pes, times[point.request], others)
