"""pip installs the package outside the checkout, in environments that have never seen it."""

import os
import shutil
import subprocess

from interpreter import EXAMPLES, PYTHON, PythonTest, needs, torchrun
from programs import PLATFORM, SOURCE


@needs("torch", "pip")
class Installed(PythonTest):
    def install(self, requirement):
        self.execute([PYTHON, "-m", "venv", "environment"])
        python = self.folder / "environment/bin/python"
        self.execute([python, "-m", "pip", "install", requirement], ROCSHMEM_PLATFORM=PLATFORM)
        alone = "import rocshmem4py as s; s.init(); s.barrier_all(); s.finalize()"
        self.execute([python, "-c", alone], PYTHONPATH="")
        return python

    def run_example(self, python):
        """PyTorch is too large to install again, so the environment borrows it."""
        where = [PYTHON, "-c", "import site; print(*site.getsitepackages(), sep=':', end='')"]
        borrowed = self.execute(where).stdout
        shutil.copy(EXAMPLES / "ddp.py", self.folder)
        result = self.run_python(torchrun(4, "ddp.py", python=python), PYTHONPATH=borrowed)
        self.assertIn("4 ranks", result.stdout)

    def test_wheel(self):
        build = [PYTHON, "-m", "pip", "wheel", "--wheel-dir=wheels", SOURCE]
        self.execute(build, ROCSHMEM_PLATFORM=PLATFORM)
        (wheel,) = (self.folder / "wheels").iterdir()
        python = self.install(wheel)
        self.run_example(python)

        self.execute([python.parent / "rocshmem-cc", SOURCE / "examples/unique_id.c", "-o", "c"])
        self.execute([python.parent / "rocshmem-cc", SOURCE / "examples/ring_put.hip", "-o", "hip"])
        self.execute(["./hip"])
        (package,) = self.folder.glob("environment/lib/*/site-packages/rocshmem4py")
        self.assertTrue((package / "py.typed").exists())
        needed = self.execute(["ldd", package / "_native.abi3.so"]).stdout
        self.assertNotIn("libmpi", needed)
        self.assertNotIn(os.fspath(SOURCE), needed)

    def test_git(self):
        probe = subprocess.run(["git", "-C", SOURCE, "log", "-1"], capture_output=True, check=False)
        if probe.returncode != 0:
            self.skipTest("the source is not a git repository")
        self.run_example(self.install(f"git+file://{SOURCE}"))
