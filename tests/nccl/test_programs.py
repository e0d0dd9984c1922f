"""The NCCL interface's files, example and benchmark, as a user meets them."""

import ctypes
import re
import shutil
import unittest
from pathlib import Path

from compiler.workbench import has_device
from package.test_install import STRICT, InstallTest
from support.programs import (
    BUILD,
    PLATFORM,
    SOURCE,
    ProgramTest,
    example,
    unsanitized,
    with_benchmarks,
)

CLIENTS = SOURCE / "tests/nccl/clients"
NVIDIA_HEADERS = Path(shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc").parent.parent / "include"

PYTORCH_IMPORTS = """
    GetVersion GetUniqueId CommInitRank CommInitRankConfig CommInitRankScalable CommInitAll
    CommSplit CommShrink CommFinalize CommDestroy CommAbort CommGetAsyncError GetErrorString
    GetLastError CommCount CommUserRank AllReduce Reduce Broadcast Bcast AllGather ReduceScatter
    AlltoAll Send Recv GroupStart GroupEnd GroupSimulateEnd RedOpCreatePreMulSum RedOpDestroy
    MemAlloc MemFree CommRegister CommDeregister CommWindowRegister CommWindowDeregister
    DevCommCreate DevCommDestroy
"""
INVALID_USAGE = 5


class Example(ProgramTest):
    def test_the_survivors_finish(self):
        result = self.execute(example("survivors"))
        self.assertCountEqual(re.findall(r"(?m)^PE (\d): ok: ", result.stdout), "123")
        self.assertRegex(result.stderr, "PE 0 on .* has died")


@with_benchmarks
class Benchmark(ProgramTest):
    @unsanitized
    def test_every_call_is_timed_and_right(self):
        command = [SOURCE / "bench/nccl.py", BUILD, PLATFORM, "--bytes", "1k", "--pes", "2"]
        rows = self.execute(["python3", *command], BENCH_GRAPH_CALLS="2").stdout.splitlines()[1:]
        self.assertEqual(len(rows), 8, rows)
        self.assertTrue(all(float(row.split(",")[3]) >= 0 for row in rows), rows)


class Installed(InstallTest):
    def exported(self, library):
        return set(re.findall(r" T (\w+)", self.execute(["nm", "--dynamic", library]).stdout))

    def test_each_file_has_every_name_and_its_own_soname(self):
        prefix = self.install()
        header = (prefix / "include/rocshmem/nccl.h").read_text()
        wanted = {f"nccl{name}" for name in PYTORCH_IMPORTS.split()}
        self.assertEqual(len(wanted), 38)
        wanted |= set(re.findall(r"(?m)^\w[\w ]* \*?(nccl\w+)\(", header))
        home = prefix / "lib/rocshmem/nccl/lib"
        for file in (
            prefix / "lib/librocshmem_nccl.so.2",
            home / "libnccl.so.2",
            home / "librccl.so.1",
        ):
            self.assertLessEqual(wanted, self.exported(file))
            self.assertIn(f"soname: [{file.name}]", self.execute(["readelf", "-d", file]).stdout)
            self.assertRegex(self.execute(["ldd", file]).stdout, rf"librocshmem\.so.* => {prefix}")
        self.assertFalse(wanted & self.exported(prefix / "lib/librocshmem.so"))

        self.execute(
            [prefix / "bin/rocshmem-cc", SOURCE / "examples/survivors.c", "-lrocshmem_nccl"]
        )
        self.check_output("a.out", "PE 3: ok")

    @unittest.skipUnless(PLATFORM == "cpu", "loading the library would need a GPU's driver")
    def test_calls_that_cannot_be_honoured_say_so(self):
        library = ctypes.CDLL(BUILD / "lib/rocshmem/nccl/lib/libnccl.so.2")
        library.ncclGetLastError.restype = ctypes.c_char_p
        for name in ("ncclDevCommCreate", "ncclDevCommDestroy", "rcclGetAlgoInfo"):
            self.assertEqual(getattr(library, name)(None, None, None), INVALID_USAGE)
            self.assertRegex(library.ncclGetLastError(None).decode(), f"^{name}: this library")

        comm = ctypes.c_void_p()
        self.assertEqual(library.ncclCommInitAll(ctypes.byref(comm), 1, None), 0)
        properties = (ctypes.c_uint32 * 12)(48, 0, 0xCAFEBEEF, *[7] * 9)
        self.assertEqual(library.ncclCommQueryProperties(comm, properties), 0)
        self.assertEqual(properties[4:7] + properties[8:], [0, 1, 0, 0, 0, 0, 0])
        self.assertEqual(library.ncclCommDestroy(comm), 0)

    @unittest.skipUnless((NVIDIA_HEADERS / "nccl.h").exists(), "CUDA has no nccl.h here")
    @unittest.skipIf(PLATFORM == "amd", "NVIDIA's header does not suit AMD's runtime")
    def test_a_program_for_nvidias_header_runs_on_this_library(self):
        prefix = self.install()
        home = prefix / "lib/rocshmem/nccl"
        theirs = ["-isystem", NVIDIA_HEADERS]
        ours = ["-I", home / "include", "-I", prefix / "include", *theirs]
        values = []
        for includes in (ours, theirs):
            self.execute(["gcc", *STRICT, *includes, CLIENTS / "header_values.c"])
            values.append(self.execute([self.folder / "a.out"]).stdout)
        self.assertEqual(*values)

        folders = (home / "lib", prefix / "lib/rocshmem/hip", prefix / "lib")
        link = [word for each in folders for word in ("-L", each, f"-Wl,-rpath,{each}")]
        libraries = ["-lnccl", "-lamdhip64", "-lrocshmem"]
        self.execute(["gcc", *STRICT, *theirs, CLIENTS / "two_ranks.c", *link, *libraries])
        if has_device():
            output = self.execute([self.folder / "a.out"]).stdout
            self.assertEqual(output, "rank 0 has 5\nrank 1 has 5\n")
