"""Building programs as a user would, and running them where there is a device."""

import functools
import json
import shutil
import subprocess
import unittest

from support.programs import BUILD, ON_SOFTGPU, PLATFORM, SOURCE, ProgramTest

WRAPPER = BUILD / "bin/rocshmem-cc"
PROGRAMS = SOURCE / "tests/compiler/programs"
SQUARE = PROGRAMS / "square.hip"
RING_EXAMPLE = SOURCE / "examples/ring_put.hip"
TOOLCHAIN = json.loads((BUILD / "share/rocshmem/toolchain.json").read_text())
ARCHITECTURES = TOOLCHAIN["architectures"]
AMD_GPU = ARCHITECTURES[0] if PLATFORM == "amd" else "gfx90a"
GENERATOR = "Ninja" if shutil.which("ninja") else "Unix Makefiles"


def needs(*tools):
    missing = [tool for tool in tools if not shutil.which(tool)]
    return unittest.skipIf(missing, f"not installed: {' '.join(missing)}")


def only_on(*platforms):
    return unittest.skipUnless(PLATFORM in platforms, f"only for {' and '.join(platforms)}")


@functools.cache
def has_device():
    local = subprocess.check_output([SOURCE / "scripts/platform"], text=True).strip()
    return PLATFORM in ("cpu", local) or ON_SOFTGPU


class BuildTest(ProgramTest):
    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def cc(self, *arguments, status=0):
        return self.execute([WRAPPER, *arguments], status)

    def needed_libraries(self, program):
        lines = self.execute(["readelf", "--dynamic", program]).stdout.splitlines()
        return " ".join(line.split()[-1] for line in lines if "(NEEDED)" in line)

    def check_output(self, program, *expected, pes=None, arguments=()):
        """With no device to run it on, checks only that the program finds its libraries."""
        program = self.folder / program
        self.assertNotIn("not found", self.execute(["ldd", program]).stdout)
        if has_device():
            launcher = ["mpirun", "-np", pes] if pes else []
            output = self.execute([*launcher, program, *arguments]).stdout
            for text in expected:
                self.assertIn(text, output)

    def check_ring_example(self, program, pes=2):
        """With no `pes`, the job is one PE with no launcher."""
        last = pes - 1 if pes else 0
        self.check_output(program, f"PE 0: ok: the previous PE's number: {100 + last}", pes=pes)

    def cmake(self, source, *options):
        """Configures and builds a project into ./out."""
        self.execute(["cmake", "-S", source, "-B", "out", *options], CMAKE_GENERATOR=GENERATOR)
        self.execute(["cmake", "--build", "out", "--parallel", "2"])
