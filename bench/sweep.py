"""scripts/bench --sweep: every operation at every size, beside both NVSHMEM and a plain copy."""

from collections.abc import Iterator

from jobs import Jobs, nvshmem_settings
from plan import KIB, MIB, Case, Point

PES = (2, 4, 8)
SMALLEST = 8
STEP = 4
LARGEST = {"": 64 * KIB, "_wave": MIB, "_wg": 16 * MIB, "_on_stream": 256 * MIB}
EVERY_SCOPE = tuple(LARGEST)
PACE = {"BENCH_REPEAT_US": "1000", "BENCH_REPEATS": "5"}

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


CASES = {
    name + scope: Case(name + scope, sizes(smallest, LARGEST[scope]), smallest, "sweep")
    for scope in EVERY_SCOPE
    for name, (smallest, scopes) in OPERATIONS.items()
    if scope in scopes
}


def nvshmem_can(point: Point, pes: int) -> bool:
    """NVSHMEM 3.4 aborts a kernel's larger reduce-scatter, and does not end a stream's.

    On a shared GPU it reduces with one workgroup, so the largest sizes would take too long.
    """
    most = 64 * MIB if point.case.name.endswith("_on_stream") else 128 * KIB
    if "reduce_scatter" in point.case.name:
        return point.size * pes <= most
    return "reduce" not in point.case.name or point.size <= 16 * MIB


def measure(jobs: Jobs, points: list[Point], pes: int) -> Iterator[tuple[object, ...]]:
    compared = [point for point in points if point.baseline]
    copies = [point.copy_request for point in compared if point.size]
    ours = jobs.run("sweep", pes, [point.request for point in points] + copies, PACE)
    requests = [p.request for p in compared if jobs.has("sweep_nvshmem") and nvshmem_can(p, pes)]
    theirs = jobs.run("sweep_nvshmem", pes, requests, nvshmem_settings(pes) | PACE)
    for point in (point for point in points if point.request in ours):
        times = {"nvshmem": theirs.get(point.request), "copy": ours.get(point.copy_request)}
        yield from point.rows(pes, ours[point.request], times)
