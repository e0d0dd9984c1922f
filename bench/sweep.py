"""scripts/bench --sweep: every operation at every size, beside its peers and a plain copy."""

from collections.abc import Iterator

import allreduce
from jobs import Jobs, nvshmem_settings
from peers import Measured
from plan import KIB, MIB, Case, Point

PES = (2, 4, 8)
SMALLEST = 8
STEP = 4
LARGEST = {"": 64 * KIB, "_wave": MIB, "_wg": 16 * MIB, "_on_stream": 256 * MIB}
EVERY_SCOPE = tuple(LARGEST)
PACE = {"BENCH_REPEAT_US": "1000", "BENCH_REPEATS": "5"}
# Our programs, and NVSHMEM's. The stream cases are in those that compile sooner.
TWINS = {"sweep": "sweep_nvshmem", "rocshmem": "nvshmem"}

# The smallest size of each operation, and its scopes.
OPERATIONS: dict[str, tuple[int, tuple[str, ...]]] = {
    "put": (SMALLEST, EVERY_SCOPE),
    "get": (SMALLEST, EVERY_SCOPE),
    "put_signal": (SMALLEST, EVERY_SCOPE),
    "misaligned_put": (SMALLEST, EVERY_SCOPE),
    "misaligned_get": (SMALLEST, ("_wg",)),
    "wide_tile_put": (512, ("_wave", "_wg")),
    "wide_tile_get": (512, ("_wg",)),
    "narrow_tile_put": (32, ("_wg",)),
    "transposing_tile_put": (16, ("_wave", "_wg")),
    "barrier": (0, EVERY_SCOPE),
    "sum_reduce": (SMALLEST, EVERY_SCOPE),
    "sum_reduce_scatter": (SMALLEST, EVERY_SCOPE),
    "alltoall": (SMALLEST, EVERY_SCOPE),
    "fcollect": (SMALLEST, EVERY_SCOPE),
    "broadcast": (SMALLEST, EVERY_SCOPE),
}


def sizes(smallest: int, largest: int) -> tuple[int, ...]:
    if smallest == 0:
        return (0,)
    steps = (largest // STEP**step for step in range(largest.bit_length()))
    return (smallest, *sorted(size for size in steps if size > smallest))


def cases_in(scope: str) -> list[Case]:
    program = "rocshmem" if scope == "_on_stream" else "sweep"
    cases = [
        Case(name + scope, sizes(smallest, LARGEST[scope]), smallest, program)
        for name, (smallest, scopes) in OPERATIONS.items()
        if scope in scopes
    ]
    if scope == "_on_stream":
        every_size = sizes(SMALLEST, LARGEST[scope])
        cases += [Case(name, every_size, 4, "streams") for name in ("allreduce", "allreduce_plain")]
    return cases


CASES = {case.name: case for scope in EVERY_SCOPE for case in cases_in(scope)}


def nvshmem_can(point: Point, pes: int) -> bool:
    """NVSHMEM 3.4 aborts a kernel's larger reduce-scatter, and does not end a stream's.

    On a shared GPU it reduces with one workgroup, so the largest sizes would take too long.
    """
    most = 64 * MIB if point.case.name.endswith("_on_stream") else 128 * KIB
    if "reduce_scatter" in point.case.name:
        return point.size * pes <= most
    return "reduce" not in point.case.name or point.size <= 16 * MIB


def measure(jobs: Jobs, points: list[Point], pes: int) -> Iterator[Measured]:
    for program, twin in TWINS.items():
        its_points = [point for point in points if point.case.program == program]
        compared = [point for point in its_points if point.baseline]
        copies = [point.copy_request for point in compared if point.size]
        ours = jobs.run(program, pes, [point.request for point in its_points] + copies, PACE)
        requests = [p.request for p in compared if jobs.has(twin) and nvshmem_can(p, pes)]
        theirs = jobs.run(twin, pes, requests, nvshmem_settings(pes) | PACE)
        for point in (point for point in its_points if point.request in ours):
            times = {"nvshmem": theirs.get(point.request), "copy": ours.get(point.copy_request)}
            yield Measured(point, pes, ours[point.request], times)
    yield from allreduce.measure(jobs, points, pes, PACE)
