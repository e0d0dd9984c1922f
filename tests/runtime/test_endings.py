"""How a job with no launcher stalls, fails and ends."""

import re
import signal
from pathlib import Path

from pes import HIP_PE, JobTest, ask_all, await_true, is_alive, only_on_cpu


class Exits(JobTest):
    def test_global_exit_ends_pes_that_sit_in_a_barrier(self):
        for status in (7, 0):
            with self.subTest(status):
                pes = self.job(4)
                for rank, pe in enumerate(pes):
                    pe.send(f"global_exit {status}" if rank == 3 else "barrier_all")
                for pe in pes:
                    ending = pe.ending()
                    self.assertEqual((ending.status, ending.output), (status, ""), ending.errors)
                    self.assertNotIn("error", ending.errors)

    def test_global_exit_ends_a_pe_whose_kernel_waits(self):
        waiter, leaver = self.job(2, HIP_PE)
        waiter.ask("start_barrier_all_wg")
        waiter.send("synchronize")
        leaver.send("global_exit 7")
        self.assertEqual([waiter.ending().status, leaver.ending().status], [7, 7])

    def test_a_killed_pe_ends_the_others_with_its_number(self):
        for victim in (0, 2):
            with self.subTest(victim):
                pes = self.job(3)
                pes[1].send("barrier_all")
                pes.pop(victim).process.send_signal(signal.SIGKILL)
                for pe in pes:
                    self.assert_fatal(pe.ending(), f"PE {victim}(?! of)")

    @only_on_cpu
    def test_a_pe_that_fails_ends_one_whose_kernel_waits(self):
        waiter, failing = self.job(2, HIP_PE)
        waiter.send("start_barrier_all_wg; synchronize")
        failing.send("exit 3")
        self.assertEqual(failing.ending().status, 3)
        self.assert_fatal(waiter.ending(), "PE 1")

    def test_a_pe_that_leaves_without_finalize_ends_only_those_who_wait_for_it(self):
        for script in ("my_pe; exit 0", "barrier_all"):
            with self.subTest(script):
                stayer, leaver = self.job(2)
                leaver.send("exit 0")
                self.assert_clean(leaver.ending())
                stayer.send(script)
                if script == "barrier_all":
                    self.assert_fatal(stayer.ending(), "PE 1", "rocshmem_finalize")
                else:
                    self.assert_clean(stayer.ending())

    def test_a_pe_that_waits_for_no_one_also_names_the_one_that_left(self):
        hub, leaver, waiter, idler = self.job(4)
        leaver.send("exit 0")
        self.assert_clean(leaver.ending())
        waiter.send("barrier_all")
        for pe in (hub, waiter, idler):
            self.assert_fatal(pe.ending(), "PE 1 exited without")

    def test_a_death_is_noticed_after_each_hub_has_left(self):
        pes = self.job(6)
        for leaver in (0, 5):  # The highest PE takes the hub's place.
            pes[leaver].send("exit 0")
            self.assert_clean(pes[leaver].ending())
        pes[2].process.kill()
        for rank in (1, 3, 4):
            self.assert_fatal(pes[rank].ending(), "PE 2", "has died")

    def test_pes_may_all_leave_at_once(self):
        pes = self.job(6)
        for pe in pes:
            pe.send("barrier_all; exit 0")
        for pe in pes:
            self.assert_clean(pe.ending())

    def test_a_child_does_not_hide_its_parents_death(self):
        survivor, parent = self.job(2)
        release = self.folder / "release"
        child = Path(f"/proc/{parent.ask(f'fork_child 0 0 {release}')}")
        self.addCleanup(await_true, lambda: not is_alive(child), "the child's end")
        self.addCleanup(release.touch)
        parent.process.kill()
        self.assert_fatal(survivor.ending(), "PE 1", "has died")


class Stalls(JobTest):
    def test_host_calls_work_while_a_kernel_spins(self):
        pes = self.job(2, HIP_PE)
        ask_all(pes, "malloc 8; start_long_wait_until 5; barrier_all")
        pes[0].send("long_p 1 5; quiet; synchronize")
        pes[1].send("long_atomic_fetch_add 0 5; synchronize")
        self.assertEqual([pe.answer() for pe in pes], [0, 0])
        self.assert_works_and_finalize(pes)

    def test_a_time_out_reports_the_stalled_wait_of_every_pe(self):
        pes = self.job(3, HIP_PE, TIMEOUT=2.5)
        addresses = ask_all(pes, "malloc 16; seek 8")
        pes[2].ask("long_p 0 41; long_p 1 42; quiet")
        pes[0].send("start_long_wait_until 1234; synchronize")
        pes[1].send("long_wait_until 5678")
        pes[2].send("barrier_all")
        endings = [pe.ending() for pe in pes]
        self.assertEqual([ending.status for ending in endings], [1, 1, 1])
        for rank, wanted, present in ((0, 1234, 41), (1, 5678, 42)):
            words = (f"PE {rank} of 3", "rocshmem_long_wait_until", hex(addresses[rank]))
            self.assert_says(endings[rank].errors, *words, wanted, present)
        self.assert_says(endings[2].errors, "PE 2 of 3", "rocshmem_barrier_all", "PE [01]")
        self.assert_says("".join(e.errors for e in endings), "ROCSHMEM_TIMEOUT", re.escape("2.5"))
