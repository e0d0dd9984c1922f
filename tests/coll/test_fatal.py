"""Bad input to a collective that has no status ends the job, with a message that says why."""

import os
import subprocess
import unittest

from support.programs import KILL_AT_ONCE, LAUNCHER

PROGRAM = os.path.join(os.environ["ROCSHMEM_TEST_BUILD"], "tests", "coll", "coll_test")


def run_job(pes, test, form="", fault=""):
    command = [LAUNCHER, "-np", str(pes), PROGRAM, "--gtest_also_run_disabled_tests"]
    variables = {"ROCSHMEM_TEST_FORM": form, "ROCSHMEM_TEST_FAULT": fault}
    return subprocess.run(
        [*command, f"--gtest_filter=*.DISABLED_{test}"],
        env=os.environ | variables | KILL_AT_ONCE,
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
                ("host rocshmem_fcollectmem_on_stream", "source off the heap", "0x.*heap"),
            ],
        )

    def test_a_refusal_says_why_and_the_job_goes_on(self):
        self.expect_faults(
            0,
            [
                ("rocshmem_float_sum_reduce_wg", "negative count", "-7"),
                ("host rocshmem_float_sum_reduce_on_stream", "dest off the heap", "0x.*heap"),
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
            ("host rocshmem_float_sum_reduce_on_stream", "source off the heap"),
        ]:
            with self.subTest(form=form, fault=fault):
                job = run_job(2, "OneMemberHasTheFault", form, fault)
                self.expect_message(job, 1, "[01]", form, "(this PE|PE 1) refused its arguments")

    def test_a_barrier_on_no_team_ends_the_job(self):
        job = run_job(2, "InAKernelOnTheInvalidTeam")
        self.expect_message(job, 1, "[01]", "rocshmem_ctx_barrier_wg", "team")


if __name__ == "__main__":
    unittest.main()
