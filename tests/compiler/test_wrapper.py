"""rocshmem-cc's command line."""

import shlex

from compiler.workbench import AMD_GPU, PROGRAMS, SQUARE, WRAPPER, BuildTest, only_on
from support.programs import PLATFORM


class Options(BuildTest):
    def commands(self, *arguments):
        return [shlex.split(line) for line in self.cc("--show", *arguments).stdout.splitlines()]

    def test_builds_c_and_kernels_from_a_response_file_with_spaces(self):
        self.write("my headers/list.h", "#define COUNT(...) sizeof((int[]){__VA_ARGS__}) / 4\n")
        self.write(
            "my sources/start.c",
            "#include <mpi.h>\n#include <stdio.h>\n#include <list.h>\n"
            "__attribute__((constructor)) static void start(void) {\n"
            '  int class = COUNT(LIST); printf("%s %d\\n", TEXT, class);\n}\n',
        )
        self.write("my sources/the kernel.cpp", SQUARE.read_text())
        self.write(
            "options",
            "'my sources/start.c' 'my sources/the kernel.cpp' -I 'my headers' -o 'my program'\n"
            "-DLIST=1,2,3 '-DTEXT=\"a b\"' -std=c++17 -O0 -O2 -Wall -Wextra -Werror\n"
            f"--offload-arch={AMD_GPU} -lamdhip64",
        )
        self.cc("@options")
        self.check_output("my program", "a b 3", "7 squared is 49")
        self.assertNotIn("libmpi", self.needed_libraries("my program"))

    def test_dependency_files_name_the_real_source_and_target(self):
        self.write("used.h", "")
        for source in ("a.hip", "b.c"):
            self.write(source, '#include "used.h"\n')
        self.cc("-MD", "-c", "a.hip", "b.c")
        self.cc("-MMD", "-MF", "deps", "-MT", "goal", "-c", "a.hip", "-o", "other.o")
        for file, target, source in (
            ("a.d", "a.o", "a.hip"),
            ("b.d", "b.o", "b.c"),
            ("deps", "goal", "a.hip"),
        ):
            rule = (self.folder / file).read_text().replace(":", " ").split()
            self.assertEqual(rule[0], target)
            self.assertLessEqual({source, "used.h"}, set(rule))

    def test_stops_at_the_stage_asked_for(self):
        self.write("a.txt", "#include <hip/hip_runtime.h>\n__global__ void NAME() {}\n")
        source = ["-DNAME=my_kernel", "-x", "hip", "a.txt"]
        self.assertIn("void my_kernel", self.cc("-E", *source).stdout)
        self.cc("-fsyntax-only", *source)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.txt"])
        self.cc("-S", *source)
        self.assertIn("my_kernel", (self.folder / "a.s").read_text())

    def test_errors_point_at_the_line_after_a_launch(self):
        self.write(
            "a.hip",
            "#include <hip/hip_runtime.h>\n__global__ void k() {}\n"
            "void f() {\n  k\n  <<<1,\n  1>>>();\n  unknown_name();\n}\n",
        )
        result = self.execute(["sh", "-c", '! "$0" -c a.hip', WRAPPER])
        self.assertRegex(result.stderr, r"a\.hip[:(]7\b.*unknown_name")

    def test_explains_a_bad_command(self):
        for arguments, message in (
            ([], "no source files"),
            (["a.hip", "-o"], "-o needs a value"),
            (["-c", "a.hip", "b.hip", "-o", "c.o"], "several sources"),
            (["@absent"], "cannot read the response file absent"),
            (["--compiler=./absent", "a.o"], "cannot run ./absent"),
        ):
            with self.subTest(message):
                self.assertIn(message, self.cc(*arguments, status=1).stderr)

    def test_describes_itself(self):
        self.assertRegex(self.cc("--version").stdout, rf"^rocshmem-cc [\d.]+ for {PLATFORM}\n.")
        self.assertIn("--show", self.cc("--help").stdout)
        self.cc("-v")

    def test_shared_implies_position_independence(self):
        *compiles, link = self.commands("-shared", "a.c", "b.hip")
        self.assertTrue(all("-fPIC" in " ".join(command) for command in compiles))
        self.assertIn("-shared", link)

    @only_on("nvidia")
    def test_limits_registers_unless_told_otherwise(self):
        self.assertIn("-maxrregcount=64", self.commands("-c", "a.hip")[0])
        self.assertNotIn("-maxrregcount=64", self.commands("-c", "a.hip", "-maxrregcount=96")[0])

    @only_on("amd", "nvidia")
    def test_takes_only_this_platforms_architectures(self):
        command = " ".join(self.commands("-c", "a.hip", "--offload-arch=gfx908,sm_80")[0])
        self.assertEqual(
            ("gfx908" in command, "sm_80" in command), (PLATFORM == "amd", PLATFORM != "amd")
        )


