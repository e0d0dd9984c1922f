"""A PE that is paused, or has left, ends only what cannot go on without it."""

import ctypes
import os
import signal
import time

from runtime.pes import HIP_PE, UNSET, JobTest, ask_all

PTRACE_DETACH, PTRACE_SEIZE, PTRACE_INTERRUPT = 17, 0x4206, 0x4207
ALL_THREADS = 0x40000000  # waitpid's __WALL
# Well past the time in which a wait that needs a departed PE ends the job.
SECONDS_TO_BE_SURE = 5


class AbsenceTest(JobTest):
    def pause(self, pe):
        self.addCleanup(pe.process.send_signal, signal.SIGCONT)
        pe.stop()

    def leave(self, pe):
        pe.send("exit 0")
        self.assert_clean(pe.ending())

    def check_pause(self, paused, seconds, **variables):
        """The others wait in a host call and in a kernel. Gives their messages."""
        pes = self.job(3, HIP_PE, **variables)
        ask_all(pes, "calloc 1 8")
        self.pause(pes[paused])
        host, kernel = others = pes[:paused] + pes[paused + 1 :]
        host.send(f"long_atomic_fetch_add {paused} 1")
        kernel.send(f"kernel_long_atomic_fetch_add {paused} 1")
        time.sleep(seconds)
        pes[paused].process.send_signal(signal.SIGCONT)
        self.assertEqual({pe.answer() for pe in others}, {0, 1})
        self.assert_works_and_finalize(pes)
        return "".join(pe.errors() for pe in pes)

    def check_others_go_on(self, seconds):
        """Two wait for one that is late: in a collective on their team, and for a word."""
        pes = self.job(4, HIP_PE)
        ask_all(pes, "calloc 1 8; split 1 1")
        self.leave(pes[0])
        late, *waiters = pes[1:]
        waiters[0].send("barrier")
        waiters[1].send("start_long_wait_until 1; synchronize; barrier")
        time.sleep(seconds)
        late.send("long_p 3 1; barrier")
        for pe in pes[1:]:
            self.assertEqual(pe.answer(), 0)
        for pe in pes[1:]:
            self.leave(pe)


class Paused(AbsenceTest):
    """These need RO."""

    def test_a_peer_outlasts_the_proxys_patience(self):
        self.assertEqual(self.check_pause(2, 2.5, RO_PEER_TIMEOUT=1), "")

    def test_so_does_the_hub(self):
        self.assertEqual(self.check_pause(0, 2.5, RO_PEER_TIMEOUT=1), "")

    def test_a_peer_that_runs_without_its_proxy_ends_the_job(self):
        asker, held = self.job(2, RO_PEER_TIMEOUT=1)
        ask_all([asker, held], "malloc 8")
        (proxy,) = (
            int(task.name)
            for task in (held.proc / "task").iterdir()
            if (task / "comm").read_text().strip() == "rocshmem-proxy"
        )
        ptrace = ctypes.CDLL(None).ptrace
        if ptrace(PTRACE_SEIZE, proxy, None, None) != 0:
            self.skipTest("this process may not trace its children")
        ptrace(PTRACE_INTERRUPT, proxy, None, None)
        os.waitpid(proxy, ALL_THREADS)
        asker.send("long_g 1")
        ending = asker.ending()
        if ptrace(PTRACE_DETACH, proxy, None, None) != 0:
            os.waitpid(proxy, ALL_THREADS)  # It has ended with its process.
        self.assert_fatal(ending, "PE 1 on", "has not answered", "ROCSHMEM_RO_PEER_TIMEOUT")


class PausedForMinutes(AbsenceTest):
    def test_with_no_variable_set(self):
        errors = self.check_pause(2, 150, TIMEOUT=UNSET, BOOTSTRAP_TIMEOUT=UNSET)
        self.assertNotIn("error", errors)


class Departed(AbsenceTest):
    def test_waits_for_a_late_pe_go_on(self):
        self.check_others_go_on(SECONDS_TO_BE_SURE)


class DepartedLongAgo(AbsenceTest):
    def test_waits_for_a_late_pe_go_on(self):
        self.check_others_go_on(20)

    def test_a_wait_for_a_word_ends_the_job_once_no_pe_could_write_it(self):
        pes = self.job(3, HIP_PE)
        ask_all(pes, "calloc 1 8")
        self.leave(pes[0])
        pes[1].send("long_wait_until 1")
        pes[2].send("start_long_wait_until 1; synchronize")
        for pe in pes[1:]:
            self.assert_fatal(pe.ending(), "PE 0 exited without")


class DepartedOverTheNetwork(AbsenceTest):
    def test_a_get_from_it_ends_the_job(self):
        for get in ("long_g 1", "kernel_long_g 1"):
            with self.subTest(get):
                stayer, leaver = self.job(2, HIP_PE)
                ask_all([stayer, leaver], "malloc 8")
                self.leave(leaver)
                stayer.send(get)
                self.assert_fatal(stayer.ending(), "PE 1 exited without")
