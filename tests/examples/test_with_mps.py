"""scripts/with-mps, against a stand-in for NVIDIA's control program."""

import shutil
from pathlib import Path

from support.programs import SOURCE, ProgramTest

WITH_MPS = SOURCE / "scripts" / "with-mps"
TOOLS = ("bash", "cat", "env", "mkdir", "mktemp", "rm", "timeout")

CONTROL = """#!/bin/sh
if [ "$1" = -d ]; then
  [ -z "$REFUSE" ] || exit 1
  : >"$CUDA_MPS_PIPE_DIRECTORY/control"
  echo start >>events
else
  cat >>events
fi
"""


class WithMps(ProgramTest):
    def setUp(self):
        super().setUp()
        # Nothing else is on the path, so a real daemon is never reached.
        self.path = self.folder / "bin"
        self.path.mkdir()
        for tool in TOOLS:
            (self.path / tool).symlink_to(shutil.which(tool))
        self.control = self.path / "nvidia-cuda-mps-control"
        self.control.write_text(CONTROL)
        self.control.chmod(0o755)

    def wrap(self, *wrappers, refuse=""):
        job = ["bash", "-c", 'echo job >>events; echo "$CUDA_MPS_PIPE_DIRECTORY"; exit 7']
        variables = {"PATH": str(self.path), "CUDA_MPS_PIPE_DIRECTORY": "", "REFUSE": refuse}
        result = self.execute([*wrappers, *job], status=7, **variables)
        return result, (self.folder / "events").read_text().split()

    def test_the_daemon_lives_as_long_as_the_command(self):
        result, events = self.wrap(WITH_MPS)
        self.assertEqual(events, ["start", "job", "quit"])
        pipes = Path(result.stdout.strip())
        self.assertTrue(pipes.is_absolute())
        self.assertFalse(pipes.parent.exists())

    def test_nesting_starts_one_daemon(self):
        self.assertEqual(self.wrap(WITH_MPS, WITH_MPS)[1], ["start", "job", "quit"])

    def test_without_the_tools(self):
        self.control.unlink()
        result, events = self.wrap(WITH_MPS)
        self.assertEqual(events, ["job"])
        self.assertIn("will be slow", result.stderr)

    def test_a_daemon_that_does_not_start(self):
        result, events = self.wrap(WITH_MPS, refuse="1")
        self.assertEqual(events, ["job"])
        self.assertIn("did not start", result.stderr)
        self.assertEqual(result.stdout.strip(), "")
