"""Init and finalize in exit handlers, in forked children and inside each other."""

import os
import unittest

from pes import HIP_PE, JobTest, ask_all, join, mpirun, only_on_cpu, run_alone

OWN_THINGS = "open_communicator; split 0 1; calloc 1 8"


class AtExit(JobTest):
    def test_a_pe_serves_and_awaits_the_others_from_its_handlers(self):
        for before, after in (
            ("end_at_exit", "backend"),
            ("my_pe", "end_at_exit"),
            ("end_in_destructor", "backend"),
        ):
            with self.subTest(before=before, after=after):
                early, late, plain = pes = self.processes(3)
                for pe in (early, late):
                    pe.ask(f"make_id {self.new_file()}" if before == "my_pe" else before)
                ask_all(self.start(pes), OWN_THINGS)
                ask_all([early, late], after)
                early.send("exit 0")
                self.assertEqual(late.ask("long_p 0 5; quiet; long_g 0"), 5)
                self.assertIsNone(early.process.poll())
                late.send("exit 0")
                plain.ask("free; finalize")
                for pe in (early, late):
                    ending = pe.ending()
                    self.assert_clean(ending)
                    self.assertEqual(ending.answers("released"), [0])

    def test_under_mpirun_mpi_ends_after_the_handlers(self):
        work = f"init; {OWN_THINGS}"
        job = mpirun(
            [f"end_at_exit; {work}", f"end_in_destructor; {work}", f"{work}; free; finalize"]
        )
        self.assert_clean(job)
        self.assertEqual(job.answers("released"), [0, 0])

    def test_a_pe_that_skips_them_is_named(self):
        job = mpirun(["end_at_exit; init; malloc 8", "init; malloc 8"])
        self.assert_fatal(job, "PE 1 exited without")

    def test_a_failing_pe_waits_for_no_one_and_keeps_its_status(self):
        other, failing = pes = self.processes(2)
        failing.ask("end_at_exit")
        ask_all(self.start(pes), OWN_THINGS)
        failing.send("exit 3")
        self.assertEqual(failing.ending().status, 3)
        self.assert_fatal(other.ending(), "PE 1", "has died")

    def test_a_handler_may_release_what_finalize_has_released(self):
        self.assert_clean(run_alone("release_at_exit; init; split 0 1; malloc 8; finalize"))


@only_on_cpu  # No GPU's runtime promises that a child's exit handlers work.
class Children(JobTest):
    @unittest.skipIf(
        os.environ.get("ROCSHMEM_TEST_SANITIZER") == "thread",
        "ThreadSanitizer allows no new thread in a forked child",
    )
    def test_inherited_handlers_and_calls_leave_the_job_alone(self):
        calls = "; ".join(f"call_in_child {call}" for call in range(5))
        start = f"init; {OWN_THINGS}; end_at_exit"
        rest = "barrier_all; long_g 0"
        job = mpirun([f"{start}; {calls}; {rest}", f"{start}; {rest}"])
        self.assertEqual(job.status, 0, job.errors)
        self.assertEqual(job.answers("call_in_child"), [0, 1, 1, 1, 0])
        self.assertEqual(job.answers("long_g"), [0, 0])
        self.assertEqual(job.answers("released"), [0, 0])
        for call in ("barrier_all", "long_p", "init"):
            self.assert_says(job.errors, f"rocshmem_{call}:", "forked child")


class Nesting(JobTest):
    def test_only_the_last_finalize_ends_the_job(self):
        inner = "init; old_init_thread; finalize; finalize"
        job = mpirun([f"init; {inner}; use_every_family; finalize; init; finalize"] * 2, HIP_PE)
        self.assert_clean(job)
        self.assertEqual(job.answers("use_every_family"), [0, 0])

    def test_another_id_nests_only_for_the_same_pes_in_the_same_order(self):
        pes, strangers = self.job(2), self.job(2)
        for members in (pes[::-1], [pes[0], strangers[1]], [pes[0], *self.processes(1)]):
            self.assertNotIn(0, join(members, self.make_id(pes[0])))
        self.assert_says(pes[0].errors(), "a job is already running")
        ask_all(self.start(pes), "finalize")
        self.assert_works_and_finalize(pes)
        self.assertEqual(ask_all(pes, "my_pe"), [-1, -1])
        ask_all(strangers, "finalize")

    def test_pes_that_nest_differently_are_told(self):
        deep, shallow = self.job(2)
        deep.send("init; finalize")
        shallow.send("finalize")
        endings = [deep.ending(), shallow.ending()]
        self.assertEqual([ending.status for ending in endings], [1, 1])
        self.assert_says("".join(ending.errors for ending in endings), "disagree", "nested init")
