"""Times one program on this library's NCCL interface and on NCCL or RCCL itself, and prints CSV."""

import argparse
import csv
import sys
from pathlib import Path

from jobs import Jobs, say
from run import count_list, size_list

CASES = (
    "allreduce",
    "sum_reduce_scatter_on_stream",
    "fcollect_on_stream",
    "alltoall_on_stream",
    "broadcast_on_stream",
    "ring_on_stream",
)
SIZES = [1024 << 2 * step for step in range(9)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench nccl", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("platform", help=argparse.SUPPRESS)
    parser.add_argument("--pes", type=count_list, default=[2, 8], metavar="N,...")
    parser.add_argument("--bytes", type=size_list, default=SIZES, metavar="SIZE,...")
    options = parser.parse_args()
    jobs = Jobs(options.build / "bench", options.platform)
    if not jobs.has("nccl"):
        say("skipping NCCL: bench_nccl is not built. Name NCCL or RCCL in ROCSHMEM_NCCL_ROOT")
    rows = {f"{case}_plain:{size}": (case, size) for case in CASES for size in options.bytes}
    requests = list(rows)
    rows |= {name: (name, "") for name in ("start_us", "device_mib")}
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(("case", "pes", "bytes", "ours", "nccl"))
    for pes in options.pes:
        ours = jobs.run("our_nccl", pes, requests, {})
        theirs = jobs.run("nccl", pes, requests, {}) if jobs.has("nccl") else {}
        table.writerows(
            (case, pes, size, ours.get(key), theirs.get(key)) for key, (case, size) in rows.items()
        )
    return int(jobs.failed)


if __name__ == "__main__":
    sys.exit(main())
