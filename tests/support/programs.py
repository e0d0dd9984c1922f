"""Running the examples and scripts as a user would."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["ROCSHMEM_TEST_BUILD"])
SOURCE = Path(os.environ["ROCSHMEM_TEST_SOURCE"])
PLATFORM = os.environ["ROCSHMEM_TEST_PLATFORM"]
ON_SOFTGPU = "SOFTGPU_MACHINE" in os.environ
NETWORK = os.environ.get("ROCSHMEM_TEST_NETWORK", "")  # see on-network
BACKEND = NETWORK.partition("_")[0] or "ipc"
LAUNCHER = os.environ.get("ROCSHMEM_TEST_LAUNCHER", "mpirun")
PE_COUNTS = (1, 2, 3, 5, 8)

# Variables for a job that is meant to fail. Without them mpirun waits a second between SIGTERM and
# SIGKILL. They are not the default, since tests of signals and clean-up need that time.
KILL_AT_ONCE = {"OMPI_MCA_odls_base_sigkill_timeout": "0"}

# A sanitized build has no benchmarks, and its runtime takes memory and address space of its own.
unsanitized = unittest.skipIf("ROCSHMEM_TEST_SANITIZER" in os.environ, "not with a sanitizer")
with_benchmarks = unittest.skipIf(
    "ROCSHMEM_TEST_NO_BENCHMARKS" in os.environ, "ROCSHMEM_SKIP_KERNELS_IN has left them out"
)

# The hosts of scripts/two-hosts share one machine's GPUs, and each starts again at the first. With
# few PEs that rightly draws this warning.
IDLE_DEVICES = r"rocshmem: warning: .* PEs share device .*\n"


def example(name, *arguments, pes=None):
    launcher = [LAUNCHER, "-np", pes] if pes else []
    return [*launcher, BUILD / "examples" / name, *arguments]


def one_rank_each(*commands):
    """Arguments for the launcher. Debian 13's mpirun crashes on its own form, with `:`."""
    script = 'shift "$OMPI_COMM_WORLD_RANK" && eval "exec $1"'
    quoted = [shlex.join(map(str, command)) for command in commands]
    return ["-np", str(len(commands)), "sh", "-c", script, "sh", *quoted]


class ProgramTest(unittest.TestCase):
    seconds = 200  # for one command

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def execute(self, command, status=0, **variables):
        """Runs a command in this test's own folder, and checks its exit status."""
        result = subprocess.run(
            ["timeout", "--kill-after=10", str(self.seconds), *map(str, command)],
            cwd=self.folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        if NETWORK.endswith("_mixed"):
            result.stderr = re.sub(IDLE_DEVICES, "", result.stderr)
        return result

    def run_quiet_job(self, command, **variables):
        """The job must draw no complaint, and must use the network if this test is on one."""
        if NETWORK:
            variables["ROCSHMEM_DEBUG_LEVEL"] = "info"
        result = self.execute(command, **variables)
        if NETWORK:
            carried = re.findall(rf"back end {BACKEND} carried (\d+) commands", result.stderr)
            self.assertGreater(sum(map(int, carried)), 0, result.stderr)
        self.assertNotRegex(result.stderr, "rocshmem: (error|warning)" if NETWORK else "rocshmem:")
        return result
