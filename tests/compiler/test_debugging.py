"""Kernels on the CPU executor under ordinary tools."""

import shutil

from compiler.workbench import PROGRAMS, RING_EXAMPLE, SQUARE, BuildTest, needs
from support.programs import SOURCE

CLANG = "clang++-19" if shutil.which("clang++-19") else "clang++"
STORE_LINE = 1 + SQUARE.read_text().partition("The debugger stops here")[0].count("\n")
MISTAKES = PROGRAMS / "mistakes.hip"
OWN_LEAK_SETTINGS = """
const char *__lsan_default_options(void) { return "help=1"; }
int main(void) { return 0; }
"""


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


class Sanitizers(BuildTest):
    """The library is the ordinary one."""

    compiler = ()

    def build(self, sanitizers):
        self.cc(*self.compiler, "-O0", f"-fsanitize={sanitizers}", MISTAKES, "-o", "ring")

    def check_silent(self, *arguments):
        job = self.execute(["mpirun", "-np", "2", "./ring", *arguments])
        self.assertIn("PE 0 heard from PE 1", job.stdout)
        self.assertEqual(job.stderr, "")

    def check_reports(self, mistake, words, status):
        line = 1 + MISTAKES.read_text().partition(f"// {mistake}\n")[0].count("\n")
        report = self.execute(["./ring", mistake], status).stderr
        self.assertRegex(report, words.replace("@", rf".*mistakes.hip:{line}\b"))

    def test_address_and_undefined(self):
        self.build("address,undefined")
        self.check_silent()
        self.check_silent("own_mpi")
        for mistake, words, status in (
            ("device", "SUMMARY: AddressSanitizer: use-after-poison @", 1),
            ("stack", "SUMMARY: AddressSanitizer: stack-buffer-overflow @", 1),
            ("shared", "SUMMARY: AddressSanitizer: heap-buffer-overflow @", 1),
            ("dynamic", "SUMMARY: AddressSanitizer: use-after-poison @", 1),
            ("leak", r"Direct leak of \d00 byte.*\n.*\n@", 1),
            ("sum", "@.*signed integer overflow", 0),
        ):
            with self.subTest(mistake):
                self.check_reports(mistake, words, status)

    def test_thread(self):
        self.build("thread")
        self.check_silent()
        self.check_reports("race", "SUMMARY: ThreadSanitizer: data race @", 66)

    def test_a_program_keeps_its_own_leak_settings(self):
        source = self.write("own.c", OWN_LEAK_SETTINGS)
        self.cc(*self.compiler, "-fsanitize=address", source, "-o", "own")
        self.assertIn("Available flags", self.execute(["./own"]).stderr)


@needs(CLANG)
class ClangSanitizers(Sanitizers):
    compiler = (f"--compiler={CLANG}",)


@needs(CLANG)
class Clang(BuildTest):
    def build(self, *arguments):
        self.cc(f"--compiler={CLANG}", "-O1", "-Wall", "-Wextra", "-Werror", *arguments)

    def test_builds_an_example(self):
        self.build(RING_EXAMPLE, "-o", "ring")
        self.check_ring_example("ring")

    def test_passes_the_hip_tests(self):
        names = ("kernels", "waves", "streams", "divergence", "executor")
        names += ("host_calls", "language", "same_bits")
        sources = (SOURCE / f"tests/hip/{name}.hip" for name in names)
        self.build(*sources, "-lgtest_main", "-lgtest", "-o", "tests")
        self.check_output("tests", "[  PASSED  ]")
