"""The interpreter that runs the package, and the ways to start its ranks."""

import os
import subprocess
import sys
import unittest

from programs import BUILD, LAUNCHER, SOURCE, ProgramTest

_FETCHED = SOURCE / "build/tools/torch/bin/python"
PYTHON = os.environ.get("ROCSHMEM_TEST_PYTHON", _FETCHED if _FETCHED.exists() else sys.executable)
RANKS = SOURCE / "tests/python/ranks"
EXAMPLES = SOURCE / "examples/python"


def needs(*modules):
    probe = "import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, sys.argv[1:])))"
    is_there = subprocess.run([PYTHON, "-c", probe, *modules], check=False).returncode == 0
    return unittest.skipUnless(is_there, f"needs {', '.join(modules)}: run scripts/fetch-torch")


def torchrun(ranks, *command, python=PYTHON):
    options = ["--standalone", "--local-addr=127.0.0.1", f"--nproc-per-node={ranks}"]
    return [python, "-m", "torch.distributed.run", *options, *command]


def mpirun(ranks, *command):
    return [LAUNCHER, "-np", ranks, PYTHON, *command]


def cases(*names):
    """The arguments with which each rank runs those modules or classes of ranks/."""
    return ["-m", "rank", *names]


class PythonTest(ProgramTest):
    seconds = 800

    def run_python(self, command, **variables):
        settings = {
            "PYTHONPATH": f"{BUILD / 'python'}:{RANKS}:{EXAMPLES}",
            "GLOO_SOCKET_IFNAME": "lo",
            "OMP_NUM_THREADS": "1",
            "TRITON_CACHE_DIR": str(self.folder / "triton"),
            "TORCHINDUCTOR_CACHE_DIR": str(self.folder / "inductor"),
        }
        return self.execute(command, **settings | variables)
