"""Mistakes that end the job, and so must be watched from outside it."""

from support.programs import BUILD, KILL_AT_ONCE, LAUNCHER, PLATFORM, ProgramTest


class FatalTest(ProgramTest):
    def errors_of(self, test, pes=1, status=1):
        only = ["--gtest_also_run_disabled_tests", f"--gtest_filter=*{test}"]
        command = [LAUNCHER, "-np", pes, BUILD / "tests/rma/rma_tests", *only]
        return self.execute(command, status, **KILL_AT_ONCE).stderr


class Registration(FatalTest):
    def test_unequal_lengths(self):
        both = "(4096.*8192|8192.*4096)"
        self.assertRegex(
            self.errors_of("OfUnequalLengths", pes=2),
            f"error: PE . of 2: rocshmem_buffer_register_symmetric: .*{both}",
        )


class Locks(FatalTest):
    def test_one_that_was_cleared_twice(self):
        for call in ("Set", "Test"):
            for place in ("OnTheHost", "InAKernel"):
                with self.subTest(call + place):
                    self.assertRegex(
                        self.errors_of(f"SpoiltLock.{call}{place}"),
                        f"rocshmem_{call.lower()}_lock: the lock at 0x.* cleared more often",
                    )

    def test_lanes_take_turns_unless_they_run_in_lockstep(self):
        in_lockstep = PLATFORM == "amd"
        errors = self.errors_of("InEveryLane", status=int(in_lockstep))
        self.assertEqual("rocshmem_set_lock: several lanes of a wave" in errors, in_lockstep)
