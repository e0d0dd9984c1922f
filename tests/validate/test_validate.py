"""scripts/validate, on real jobs and on launchers that go wrong."""

import re
import socket
import sys
import unittest
from pathlib import Path

from support.programs import BUILD, SOURCE, ProgramTest

sys.path.append(str(SOURCE / "scripts/validation"))
from tuning import suggestions  # noqa: E402


class Validate(ProgramTest):
    def validate(self, *arguments: str, status: int = 0, **variables: str) -> str:
        script = [SOURCE / "scripts/validate", "cpu", "--no-build", "--build-folder", BUILD]
        self.execute([*script, *arguments], status, **variables)
        return (self.folder / "validation.md").read_text(encoding="utf-8")

    def launcher(self, script: str) -> str:
        path = self.folder / "launcher"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return str(path)

    def test_each_link_is_timed_on_each_back_end(self) -> None:
        report = self.validate("--only", "links,place", "--", "-np", "3")
        self.assertRegex(report, r"\*\*All \d+ checks passed")
        self.assertRegex(report, r"\| ipc \| place \| passed; [1-9]\d* tests passed")
        pairs = [(str(one), str(other)) for one in range(3) for other in range(3) if one != other]
        paths = ["mapped"] if "Left out: ro" in report else ["mapped", "network"]
        for path in paths:
            found = re.findall(rf"\| (\d) \| (\d) \| {path}(?: \| [0-9.e+-]+){{3}} \|", report)
            self.assertEqual(sorted(set(found)), pairs)

    def test_each_protocol_is_timed(self) -> None:
        report = self.validate("--only", "tuning")
        self.assertIn("| Bytes | default | one-shot | two-shot | no LL | direct |", report)
        self.assertRegex(report, r"\n\| 1024( \| [\d.]+){4} \|  \|  ")
        self.assertNotIn("## Collectives", report)

    def test_the_report_suggests_a_faster_setting_unless_its_job_failed(self) -> None:
        script = """time=10 status=0
            case "$*" in *PROTOCOL=direct*) time=1 status=1;; *PROTOCOL=pipelined*) time=5;; esac
            for word; do case $word in allreduce:*) echo "result $word $time";; esac; done
            exit $status"""
        report = self.validate("--only", "tuning", status=1, MPIRUN=self.launcher(script))
        suggested = re.findall(r"\| `(ROCSHMEM.*)` \| (\S+) \|", report)
        self.assertEqual(suggested, [("ROCSHMEM_LARGE_PROTOCOL=pipelined", "2.00")])

    def test_a_suite_that_runs_out_of_time_ends_in_good_order(self) -> None:
        hurried = """for word; do
            case $word in ROCSHMEM_TEST_SECONDS=*) word=ROCSHMEM_TEST_SECONDS=0;; esac
            shift; set -- "$@" "$word"
        done; exec mpirun "$@" """
        report = self.validate("--only", "network,gpucomm", MPIRUN=self.launcher(hurried))
        self.assertRegex(report, r"gpucomm \| passed; 0 tests passed; \d+ skipped, some for lack")

    def test_a_hang_is_cut_off_and_the_rest_still_runs(self) -> None:
        script = f"""case "$*" in *BACKEND=ipc*links*)
            echo $$ >{self.folder}/pid; echo '[ RUN      ] Some.Test'; exec sleep 100;; esac"""
        report = self.validate(
            "--only", "links,place", "--patience", "1", status=1, MPIRUN=self.launcher(script)
        )
        self.assertRegex(report, r"ipc \| links \| HUNG, silent for 1 s; .*ended in Some.Test")
        self.assertIn("| ipc | place | passed", report)
        self.assertFalse(Path("/proc", (self.folder / "pid").read_text().strip()).exists())

    def test_a_failures_output_is_kept_without_names_or_secrets(self) -> None:
        private = ["alovelace", "hunter2hunter2", "10.11.12.13", "fe80::202:c9ff:fe00:1", "node17"]
        private += [str(BUILD), f"[{socket.gethostname()}:"]
        script = f"echo wrong 0 1; echo 'it broke at 0000:c1:00.0: {' '.join(private)}'; exit 3"
        report = self.validate(
            *("--only", "links", "--", "--host", "node17:2"),
            status=1,
            MPIRUN=self.launcher(script),
            USER="alovelace",
            UCX_AUTH_TOKEN="hunter2hunter2",
        )
        self.assertIn("FAILED with status 3; wrong data from PE 0 to 1", report)
        self.assertIn("it broke at 0000:c1:00.0", report)
        for text in private:
            self.assertNotIn(text, report)


class Suggestions(unittest.TestCase):
    SIZES = (1024, 2048, 4096, 8192)
    PROTOCOLS = {"one-shot": (2, 3, 8, 16), "two-shot": (4, 4, 5, 12), "no LL": (8, 8, 8, 8)}

    def suggest(self, trials: dict[str, tuple[float, ...]]) -> list[str]:
        times = {name: dict(zip(self.SIZES, row, strict=False)) for name, row in trials.items()}
        return [each.setting for each in suggestions(times)]

    def test_the_limits_are_where_the_protocols_cross(self) -> None:
        self.assertEqual(
            self.suggest(self.PROTOCOLS | {"default": (2, 3, 8, 12)}),
            ["ROCSHMEM_ONE_SHOT_LIMIT=2048 ROCSHMEM_LL_LIMIT=4096"],
        )

    def test_a_small_gain_is_not_suggested(self) -> None:
        self.assertEqual(self.suggest(self.PROTOCOLS | {"default": (2, 3.2, 5.4, 8.5)}), [])

    def test_one_slow_run_of_the_defaults_is_not_trusted(self) -> None:
        defaults = {"default": (9, 9, 9, 9), "default again": (2, 3, 5, 8)}
        self.assertEqual(self.suggest(self.PROTOCOLS | defaults), [])

    def test_the_best_grid_that_costs_no_size_is_suggested(self) -> None:
        grids = {"16 CUs": (2, 2, 2, 13), "32 CUs": (10, 7, 7, 10), "64 CUs": (10, 8, 10, 10)}
        suggested = self.suggest(grids | {"default": (10, 10, 10, 10)})
        self.assertEqual(suggested, ["ROCSHMEM_COLLECTIVE_CUS=32"])

    def test_missing_timings_give_no_suggestion(self) -> None:
        self.assertEqual(self.suggest(self.PROTOCOLS | {"direct": (1, 1)}), [])
        self.assertEqual(self.suggest({"default": (9, 9), "one-shot": (1, 1), "direct": ()}), [])
