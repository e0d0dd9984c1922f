"""Runs a job, and cuts it off if it hangs."""

import contextlib
import os
import select
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

FORWARDED = ("ROCSHMEM_", "UCX_", "HSA_")
# Each setting gives its own values of these, or needs them unset.
CHOSEN_HERE = ("ROCSHMEM_BACKEND", "ROCSHMEM_DISABLE_MIXED_IPC", "ROCSHMEM_TEST_NETWORK")


@dataclass(frozen=True)
class Job:
    output: str
    status: int
    seconds: float
    cut_off: str = ""  # Why, if it was.


def end(process: "subprocess.Popen[bytes]") -> None:
    """On SIGTERM mpirun ends its ranks, which are in other process groups and on other nodes."""
    for ending in (signal.SIGTERM, signal.SIGKILL):
        if process.poll() is None:
            os.killpg(process.pid, ending)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(15)


def run(command: list[str], patience: float, limit: float, folder: Path | None = None) -> Job:
    """Ends the command once it has been silent for `patience` seconds, or has run for `limit`."""
    begin = time.monotonic()
    try:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={name: value for name, value in os.environ.items() if name not in CHOSEN_HERE},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        return Job(f"cannot start {command[0]}: {error.strerror}\n", 127, 0)
    assert process.stdout
    output = bytearray()
    cut_off = ""
    try:
        while not cut_off:
            if not select.select([process.stdout], [], [], patience)[0]:
                cut_off = f"silent for {patience:g} s"
            elif chunk := os.read(process.stdout.fileno(), 1 << 16):
                output += chunk
                if time.monotonic() - begin > limit:
                    cut_off = f"no end after {limit:.0f} s"
            else:
                process.wait(patience)
                break
    except subprocess.TimeoutExpired:
        cut_off = f"silent for {patience:g} s"
    finally:
        end(process)
        process.stdout.close()
    status = -signal.SIGKILL if process.returncode is None else process.returncode
    return Job(output.decode(errors="replace"), status, time.monotonic() - begin, cut_off)


@dataclass(frozen=True)
class Launcher:
    mpirun: list[str]
    build: Path
    patience: float

    def run(
        self, program: str, arguments: list[str], variables: dict[str, str], limit: float
    ) -> Job:
        path = self.build / program
        if not path.exists():
            return Job(f"{program} has not been built. Leave --no-build out.\n", 127, 0)
        # The library gives up first, because it can say who waits for what.
        settings = {"ROCSHMEM_TIMEOUT": f"{self.patience * 2 / 3:.1f}"}
        settings |= {
            name: value
            for name, value in os.environ.items()
            if name.startswith(FORWARDED) and name not in CHOSEN_HERE
        }
        words = [f"{name}={value}" for name, value in (settings | variables).items()]
        command = [*self.mpirun, "env", *words, str(path), *arguments]
        return run(command, self.patience, limit, path.parent)
