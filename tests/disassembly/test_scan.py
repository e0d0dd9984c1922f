"""rocshmem-scan finds code that runs with no lane on, and nothing that was built has any."""

import os
import runpy
import subprocess
import unittest

from compiler.workbench import BuildTest
from support.programs import BUILD

SCANNER = BUILD / "bin/rocshmem-scan"
CODE_OBJECT = runpy.run_path(str(SCANNER))["CODE_OBJECT"]
LIBRARY = BUILD / "lib/librocshmem.so"

COPY = "v_mov_b32 v1, v2"
RESTORE = "s_or_b64 exec, exec, s[0:1]"
NARROW = "s_and_saveexec_b64 s[0:1], vcc"
BODY = "v_add_u32 v3, v3, v3"
LOOP = f"1: {BODY}; s_andn2_b64 exec, exec, s[0:1]; s_cbranch_execnz 1b"
BRANCH = f"{NARROW}; s_cbranch_execz 1f; {BODY}; 1:"
FAR_JUMP = (
    "s_getpc_b64 s[2:3]; 2: s_add_u32 s2, s2, 3f-2b; s_addc_u32 s3, s3, 0; s_setpc_b64 s[2:3];"
    ".fill 64, 4, 0xbf810000; 3:"
)
SPILL = "s_or_saveexec_b64 s[2:3], -1; v_mov_b32 v4, v5; s_mov_b64 exec, s[2:3]"
SCALAR_SPILL = (
    "s_mov_b64 s[2:3], exec; s_mov_b32 s4, 0; s_mov_b64 exec, 3; v_mov_b32 v4, v5;"
    "s_mov_b64 exec, s[2:3]"
)

FAULTY = {
    "after_a_loop": f"{LOOP}; {COPY}; {RESTORE}",
    "after_a_branch": f"{BRANCH} {COPY}; {RESTORE}",
    "after_a_jump": f"{LOOP}; s_branch 2f; {RESTORE}; 2: {COPY}; {RESTORE}",
    "after_a_far_jump": f"{LOOP}; {FAR_JUMP} {COPY}; {RESTORE}",
    "after_a_uniform_branch": f"{LOOP}; s_cbranch_scc0 2f; {RESTORE}; 2: {COPY}; {RESTORE}",
    "after_a_spill": f"{LOOP}; {SPILL}; {COPY}; {RESTORE}",
    "after_a_scalar_spill": f"{LOOP}; {SCALAR_SPILL}; {COPY}; {RESTORE}",
}
CLEAN = {
    "restored_first": f"{LOOP}; {RESTORE}; {COPY}",
    "short_branch": f"{NARROW}; {COPY}; {RESTORE}",
    "whole_wave_spill": f"{LOOP}; {SPILL}; v_readlane_b32 s0, v4, 0; {RESTORE}",
    "test_that_cannot_fail": f"{SPILL}; s_cbranch_execz 1f; {BODY}; 1: {COPY}",
    "test_after_a_scalar_spill": f"{SCALAR_SPILL}; s_cbranch_execz 1f; {BODY}; 1: {COPY}",
}


class Scanner(BuildTest):
    def scan(self, kernels, status):
        source = "#include <hip/hip_runtime.h>\n"
        for name, code in kernels.items():
            lines = code.replace(";", r"\n")
            source += f'__global__ void {name}() {{ asm volatile("{lines}"); }}\n'
        self.cc("--offload-arch=gfx90a", "-c", self.write("kernels.hip", source))
        return self.execute([SCANNER, "kernels.o"], status).stdout

    def test_names_each_place(self):
        report = self.scan(FAULTY, status=1)
        for name in FAULTY:
            self.assertRegex(report, rf"{name}\(\)\n +0x\w+: v_mov_b32_e32 v1, v2\n")
        self.assertIn(f"{len(FAULTY)} places", report)

    def test_passes_what_only_looks_alike(self):
        self.assertIn("0 places run with no lane on, in 1 code", self.scan(CLEAN, status=0))

    def test_does_not_pass_what_it_cannot_read(self):
        self.write("text", "no code")
        self.assertIn("holds no AMD GPU code", self.execute([SCANNER, "text"], 2).stderr)
        (self.folder / "packed").write_bytes(b"CCOB\x02\x00\x01\x00")
        self.assertIn("compressed", self.execute([SCANNER, "packed"], 2).stderr)


def has_kernels(path):
    """An object file or archive is left out: its code is also in what is linked from it."""
    if path.is_symlink() or path.suffix in (".o", ".a"):
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"\x7fELF", b"__CL") and CODE_OBJECT.search(file.read())


class Binaries(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        paths = (BUILD / folder / name for folder, _, names in os.walk(BUILD) for name in names)
        cls.binaries = sorted(filter(has_kernels, paths))

    def test_nothing_runs_with_no_lane_on(self):
        self.assertIn(LIBRARY.resolve(), [path.resolve() for path in self.binaries])
        subprocess.run([SCANNER, *self.binaries], check=True)

    def test_no_library_or_example_declares_a_hostcall_buffer(self):
        ours = [path for path in self.binaries if path.parent.name in ("lib", "examples")]
        self.assertIn(LIBRARY.resolve(), [path.resolve() for path in ours])
        self.assertEqual([p for p in ours if b"hidden_hostcall_buffer" in p.read_bytes()], [])
