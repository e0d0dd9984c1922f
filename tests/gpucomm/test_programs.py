"""gpucomm's headers, example and benchmark, as a user meets them."""

import re

from compiler.workbench import has_device
from package.test_install import STRICT, InstallTest
from support.programs import (
    BUILD,
    KILL_AT_ONCE,
    LAUNCHER,
    SOURCE,
    ProgramTest,
    example,
    one_rank_each,
    unsanitized,
)

GA_NODEV_ERROR = 14


class Example(ProgramTest):
    def test_every_rank_finds_the_line(self):
        result = self.execute(example("gradient_average", pes=3))
        self.assertEqual(len(re.findall(r"(?m)^PE \d: ok: ", result.stdout)), 3)
        self.assertNotIn("rocshmem:", result.stderr)

    def test_ranks_whose_staging_differs_hear_which_variable_it_is(self):
        name = "ROCSHMEM_GPUCOMM_STAGING_SIZE"
        program = example("gradient_average")
        ranks = one_rank_each(program, ["env", f"{name}=1M", *program])
        result = self.execute([LAUNCHER, *ranks], status=1)
        self.assertRegex(result.stderr, rf"{name} is \d+ here, but \d+ on PE")
        self.assertNotIn("HEAP_SIZE", result.stderr)


class Disagreement(ProgramTest):
    def expect_end(self, cases):
        test = ["--gtest_also_run_disabled_tests", "--gtest_filter=*.DISABLED_RanksDisagree"]
        for fault, count in cases:
            with self.subTest(fault=fault, count=count):
                errors = self.execute(
                    [LAUNCHER, "-np", 2, BUILD / "tests/gpucomm/gpucomm_test", *test],
                    status=1,
                    ROCSHMEM_TEST_FAULT=fault,
                    ROCSHMEM_TEST_COUNT=str(count),
                    ROCSHMEM_GPUCOMM_STAGING_SIZE="64k",
                    **KILL_AT_ONCE,
                ).stderr
                words = "refused its arguments" if fault == "refusal" else "the PEs disagree"
                self.assertRegex(errors, rf"rocshmem: error: PE \d of 2: gpucomm_\w+: .*{words}")

    def test_counts_that_pad_alike_or_take_different_paths(self):
        self.expect_end([("count", 4), ("count", 16385), ("refusal", 16385)])

    def test_every_argument_at_every_size(self):
        faults = ("count", "zero", "type", "moved type", "op", "root", "refusal")
        self.expect_end((fault, count) for fault in faults for count in (3, 5000, 100000))


@unsanitized
class Benchmark(ProgramTest):
    def test_each_case_is_right_and_timed(self):
        cases = ["gpucomm_all_reduce:400", "gpucomm_all_reduce:400:copy"]
        cases += ["gpucomm_all_reduce_staged:400", f"place_plan:{1 << 28}"]
        output = self.execute([LAUNCHER, "-np", 2, BUILD / "bench/bench_layers", *cases]).stdout
        self.assertEqual([line.split()[1] for line in output.splitlines()], cases)


class Installed(InstallTest):
    def test_headers_need_no_other_folder_and_the_wrapper_no_flag(self):
        prefix = self.install()
        (self.folder / "gpuarray").symlink_to(prefix / "include/gpuarray")
        names = ("config", "error", "types", "buffer", "buffer_collectives")
        files = [self.write(f"{name}.c", f"#include <gpuarray/{name}.h>\n") for name in names]
        self.execute(["gcc", "-std=c11", "-pedantic", *STRICT, "-I.", "-fsyntax-only", *files])
        self.execute(["g++", "-std=c++11", "-pedantic", *STRICT, "-I.", "-fsyntax-only", *files])

        declared = "".join(path.read_text() for path in (self.folder / "gpuarray").iterdir())
        exported = self.execute(["nm", "--dynamic", prefix / "lib/librocshmem.so"]).stdout
        self.assertCountEqual(
            re.findall(r" T (gpu\w+)", exported), re.findall(r"PUBLIC .*?(gpu\w+)\(", declared)
        )
        self.execute([prefix / "bin/rocshmem-cc", SOURCE / "examples/gradient_average.c"])
        self.check_output("a.out", "PE 1: ok", pes=2)

    def test_a_context_needs_a_device(self):
        source = self.write(
            "init.c",
            "#include <gpuarray/buffer.h>\n"
            'int main(void) { gpucontext *c; return gpucontext_init(&c, "hip", NULL); }\n',
        )
        self.cc(source, "-o", "init")
        self.execute([self.folder / "init"], status=0 if has_device() else GA_NODEV_ERROR)
