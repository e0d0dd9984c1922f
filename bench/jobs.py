"""Starts the benchmark programs, and reads their results."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

TIMED_OUT = 124


def say(message: str) -> None:
    print(f"bench: {message}", file=sys.stderr, flush=True)


def nvshmem_settings(pes: int) -> dict[str, str]:
    return {
        "NVSHMEM_REMOTE_TRANSPORT": "none",
        "NVSHMEM_DISABLE_NCCL": "1",
        "NVSHMEM_BOOTSTRAP_UID_SOCK_IFNAME": "lo",
        # NVSHMEM lets PEs share a GPU only if each is held to its part of it.
        "CUDA_MPS_ACTIVE_THREAD_PERCENTAGE": str(100 // pes),
    }


class Jobs:
    """Starts one job for each program and PE count, and remembers whether any failed."""

    def __init__(self, programs: Path, platform: str) -> None:
        self.programs = programs
        self.on_gpu = platform != "cpu"
        self.failed = False

    def has(self, library: str) -> bool:
        return (self.programs / f"bench_{library}").exists()

    def run(
        self,
        library: str,
        pes: int,
        requests: list[str],
        settings: dict[str, str],
        seconds: int | None = None,
        program: list[str] | None = None,
        launcher: Sequence[str] = ("mpirun",),
    ) -> dict[str, str]:
        if not requests:
            return {}
        say(f"{library}, {pes} PEs: {len(requests)} measurements")
        seconds = seconds or 120 + len(requests)
        program = program or [str(self.programs / f"bench_{library}")]
        command = ["timeout", "--foreground", "--kill-after=10", str(seconds)]
        command += [*launcher, "-np", str(pes), *program, *requests]
        job = subprocess.run(
            command,
            env=settings | dict(os.environ),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
        )
        times = {}
        for line in job.stdout.splitlines():
            if result := re.fullmatch(r"result (\S+) (\S+)", line):
                times[result[1]] = result[2]
            else:
                say(f"{library}: {line}")
        if job.returncode != 0:
            self.failed = True
            cause = f"status {job.returncode}"
            cause = f"no end after {seconds} s" if job.returncode == TIMED_OUT else cause
            missing = " ".join(request for request in requests if request not in times)
            say(f"{library}, {pes} PEs: {cause}; not measured: {missing or 'none'}")
        return times
