"""Mistakes that end the job, and so must be watched from outside it."""

from support.programs import BUILD, LAUNCHER, ProgramTest


class Registration(ProgramTest):
    def test_unequal_lengths(self):
        only = ["--gtest_also_run_disabled_tests", "--gtest_filter=*.DISABLED_OfUnequalLengths"]
        job = self.execute([LAUNCHER, "-np", 2, BUILD / "tests/rma/rma_tests", *only], status=1)
        both = "(4096.*8192|8192.*4096)"
        self.assertRegex(
            job.stderr, f"error: PE . of 2: rocshmem_buffer_register_symmetric: .*{both}"
        )
