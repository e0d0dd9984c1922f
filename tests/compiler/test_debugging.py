"""Kernels on the CPU executor under ordinary tools."""

import shutil

from compiler.workbench import RING_EXAMPLE, SQUARE, BuildTest, needs
from support.programs import SOURCE

CLANG = "clang++-19" if shutil.which("clang++-19") else "clang++"
STORE_LINE = 1 + SQUARE.read_text().partition("The debugger stops here")[0].count("\n")


class Tools(BuildTest):
    @needs("gdb")
    def test_gdb_stops_on_a_line_for_one_thread(self):
        self.cc("-g", SQUARE, "-o", "square")
        script = ["start", f"break square.hip:{STORE_LINE} if threadIdx.x == 5", "continue"]
        script += ["print threadIdx", "print staged[6]", "backtrace 1"]
        commands = [word for line in script for word in ("-ex", line)]
        output = self.execute(
            ["gdb", "-nx", "-batch", *commands, "./square"], DEBUGINFOD_URLS=""
        ).stdout
        self.assertIn("$1 = {x = 5, y = 0, z = 0}\n$2 = 36\n", output)
        self.assertRegex(output, rf"#0 +fill .*square.hip:{STORE_LINE}\n")

    def test_address_sanitizer_reports_only_a_real_overrun(self):
        self.cc("-g", "-fsanitize=address,undefined", SQUARE, "-o", "square")
        self.assertEqual(self.execute(["./square"]).stderr, "")
        report = self.execute(["./square", "overrun"], status=1).stderr
        self.assertRegex(report, rf"heap-buffer-overflow(?s:.*)#0 .* fill.*square.hip:{STORE_LINE}")


@needs(CLANG)
class Clang(BuildTest):
    def build(self, *arguments):
        self.cc(f"--compiler={CLANG}", "-O1", "-Wall", "-Wextra", "-Werror", *arguments)

    def test_builds_an_example(self):
        self.build(RING_EXAMPLE, "-o", "ring")
        self.check_ring_example("ring")

    def test_passes_the_hip_tests(self):
        self.build(*(SOURCE / "tests/hip").glob("*.hip"), "-lgtest_main", "-lgtest", "-o", "tests")
        self.check_output("tests", "[  PASSED  ]")
