"""Bad input to a collective that has no status ends the job, with a message that says why."""

import os
import subprocess
import unittest

from support.programs import KILL_AT_ONCE, LAUNCHER

PROGRAM = os.path.join(os.environ["ROCSHMEM_TEST_BUILD"], "tests", "coll", "coll_test")


def run_job(pes, test, form="", fault="", **settings):
    command = [LAUNCHER, "-np", str(pes), PROGRAM, "--gtest_also_run_disabled_tests"]
    variables = {"ROCSHMEM_TEST_FORM": form, "ROCSHMEM_TEST_FAULT": fault}
    return subprocess.run(
        [*command, f"--gtest_filter=*.DISABLED_{test}"],
        env=os.environ | variables | settings | KILL_AT_ONCE,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )


class BadInput(unittest.TestCase):
    def expect_message(self, job, status, pe, form, cause):
        call = form.removeprefix("host ")
        self.assertEqual(job.returncode, status, job.stderr)
        self.assertRegex(job.stderr, rf"rocshmem: error: PE {pe} of 2: {call}: .*{cause}")

    def expect_faults(self, status, cases):
        for form, fault, cause in cases:
            with self.subTest(form=form, fault=fault):
                self.expect_message(run_job(2, "OneFault", form, fault), status, 1, form, cause)

    def test_a_call_without_a_status_ends_the_job(self):
        self.expect_faults(
            1,
            [
                ("rocshmem_alltoallmem_wg", "invalid team", "team"),
                ("rocshmem_broadcastmem", "root past the team", r"root.*\b1\b"),
                ("rocshmem_ctx_fcollectmem_wg", "negative count", "-7"),
                ("rocshmem_char_alltoallv_wg", "dest off the heap", "0x.*heap"),
                ("host rocshmem_broadcastmem", "negative root", "root.*-1"),
                ("host rocshmem_alltoallmem_on_stream", "invalid team", "team"),
                ("host rocshmem_fcollectmem_on_stream", "unreachable source", "cannot reach"),
            ],
        )

    def test_a_refusal_says_why_and_the_job_goes_on(self):
        self.expect_faults(
            0,
            [
                ("rocshmem_float_sum_reduce_wg", "negative count", "-7"),
                ("host rocshmem_float_sum_reduce_on_stream", "unreachable dest", "cannot reach"),
            ],
        )

    def test_members_that_disagree_end_the_job(self):
        for form in ["host rocshmem_float_sum_reduce", "rocshmem_char_alltoallv_wg"]:
            with self.subTest(form=form):
                job = run_job(2, "MembersDisagreeOnTheCount", form)
                self.expect_message(job, 1, "[01]", form, r"\d")

    def test_boxes_that_differ_end_the_job(self):
        job = run_job(2, "MembersDisagreeOnTheBox")
        self.expect_message(job, 1, "[01]", "rocshmem_tile_broadcast_wg", "other extents")

    def test_one_members_refusal_ends_the_job(self):
        for form, fault in [
            ("rocshmem_float_sum_reduce_wg", "negative count"),
            ("rocshmem_tile_allgather_wave", "negative start"),
            ("host rocshmem_float_sum_reduce_on_stream", "unreachable source"),
        ]:
            with self.subTest(form=form, fault=fault):
                job = run_job(2, "OneMemberHasTheFault", form, fault)
                self.expect_message(job, 1, "[01]", form, "(this PE|PE 1) refused its arguments")

    def test_a_barrier_on_no_team_ends_the_job(self):
        job = run_job(2, "InAKernelOnTheInvalidTeam")
        self.expect_message(job, 1, "[01]", "rocshmem_ctx_barrier_wg", "team")


class Grids(unittest.TestCase):
    def expect_disagreement(self, cases):
        """With this scratch, 8 rows take the LL protocol and 128 the pipeline."""
        words = {
            "count": r"of \d+ .*of \d+ ",
            "type": "bfloat16",
            "hidden": "rows of 512",
            "plain": "with RMSNorm",
        }
        for fault, rows in cases:
            with self.subTest(fault=fault, rows=rows):
                settings = {"ROCSHMEM_TEST_COUNT": str(rows), "ROCSHMEM_TEAM_SCRATCH_SIZE": "512K"}
                job = run_job(2, "MembersDisagree", fault=fault, **settings)
                self.assertEqual(job.returncode, 1, job.stderr)
                self.assertRegex(job.stderr, f"_on_stream: the PEs disagree: .*{words[fault]}")

    def test_a_sample_of_disagreements(self):
        self.expect_disagreement([("hidden", 8), ("plain", 128)])

    def test_the_other_disagreements(self):
        self.expect_disagreement([("hidden", 128), ("plain", 8)])
        self.expect_disagreement((fault, rows) for fault in ("count", "type") for rows in (8, 128))

    def test_counts_that_take_different_protocols(self):
        self.expect_disagreement([("count", 4), ("count", 16)])

    def test_a_graph_that_outlives_its_team_is_reported(self):
        for count in (16, 4096, 1 << 20):
            with self.subTest(count=count):
                job = run_job(2, "AGraphOutlivesItsTeam", ROCSHMEM_TEST_COUNT=str(count))
                self.assertEqual(job.returncode, 1, job.stderr)
                self.assertRegex(job.stderr, "_on_stream: the team .* is invalid: it was destroyed")

    def test_a_grid_that_is_not_resident_is_reported(self):
        job = run_job(1, "TheGridIsNotResident", ROCSHMEM_TIMEOUT="1")
        self.assertEqual(job.returncode, 1, job.stderr)
        self.assertRegex(job.stderr, r"rocshmem_barrier_grid: .*workgroups must all be resident")


if __name__ == "__main__":
    unittest.main()
