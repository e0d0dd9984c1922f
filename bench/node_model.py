"""usage: node_model.py BUILD: a model of a float sum on nodes of 8 GPUs, each with its own port.

It prints the model's counts beside those of the software NIC, then how latency slows a sum on that
NIC, and last the model's times.
"""

import math
import sys
from pathlib import Path

from jobs import Jobs
from plan import KIB, MIB

ON_NETWORK = str(Path(__file__).parents[1] / "tests/support/on-network")
GPUS = 8
BYTES_PER_US = 400_000 / 8
LATENCY_US = 5
EAGER_BYTES = 128 * KIB
HANDSHAKE_RADIX = 8


def port_bytes(nodes: int, size: int) -> float:
    """A port sends its part of the partial sums that other nodes finish, and as many results."""
    return 2 * (nodes - 1) / nodes * size / GPUS


def hops(nodes: int, size: int) -> int:
    """The partial sums travel beside an eager call's handshake, and after any other's."""
    handshake = math.ceil(math.log2(nodes) / math.log2(HANDSHAKE_RADIX))
    return handshake + (1 if size <= EAGER_BYTES else 2)


def predict_us(nodes: int, size: int) -> float:
    """A large call also waits for the acknowledgement of its last puts."""
    waits = hops(nodes, size) + (size > EAGER_BYTES)
    return waits * LATENCY_US + port_bytes(nodes, size) / BYTES_PER_US


def run(
    jobs: Jobs, program: str, nodes: int, gpus: int, requests: list[str], **nic: int
) -> dict[str, str]:
    settings = {f"SOFTNIC_{name}": str(value) for name, value in nic.items()} | {
        "SOFTNIC_DEVICES": " ".join(f"mlx5_{index}:ib" for index in range(gpus)),
        "SOFTNIC_SEED": "0",
        "ROCSHMEM_TEST_BUILD": str(jobs.programs.parent),
        "ROCSHMEM_TEST_PLACEMENT": "".join(str(node) * gpus for node in range(nodes)),
        "ROCSHMEM_BACKEND": "gda",
        "ROCSHMEM_HEAP_ALLOCATOR_TYPE": "host",
        "ROCSHMEM_HEAP_SIZE": "160M",
    }
    launcher = [ON_NETWORK, "gda_posed", "mpirun"]
    return jobs.run(program, nodes * gpus, requests, settings, launcher=launcher)


def main(build: Path) -> int:
    jobs = Jobs(build / "bench", "cpu")
    print("nodes,bytes,port_bytes,model_port_bytes,rounds,model_hops,port_requests")
    for nodes in (2, 4):
        sizes = [str(2 * MIB), str(64 * KIB)]
        # The latency must be much longer than these many processes take to react on two cores.
        for size, counts in run(
            jobs, "port_counts", nodes, GPUS, sizes, LATENCY_US=200_000
        ).items():
            sent, requests, rounds = counts.split("/")
            model = f"{port_bytes(nodes, int(size)):.0f},{rounds},{hops(nodes, int(size))}"
            print(f"{nodes},{size},{sent},{model},{requests}", flush=True)

    print("\nlatency_us,sum_us")
    request = f"sum:{16 * MIB}"
    for latency in (0, 200):
        times = run(jobs, "across", 2, 4, [request], LATENCY_US=latency, MEGABYTES_A_SECOND=100)
        print(f"{latency},{times.get(request, '')}", flush=True)

    print("\nnodes,bytes,model_us")
    for nodes in (2, 4, 8, 16, 32, 64):
        for count in (64 * KIB, 16 * MIB, 256 * MIB):
            print(f"{nodes},{count},{predict_us(nodes, count):.0f}")
    return int(jobs.failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
