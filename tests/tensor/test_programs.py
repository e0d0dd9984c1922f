"""WholeMemory's headers, example and benchmark, as a user meets them."""

import re
import unittest

from compiler.workbench import BuildTest
from package.test_install import STRICT, InstallTest
from support.programs import (
    BUILD,
    KILL_AT_ONCE,
    LAUNCHER,
    NETWORK,
    PLATFORM,
    SOURCE,
    ProgramTest,
    example,
    unsanitized,
)

HEADERS = sorted((SOURCE / "include/wholememory").glob("*.h"))


class Headers(BuildTest):
    def test_each_compiles_alone_with_no_other_header_of_ours(self):
        (self.folder / "wholememory").symlink_to(SOURCE / "include/wholememory")
        self.assertEqual(len(HEADERS), 6)
        sources = [
            self.write(f"{path.stem}.c", f"#include <wholememory/{path.name}>\n")
            for path in HEADERS
        ]
        for language in (["gcc", "-std=c11"], ["g++", "-std=c++11"]):
            self.execute([*language, *STRICT, "-pedantic", "-fsyntax-only", "-I.", *sources])

    def test_the_library_exports_what_they_declare(self):
        text = "".join(path.read_text() for path in HEADERS)
        declared = set(re.findall(r"\b((?:get_)?wholememory_\w+)\(", text))
        symbols = self.execute(["nm", "--dynamic", BUILD / "lib/librocshmem.so"]).stdout
        self.assertIn("wholememory_gather", declared)
        self.assertEqual(set(re.findall(r" T (\w*wholememory_\w+)", symbols)), declared)


class PastTheLastRow(ProgramTest):
    def errors_of(self, table, pes, status=1):
        only = ["--gtest_also_run_disabled_tests", f"--gtest_filter=*PastTheLastRow.{table}"]
        command = [LAUNCHER, "-np", pes, BUILD / "tests/tensor/tensor_tests", *only]
        return self.execute(command, status, **KILL_AT_ONCE).stderr

    def check(self, table, call):
        self.assertRegex(
            self.errors_of(table, pes=2),
            rf"error: PE 1 of 2: wholememory_{call}: indices\[4\] is 4, but the table has 4 rows",
        )

    def test_of_a_distributed_table(self):
        self.check("OfADistributedTable", "gather")

    @unittest.skipIf(NETWORK, "the ranks may not map each other")
    def test_of_a_view_whose_elements_convert(self):
        self.check("OfAView", "scatter")

    @unittest.skipIf(NETWORK or PLATFORM != "cpu", "a trap would fault others on the GPU")
    def test_of_a_plain_pointer(self):
        self.assertRegex(
            self.errors_of("OfAPlainPointer", pes=1),
            "wholememory_gather: an index is past the table's last row",
        )


class Example(ProgramTest):
    def test_every_rank_finds_its_vectors(self):
        pes = 4 if NETWORK else 3
        result = self.execute(example("embedding", pes=pes))
        satisfied = re.findall(r"^PE (\d+): ok: .*: 4096$", result.stdout, re.MULTILINE)
        self.assertEqual(sorted(map(int, satisfied)), list(range(pes)))
        self.assertNotIn("rocshmem:", result.stderr)


@unsanitized
class Benchmark(ProgramTest):
    def test_every_case_checks_its_result_and_gives_a_time(self):
        requests = ["gather_rows:5120", "gather_rows:5120:copy", "gather_rows:51200:1"]
        requests += ["scatter_rows:5120", "gather_rows_chunked:5120"]
        result = self.execute([LAUNCHER, "-np", 2, BUILD / "bench/bench_tensor", *requests])
        self.assertEqual(re.findall(r"^result (\S+) [\d.]+$", result.stdout, re.M), requests)


class Installed(InstallTest):
    def test_the_wrapper_needs_no_flag(self):
        wrapper = self.install() / "bin/rocshmem-cc"
        for header in ("device_reference.cuh", "tile_view.hpp"):
            source = self.write("alone.hip", f"#include <wholememory/{header}>\n")
            self.execute([wrapper, *STRICT, "-fsyntax-only", source])
        self.execute([wrapper, SOURCE / "examples/embedding.hip", "-o", "embedding"])
        self.check_output("embedding", "PE 1: ok", pes=2)
        self.execute([wrapper, f"-I{SOURCE}/examples", SOURCE / "bench/tensor.c", "-o", "in_c"])
        self.check_output("in_c", "result ", pes=2, arguments=["gather_rows:512"])
