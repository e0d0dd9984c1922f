"""The library's files: what they export and need, and what loading them does."""

import re
import sys

from compiler.workbench import PROGRAMS, TOOLCHAIN, BuildTest, has_device, needs, only_on
from support.programs import BUILD, PLATFORM

LIBRARY = BUILD / "lib/librocshmem.so"
LOAD = [sys.executable, "-S", "-c", f"import ctypes, os; os.getppid(); ctypes.CDLL('{LIBRARY}')"]
PUBLIC = r"rocshmem_|(get_)?wholememory_|gpu(array|context|data|comm)_"
PUBLIC += r"|hip[A-Z]" if PLATFORM == "cpu" else ""
PUBLIC += r"|MPI_Finalize$"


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

    def test_the_host_compiler_alone_takes_the_header(self):
        self.write("host.cpp", "#include <rocshmem/rocshmem.hpp>\nint main() {}\n")
        options = [f"-isystem{folder}" for folder in TOOLCHAIN["include_folders"]]
        options += [f"-D{name}" for name in TOOLCHAIN["definitions"]]
        options += ["-std=c++17", "-fsyntax-only", f"-I{BUILD}/include"]
        self.execute([TOOLCHAIN["cxx_compiler"], *options, "host.cpp"])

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

    def test_its_version_follows_the_private_headers(self):
        stamp = (BUILD / "include/rocshmem/detail/headers_hash.h").read_text()
        digits = re.findall(r"0x([0-9a-f]{8})U", stamp)[0]
        dynamic = self.execute(["readelf", "--dynamic", LIBRARY]).stdout
        self.assertRegex(dynamic, rf"SONAME.*librocshmem\.so\.\d+\.{digits}\]")

    def test_a_plug_in_that_holds_the_archive_may_be_unloaded(self):
        source = "#include <rocshmem/rocshmem.h>\n"
        source += "void run(void) { rocshmem_init(); rocshmem_finalize(); }\n"
        archive = LIBRARY.with_suffix(".a")
        hide = "-Wl,--exclude-libs,ALL"  # An exported C++ static would keep it loaded anyway.
        self.cc("-shared", self.write("plugin.c", source), archive, hide, "-o", "plugin.so")
        self.assertNotIn("librocshmem", self.needed_libraries("plugin.so"))
        if has_device():
            host = "import ctypes, _ctypes; p = ctypes.CDLL('./plugin.so'); p.run()"
            host += "; _ctypes.dlclose(p._handle)"
            self.assertEqual(self.execute([sys.executable, "-S", "-c", host]).stderr, "")


class OtherHeaders(BuildTest):
    UNIT = "#include <rocshmem/rocshmem_common.hpp>\nint main() {}\n"

    def edit(self, header, pattern, replacement):
        """Gives the option that puts an edited copy of a private header first."""
        text = (BUILD / "include/rocshmem/detail" / header).read_text()
        self.write(f"edited/rocshmem/detail/{header}", re.sub(pattern, replacement, text, count=1))
        return "-Iedited"

    def other_hash(self):
        return self.edit("headers_hash.h", r"0x\w+", "0x1U")

    def test_a_program_with_one_more_field_is_refused(self):
        option = self.edit(
            "world/world_abi.h", r"struct rsm_device_world \{", r"\g<0> char more[128];"
        )
        self.cc(option, self.write("old.hip", self.UNIT), "-o", "old")
        self.assertRegex(
            self.execute(["./old"], 1).stderr, r"\./old was built with other .* Rebuild"
        )

    @only_on("cpu")
    def test_a_module_of_kernels_is_refused(self):
        unit = self.write("old.hip", self.UNIT)
        self.cc(self.other_hash(), "-DROCSHMEM_MODULE", "-shared", unit, "-o", "old.module")
        self.cc(PROGRAMS / "module_main.c", "-o", "loader")
        errors = self.execute(["./loader", "old.module"], 1).stderr
        self.assertRegex(errors, r"hipmodule_init: the module was built with other .* Rebuild")

    def test_a_module_of_the_library_is_passed_over(self):
        source = self.write("old.c", "int rocshmem_mpi_module, rocshmem_module_header[4] = {1};\n")
        self.cc("-shared", source, "-o", "librocshmem_mpi.so")
        info = self.execute([BUILD / "bin/rocshmem_info"], ROCSHMEM_LIB_DIR=str(self.folder))
        self.assertRegex(info.stdout, r"MPI +unusable: .*_mpi\.so was built with other .* Rebuild")