class AsCompiler(BuildTest):
    def test_serves_as_cmakes_cxx_compiler(self):
        self.write("main.cpp", SQUARE.read_text())
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.22)\nproject(user CXX)\n"
            "set(CMAKE_CXX_STANDARD 17)\nadd_executable(square main.cpp)\n",
        )
        self.cmake(".", f"-DCMAKE_CXX_COMPILER={WRAPPER}", "-DCMAKE_BUILD_TYPE=RelWithDebInfo")
        self.check_output("out/square", "7 squared is 49")


class Units(BuildTest):
    def check_units(self, *options):
        for name in ("first", "second"):
            self.cc(*options, f"-DUNIT={name}", "-c", PROGRAMS / "unit.hip", "-o", f"{name}.o")
        self.cc(*options, "-shared", PROGRAMS / "unit.hip", "-o", "plugin.so")
        self.cc(*options, PROGRAMS / "units_main.c", "first.o", "second.o", "-o", "units")
        self.check_output("units", "counts: 9 9 9", pes=3, arguments=["./plugin.so"])

    def test_separate_device_code(self):
        self.check_units("-O0")

    def test_relocatable_device_code(self):
        self.check_units("-fgpu-rdc")


class Modules(BuildTest):
    @only_on("cpu")
    def test_a_module_built_on_our_headers_sees_the_job(self):
        self.cc("-DROCSHMEM_MODULE", "-shared", PROGRAMS / "module.hip", "-o", "ranks.module")
        self.cc(PROGRAMS / "module_main.c", "-o", "loader")
        self.check_output("loader", "PE 1: the module counts 2", pes=2, arguments=["ranks.module"])

    def test_its_globals_have_plain_names(self):
        self.cc("-DROCSHMEM_MODULE", "-Wall", "-Werror", "-c", PROGRAMS / "module.hip", "-o", "m.o")
        # A table of names may keep one as the end of another.
        self.assertRegex(
            (self.folder / "m.o").read_bytes(), rb"\0(_GLOBAL__sub_I_)?ROCSHMEM_CTX_DEFAULT\0"
        )


class LongDouble(BuildTest):
    PROGRAM = (
        "#include <rocshmem/rocshmem.hpp>\nusing namespace rocshmem;\n"
        "%s void sum(rocshmem_ctx_t ctx, long double *x) {\n"
        "  rocshmem_ctx_longdouble_sum_reduce(ctx, ROCSHMEM_TEAM_WORLD, x, x, 1);\n}\n"
    )

    def test_compiles_on_the_host_but_not_in_a_kernel(self):
        self.cc("-c", self.write("host.hip", self.PROGRAM % "__host__"))
        self.write("kernel.hip", self.PROGRAM % "__global__")
        result = self.execute(["sh", "-c", '! "$0" -c kernel.hip', WRAPPER])
        self.assertIn("has no long double", result.stderr.replace("_", " "))
