"""What the cpu and nvidia platforms make of HIP that they lack, or that a GPU would refuse."""

import ctypes
import re

from compiler.workbench import PROGRAMS, BuildTest, only_on
from support.programs import BUILD, SOURCE

MODULE = '#include <hip/hip_runtime.h>\nextern "C" __global__ void set(int *p) { p[1] = 6 * *p; }\n'


class Refusals(BuildTest):
    def refusal(self, text):
        self.write("a.hip", f"#include <hip/hip_runtime.h>\n{text}\n")
        job = self.cc("-c", "a.hip", status=1)
        return job.stdout + job.stderr

    def test_a_missing_header_is_named(self):
        self.assertIn("has no <hip/hiprtc.h>", self.refusal("#include <hip/hiprtc.h>"))

    @only_on("cpu")
    def test_mistakes_in_kernels_are_named(self):
        errors = self.refusal("""
            __device__ void large() { __shared__ float tile[128][129]; tile[0][0] = 1; }
            __global__ void order(int *p) { __hip_atomic_load(p, 9, __HIP_MEMORY_SCOPE_AGENT); }
            void texture() { hipCreateTextureObject(0, 0, 0, 0); }
        """)
        for words in ("64 KiB of shared memory", "memory order", "hipCreateTextureObject"):
            self.assertIn(words, errors)


@only_on("cpu")
class Kernels(BuildTest):
    def test_each_form_has_its_bounds_and_shared_size(self):
        self.cc(
            "-O0", "-Wall", "-Wextra", "-Wshadow=local", "-Werror", PROGRAMS / "kernel_forms.hip"
        )
        self.assertEqual(self.execute(["./a.out"]).stdout, "64:0 " * 11 + "64:120 " + "1024:0 " * 2)
        refusal = self.execute(["./a.out"], status=1, ROCSHMEM_CPU_WAVE_SIZE="32").stderr
        self.assertIn("-DROCSHMEM_CPU_WAVE_SIZE=32", refusal)

    def test_a_module_from_memory_writes_to_a_peers_allocation(self):
        self.write("m.hip", MODULE)
        self.cc("--genco", "-O0", "m.hip")
        self.cc(PROGRAMS / "share_by_handle.c")
        self.check_output("a.out", "rank 0 finds 7 and 42", pes=2, arguments=["m.co"])


class Library(BuildTest):
    def test_opened_by_name_it_has_every_call(self):
        library = ctypes.CDLL(str(BUILD / "lib/rocshmem/hip/libamdhip64.so.7"))
        headers = ("cpu/hip/hip_runtime_api.h", "common/hip/derived_calls_abi.h")
        text = "".join((SOURCE / "src/platform" / name).read_text() for name in headers)
        calls = re.findall(
            r"^(?:RSM_HIP_CALL )?hipError_t (hip\w+)\((?!T &|void \*dest, T &)", text, re.MULTILINE
        )
        self.assertGreater(len(calls), 100)
        self.assertEqual([name for name in calls if not hasattr(library, name)], [])
        library.hipGetErrorString.restype = ctypes.c_char_p
        self.assertEqual(library.hipGetErrorString(0), b"no error")
