"""The benchmark runs, checks its results and prints its table. No time is judged here."""

import csv
import subprocess
import sys

from support.programs import BUILD, PLATFORM, SOURCE, ProgramTest

sys.path.append(str(SOURCE / "bench"))
import sweep  # noqa: E402
from plan import CASES  # noqa: E402
from workloads import WORKLOADS  # noqa: E402

OVER_TCP = [name for name, case in CASES.items() if case.over_tcp]


class BenchTest(ProgramTest):
    def bench(self, *arguments, status=0, **variables):
        driver = [sys.executable, SOURCE / "bench" / "run.py", "--platform", PLATFORM]
        command = [*driver, "--build-folder", BUILD, *arguments]
        return self.execute(command, status, **variables)


class Bench(BenchTest):
    def test_every_case(self):
        built = {path.name.removeprefix("bench_") for path in BUILD.glob("bench/bench_*")}
        cases = [name for name in CASES if name not in OVER_TCP and CASES[name].program in built]
        lines = self.bench(*cases, "--pes", 3, "--bytes", "1k").stdout.splitlines()
        self.assertEqual(lines[0], "case,pes,threads,bytes,ours_us,baseline,baseline_us")
        rows = list(csv.DictReader(lines))
        self.assertEqual([row["case"] for row in rows], cases)
        for row in rows:
            with self.subTest(row=row):
                case = CASES[row["case"]]
                size = 1024 if case.unit else case.sizes[0]
                self.assertEqual((row["pes"], row["bytes"]), ("3", str(size)))
                self.assertEqual(row["threads"], "256" if row["case"].endswith("_wg") else "")
                self.assertGreater(float(row["ours_us"]), 0)
                if case.unit:
                    self.assertIn(row["baseline"], ("copy", "nvshmem"))
                    self.assertGreater(float(row["baseline_us"]), 0)

    def test_chosen_cases_without_a_baseline(self):
        result = self.bench("get_wg", "--pes", 1, "--bytes", "12", "--no-baseline", "tile_put_wg")
        self.assertRegex(result.stdout, r"\A[^\n]+\nget_wg,1,256,12,[\d.]+,,\n\Z")
        self.assertIn("skipping tile_put_wg at 12 bytes", result.stderr)

    def test_a_size_beyond_a_workload_costs_only_its_own_row(self):
        options = ("--pes", 1, "--no-baseline", "--bytes", "8,4k,2g")
        result = self.bench("cg_step", "matmul", "moe", *options)
        rows = [(row["case"], row["bytes"]) for row in csv.DictReader(result.stdout.splitlines())]
        self.assertEqual(rows, [("moe", "4096"), ("cg_step", "4096")])
        self.assertIn("cg_step at 8 bytes: not a multiple of 8 from 1024 to", result.stderr)

    def test_a_job_that_fails_gives_no_row(self):
        result = self.bench("put_wg", "--pes", 1, "--no-baseline", status=1, ROCSHMEM_HEAP_SIZE="x")
        self.assertEqual(len(result.stdout.splitlines()), 1)
        self.assertIn("not measured: put_wg:8", result.stderr)

    def test_bad_arguments(self):
        for arguments, complaint in (
            (["put"], "unknown case 'put'; the cases are put_wg, get_wg"),
            (["--pes", "2,0"], "'2,0' is not a list of counts"),
            (["--bytes", "1k,lots"], "'lots' is not a size"),
            (["put_wg", "--bytes", "3"], "nothing to measure"),
        ):
            with self.subTest(arguments=arguments):
                result = self.bench(*arguments, status=2)
                self.assertIn(complaint, result.stderr)
                self.assertEqual(result.stdout, "")


class Workloads(BenchTest):
    def test_each_has_a_row_for_each_baseline(self):
        for case in WORKLOADS:
            with self.subTest(case=case.name):
                table = self.bench(case.name, "--pes", 2, "--bytes", case.sizes[0]).stdout
                rows = list(csv.DictReader(table.splitlines()))
                names = [row["baseline"] for row in rows if row["baseline"] != "nvshmem"]
                self.assertEqual(names, list(case.variants))
                for row in rows:
                    self.assertGreater(min(float(row["ours_us"]), float(row["baseline_us"])), 0)


class Sweep(BenchTest):
    def plot(self, text, status=0):
        (self.folder / "results.csv").write_text(text)
        return self.execute([SOURCE / "scripts" / "plot", "results.csv"], status).stderr

    def test_every_case_is_measured_and_drawn(self):
        subprocess.run(["cmake", "--build", BUILD, "--target", "bench_sweep"], check=True)
        table = self.bench("--sweep", "--pes", 3, "--bytes", "512,2k").stdout
        rows = list(csv.DictReader(table.splitlines()))
        self.assertEqual({row["case"] for row in rows}, set(sweep.CASES))
        self.plot(table)
        for scope in ("thread", "wave", "workgroup", "stream"):
            self.assertEqual((self.folder / f"{scope}.png").read_bytes()[:4], b"\x89PNG")

    def test_a_bad_results_file(self):
        heading = "case,pes,threads,bytes,ours_us,baseline,baseline_us\n"
        self.assertIn("line 2", self.plot(heading + "put,two,,8,1.0,,\n", 1))
        self.assertIn("has no case of", self.plot(heading, 1))


class OverTcp(BenchTest):
    def test_every_case_has_its_baseline(self):
        cases = [name for name in OVER_TCP if name != "proxy_kib_tcp"]
        rows = list(csv.DictReader(self.bench(*cases).stdout.splitlines()))
        self.assertEqual([row["case"] for row in rows], cases)
        for row in rows:
            with self.subTest(row=row):
                self.assertGreater(float(row["ours_us"]), 0)
                if row["baseline"] != "oshmem" or (BUILD / "bench/bench_oshmem").exists():
                    self.assertGreater(float(row["baseline_us"]), 0)

    def test_the_proxys_memory_does_not_follow_the_message(self):
        table = self.bench("proxy_kib_tcp", "--bytes", "16m,128m").stdout.splitlines()
        small, large = (float(row["ours_us"]) for row in csv.DictReader(table))
        self.assertLess(large, small + 8192)
