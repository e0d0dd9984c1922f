"""Compiles Triton kernels for the build's first GPU. This needs no GPU."""

import os
import re
import unittest

import kernels
import rocshmem4py.triton as shmem
import triton
import triton.language as tl
from allgather_matmul import allgather_matmul
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, CompilationError

GPU = os.environ["ROCSHMEM_TEST_GPU"]
IS_NVIDIA = GPU.startswith("sm_")
TARGET = GPUTarget("cuda", int(GPU[3:]), 32) if IS_NVIDIA else GPUTarget("hip", GPU, 64)


def compile_kernel(kernel, types, libraries=None, **constants):
    signature = dict(
        zip(kernel.arg_names, types.split() + ["constexpr"] * len(constants), strict=True)
    )
    options = {"extern_libs": shmem.extern_libs(TARGET) if libraries is None else libraries}
    return triton.compile(ASTSource(kernel, signature, constants), TARGET, options)


@triton.jit
def mistaken(floats, words, MISTAKE: tl.constexpr):
    if MISTAKE == "same type":
        shmem.put(floats, words, 1, 0)
    elif MISTAKE == "takes scalars":
        shmem.put(floats, floats, tl.arange(0, 4), 0)
    elif MISTAKE == "integer of 64 bits":
        shmem.signal_op(words, 1, 0)
    elif MISTAKE == "one of: sum, min, max, prod":
        shmem.allreduce(0, floats, floats, 1, "xor")
    elif MISTAKE == "pairs":
        shmem.tile_put(floats, floats, (1, 1, 1), (1, 1), (1, 1), 0)
    else:
        shmem.quiet()


class Compiling(unittest.TestCase):
    def test_every_call_is_inlined(self):
        for kernel, types in (
            (kernels.ring, "*i32 *i32 *i32 *i64 i32"),
            (kernels.transfers, "*fp16 *fp16 *i64 i32"),
            (kernels.atomics, "*i64 *i64"),
            (kernels.collectives, "i32 *bf16 *bf16 i32 *i32"),
            (kernels.tiles, "*i8 *i8 *u64 i32"),
            (kernels.tile_collectives, "*fp32 *fp32"),
        ):
            with self.subTest(kernel.kernel.__name__):
                code = compile_kernel(kernel.kernel, types).asm
                self.assertEqual(re.findall(r"@rocshmem_program_\w+", code["llir"]), [])
                self.assertEqual(re.findall(r"add\S*\.ftz", code.get("ptx", "")), [])
                self.assertIn(b"rocshmem_mapped_heaps", code["cubin" if IS_NVIDIA else "hsaco"])

    def test_the_example_keeps_its_matrix_instructions(self):
        types, sizes = (
            "*fp16 *fp16 *i64 *fp16 *fp32 i32",
            {"DEPTH": 512, "COLUMNS": 256, "BLOCK": 64},
        )
        code = compile_kernel(allgather_matmul.kernel, types, **sizes).asm
        self.assertRegex(code["ptx" if IS_NVIDIA else "amdgcn"], "mma|mfma")
        if IS_NVIDIA:  # Any other size would misalign Triton's own shared memory, which follows.
            ours = re.findall(r"\.shared \.align .* _ZZN\w+(.*);", code["ptx"])
            self.assertEqual(ours, ["[1024]"])

    @unittest.skipUnless(IS_NVIDIA, "it reads PTX")
    def test_a_put_keeps_several_wide_loads_in_flight(self):
        code = compile_kernel(kernels.ring.kernel, "*i32 *i32 *i32 *i64 i32").asm
        widths = re.findall(r"(?m)^\s*(ld|st)\.(?:global\.)?(v4.b32|v2.b64)?", code["ptx"])
        self.assertIn("l" * 4, "".join(kind[0] if wide else "-" for kind, wide in widths))

    def test_mistakes_are_named(self):
        for text in (
            "same type",
            "takes scalars",
            "integer of 64 bits",
            "one of: sum, min, max, prod",
            "pairs",
            "Add @requires_rocshmem",
        ):
            libraries = {} if "@" in text else None
            with self.subTest(text), self.assertRaises(CompilationError) as raised:
                compile_kernel(mistaken, "*fp32 *i32", libraries, MISTAKE=text)
            self.assertIn(text, raised.exception.error_message or str(raised.exception.__cause__))
