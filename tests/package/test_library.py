"""The library's files: what they export and need, and what loading them does."""

import re
import sys

from compiler.workbench import BuildTest, needs
from support.programs import BUILD, PLATFORM

LIBRARY = BUILD / "lib/librocshmem.so"
LOAD = [sys.executable, "-S", "-c", f"import ctypes, os; os.getppid(); ctypes.CDLL('{LIBRARY}')"]
PUBLIC = r"rocshmem_|(get_)?wholememory_|gpu(array|context|data|comm)_"
PUBLIC += r"|hip[A-Z]" if PLATFORM == "cpu" else ""


class Library(BuildTest):
    def symbols(self, *options):
        lines = self.execute(
            ["nm", "--defined-only", "--portability", *options]
        ).stdout.splitlines()
        return [line.split()[:2] for line in lines if not line.endswith(":")]

    def test_exports_only_public_names(self):
        names = [name for name, _ in self.symbols("--dynamic", LIBRARY)]
        self.assertIn("rocshmem_init", names)
        self.assertEqual([name for name in names if not re.match(PUBLIC, name)], [])

    def test_the_archive_takes_no_name_that_a_program_might_use(self):
        symbols = self.symbols("--extern-only", LIBRARY.with_suffix(".a"))
        strong = [name for name, kind in symbols if kind in "TDBR"]
        self.assertIn("rocshmem_init", strong)
        ours = rf"{PUBLIC}|rsm_|_Z.*(rocshmem|rsm_)|__hip_|(make|jump)_fcontext"
        self.assertEqual([name for name in strong if not re.match(ours, name)], [])

    def test_needs_no_optional_library(self):
        self.assertNotRegex(self.needed_libraries(LIBRARY), r"mpi|ucp|verbs|mlx5|boost|libcuda\.")

    def test_a_client_of_the_archive_links_no_optional_library(self):
        undefined = self.execute(["nm", "--undefined-only", LIBRARY.with_suffix(".a")]).stdout
        self.assertRegex(undefined, r"\bU dlopen")
        self.assertNotRegex(undefined, r"\bU (MPI_|ompi_|uc[pst]_|ibv_|mlx5)")
        self.assertNotRegex(self.cc("--show", "a.o").stdout, r"libuc[pst]|-luc[pst]|verbs|mlx5")

    def test_loading_prints_nothing(self):
        result = self.execute(LOAD, ROCSHMEM_HEAP_SIZE="nonsense", ROCSHMEM_CPU_WAVE_SIZE="7")
        self.assertEqual(result.stdout + result.stderr, "")

    @needs("strace")
    def test_loading_opens_no_device_or_socket_and_starts_no_thread(self):
        self.execute(
            ["strace", "-f", "-o", "trace", "-e", "%file,%network,%process,getppid", *LOAD]
        )
        calls = (self.folder / "trace").read_text().rpartition("getppid")[2]
        self.assertIn("librocshmem.so", calls)
        self.assertNotRegex(calls, r'"/dev/|socket\(|clone3?\(|fork\(')
