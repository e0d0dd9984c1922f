"""Running the examples and scripts as a user would."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["ROCSHMEM_TEST_BUILD"])
SOURCE = Path(os.environ["ROCSHMEM_TEST_SOURCE"])
PLATFORM = os.environ["ROCSHMEM_TEST_PLATFORM"]
NETWORK = os.environ.get("ROCSHMEM_TEST_NETWORK", "")  # see on-network
LAUNCHER = os.environ.get("ROCSHMEM_TEST_LAUNCHER", "mpirun")
PE_COUNTS = (1, 2, 3, 5, 8)


def example(name, *arguments, pes=None):
    launcher = [LAUNCHER, "-np", pes] if pes else []
    return [*launcher, BUILD / "examples" / name, *arguments]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def execute(self, command, status=0, **variables):
        """Runs a command in this test's own folder, and checks its exit status."""
        result = subprocess.run(
            ["timeout", "--kill-after=10", "200", *map(str, command)],
            cwd=self.folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result
