"""The benchmark runs, checks its results and prints its table. No time is judged here."""

import csv
import os
import subprocess
import sys

from support.programs import BUILD, PLATFORM, SOURCE, ProgramTest, with_benchmarks

sys.path.append(str(SOURCE / "bench"))
import sweep  # noqa: E402
from peers import COLLECTIVES  # noqa: E402
from plan import CASES  # noqa: E402
from workloads import WORKLOADS  # noqa: E402

OVER_TCP = [name for name, case in CASES.items() if case.over_tcp]


@with_benchmarks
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

    def test_sums_in_a_graph(self):
        cases = ["allreduce", "allreduce_plain"]
        table = self.bench(*cases, "--pes", 3, "--bytes", "1028,14k", "--no-baseline").stdout
        rows = list(csv.DictReader(table.splitlines()))
        wanted = [(case, size) for case in cases for size in ("1028", "14336")]
        self.assertEqual([(row["case"], row["bytes"]) for row in rows], wanted)
        self.assertGreater(min(float(row["ours_us"]) for row in rows), 0)

    def test_the_fused_sum_beside_the_sum_alone(self):
        table = self.bench("allreduce_rmsnorm", "--pes", 2, "--bytes", "42k").stdout
        self.assertRegex(table, r"\A[^\n]+\nallreduce_rmsnorm,2,,43008,[\d.]+,allreduce,[\d.]+\n\Z")

    def test_bad_arguments(self):
        for arguments, complaint in (
            (["put"], "unknown case 'put'; the cases are put_wg, get_wg"),
            (["--streams", "put_wg"], "the cases are sum_reduce_on_stream, "),
            (["--pes", "2,0"], "'2,0' is not a list of counts"),
            (["--bytes", "1k,lots"], "'lots' is not a size"),
            (["put_wg", "--bytes", "3"], "nothing to measure"),
        ):
            with self.subTest(arguments=arguments):
                result = self.bench(*arguments, status=2)
                self.assertIn(complaint, result.stderr)
                self.assertEqual(result.stdout, "")

    # A launcher that makes its times up stands in for a machine with a GPU and the peers.
    LAUNCHER = """#!/bin/sh
        echo "$2 ${3##*/}" >>jobs
        for word; do
          case ${3##*/}/$word in
          bench_nccl/*_plain:*) echo "result $word 30" ;;
          bench_nccl/*:*) [ -z "$NO_WINDOWS" ] || exit 3; echo "result $word 20" ;;
          bench_nvshmem/*:*) echo "result $word 25" ;;
          *:one_shot) echo "result $word 10" ;;
          *:two_shot) echo "result $word 9" ;;
          *:*) echo "result $word 5" ;;
          esac
        done"""

    def baselines(self, *arguments, has=("nccl", "nvshmem", "torch"), status=0, **variables):
        (self.folder / "bench").mkdir()
        for name in ("rocshmem", "streams", *has):
            (self.folder / ("torch.py" if name == "torch" else f"bench/bench_{name}")).touch()
        (self.folder / "mpirun").write_text(self.LAUNCHER)
        (self.folder / "mpirun").chmod(0o755)
        # With -S, a PyTorch that is installed is not found.
        driver = [sys.executable, "-S", SOURCE / "bench/run.py", "--platform", "nvidia"]
        command = [*driver, "--build-folder", self.folder, "--bytes", "1k", *arguments]
        variables |= {"PATH": f"{self.folder}:{os.environ['PATH']}", "PYTHONPATH": str(self.folder)}
        self.result = self.execute(command, status, **variables)
        found = {}
        for row in csv.DictReader(self.result.stdout.splitlines()):
            found.setdefault(row["case"], {})[row["baseline"]] = row["baseline_us"]
        return found

    def test_each_peer_has_a_row_and_starts_once_after_our_jobs(self):
        wanted = {"nccl": "30", "nccl_windows": "20", "best_peer": "9"}
        wanted |= {"pytorch_one_shot": "10", "pytorch_two_shot": "9"}
        found = self.baselines("allreduce", "allreduce_plain")
        self.assertEqual(found, {"allreduce": wanted, "allreduce_plain": wanted})
        programs = ("bench_streams", "bench_nccl", os.path.basename(sys.executable))
        jobs = [f"{pes} {program}" for program in programs for pes in (2, 8)]
        self.assertEqual((self.folder / "jobs").read_text().splitlines(), jobs)

    def test_a_peer_that_fails_loses_only_its_own_rows(self):
        found = self.baselines("allreduce", status=1, NO_WINDOWS="1")["allreduce"]
        self.assertEqual(set(found), {"nccl", "pytorch_one_shot", "pytorch_two_shot", "best_peer"})

    def test_missing_peers_are_named(self):
        self.assertEqual(self.baselines("allreduce", has=()), {"allreduce": {"": ""}})
        self.assertRegex(self.result.stderr, r"(?s)skipping NCCL: .*skipping PyTorch: ")

    def test_the_stream_sweep_has_the_best_of_the_peers_that_offer_each_call(self):
        found = self.baselines("--sweep", "--streams", "--pes", 2)
        self.assertEqual(set(found), {case.name for case in sweep.cases_in("_on_stream")})
        best = {"put_on_stream": "25", "alltoall_on_stream": "20", "sum_reduce_on_stream": "9"}
        self.assertEqual({case: found[case]["best_peer"] for case in best}, best)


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
    HEADING = "case,pes,threads,bytes,ours_us,baseline,baseline_us\n"

    def plot(self, text, status=0):
        (self.folder / "results.csv").write_text(text)
        return self.execute([SOURCE / "scripts" / "plot", "results.csv"], status)

    def test_every_case_is_measured_and_drawn(self):
        subprocess.run(["cmake", "--build", BUILD, "--target", "bench_sweep"], check=True)
        table = self.bench("--sweep", "--pes", 3, "--bytes", "512,2k").stdout
        rows = list(csv.DictReader(table.splitlines()))
        self.assertEqual({row["case"] for row in rows}, set(sweep.CASES))
        self.plot(table)
        for scope in ("thread", "wave", "workgroup", "stream"):
            self.assertEqual((self.folder / f"{scope}.png").read_bytes()[:4], b"\x89PNG")

    def test_the_summary_names_the_slow_points(self):
        rows = "allreduce,2,,8,1,best_peer,8\nallreduce,4,,8,2,best_peer,1\n"
        rows += "allreduce,4,,8,2,nccl,50\nput_wg,2,256,8,1,nvshmem,3\nput_wg,2,256,8,1,copy,0.1\n"
        summary = self.plot(self.HEADING + rows).stdout
        self.assertRegex(summary, r"workgroup: 3.00 times .* 0 below 0.95\n")
        self.assertRegex(summary, r"stream: 2.00 .* 1 below 0.95\n  0.500  allreduce, 4 PEs, 8 ")

    def test_the_harness_of_nccl_checks_our_collectives_too(self):
        requests = [f"{name}{kind}:1028" for name in COLLECTIVES for kind in ("", "_plain")]
        job = ["mpirun", "-np", 3, BUILD / "bench/bench_streams", *requests]
        lines = self.execute(job, BENCH_GRAPH_CALLS="4").stdout.splitlines()
        self.assertEqual([line.split()[:2] for line in lines], [["result", r] for r in requests])

    def test_a_bad_results_file(self):
        self.assertIn("line 2", self.plot(self.HEADING + "put,two,,8,1.0,,\n", 1).stderr)
        self.assertIn("has no case of", self.plot(self.HEADING, 1).stderr)


class OverTcp(BenchTest):
    def test_every_case_has_its_baseline(self):
        cases = [name for name in OVER_TCP if name != "proxy_kib_tcp"]
        rows = list(csv.DictReader(self.bench(*cases).stdout.splitlines()))
        self.assertEqual({row["case"] for row in rows}, set(cases))
        for row in rows:
            with self.subTest(row=row):
                self.assertGreater(float(row["ours_us"]), 0)
                if row["baseline"] != "oshmem" or (BUILD / "bench/bench_oshmem").exists():
                    self.assertGreater(float(row["baseline_us"]), 0)

    def test_the_proxys_memory_does_not_follow_the_message(self):
        table = self.bench("proxy_kib_tcp", "--bytes", "16m,128m").stdout.splitlines()
        small, large = (float(row["ours_us"]) for row in csv.DictReader(table))
        self.assertLess(large, small + 8192)
