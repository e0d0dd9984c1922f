"""The benchmark runs, checks its results and prints its table. No time is judged here."""

import csv
import sys

from support.programs import BUILD, PLATFORM, SOURCE, ProgramTest

sys.path.append(str(SOURCE / "bench"))
from plan import CASES  # noqa: E402


class Bench(ProgramTest):
    def bench(self, *arguments, status=0, **variables):
        driver = [sys.executable, SOURCE / "bench" / "run.py", "--platform", PLATFORM]
        command = [*driver, "--build-folder", BUILD, *arguments]
        return self.execute(command, status, **variables)

    def test_every_case(self):
        lines = self.bench("--pes", 3, "--bytes", "1k").stdout.splitlines()
        self.assertEqual(lines[0], "case,pes,threads,bytes,ours_us,baseline,baseline_us")
        rows = list(csv.DictReader(lines))
        self.assertEqual([row["case"] for row in rows], list(CASES))
        for row in rows:
            with self.subTest(row=row):
                has_data = row["case"] != "barrier_wg"
                self.assertEqual((row["pes"], row["bytes"]), ("3", "1024" if has_data else "0"))
                self.assertEqual(row["threads"], "256" if row["case"].endswith("_wg") else "")
                self.assertGreater(float(row["ours_us"]), 0)
                if has_data:
                    self.assertIn(row["baseline"], ("copy", "nvshmem"))
                    self.assertGreater(float(row["baseline_us"]), 0)

    def test_chosen_cases_without_a_baseline(self):
        result = self.bench("get_wg", "--pes", 1, "--bytes", "12", "--no-baseline", "tile_put_wg")
        self.assertRegex(result.stdout, r"\A[^\n]+\nget_wg,1,256,12,[\d.]+,,\n\Z")
        self.assertIn("skipping tile_put_wg at 12 bytes", result.stderr)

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
