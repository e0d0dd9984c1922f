"""A peer that dies, or a link that goes down, ends the job with that PE's number and node."""

import os
import re
import shlex
import signal

from runtime.pes import C_PE, HIP_PE, JobTest, ask_all, run
from support.programs import LAUNCHER


class DeadPeer(JobTest):
    def test_the_others_name_it_whatever_they_are_doing(self):
        for victim, host in ((1, "host2"), (0, "host1")):
            self.hosts = iter(("host1", "host2", "host1"))
            with self.subTest(victim):
                pes = self.job(3, HIP_PE)
                ask_all(pes, "malloc 64")
                # Stopped first, so that the atomic is under way when it dies.
                dying = pes.pop(victim).process
                dying.send_signal(signal.SIGSTOP)
                pes[0].send(f"kernel_long_atomic_fetch_add {victim} 1; barrier_all")
                pes[1].ask("my_pe")
                dying.send_signal(signal.SIGKILL)
                for pe in pes:
                    self.assert_fatal(pe.ending(), f"PE {victim}(?! of)", host)

    def test_in_the_middle_of_a_pipeline(self):
        self.hosts = iter(("host1", "host2", "host1"))
        pes = self.job(3)
        block = 1 << 20
        ask_all(pes, f"malloc {4 * block}")
        ask_all(pes, "use_world_team")
        # The victim has begun, and the others have calls left that it never makes.
        for pe, calls in zip(pes, (9, 8, 9), strict=True):
            for _ in range(calls):
                pe.ask(f"start_fcollectmem_on_stream {block}")
        pes.pop(1).process.send_signal(signal.SIGKILL)
        for pe in pes:
            self.assert_fatal(pe.ending(), "PE 1(?! of)", "host2")


class OneCore(JobTest):
    def warnings(self, *prefix):
        job = run([LAUNCHER, "-np", "2", *prefix, C_PE, "init", "finalize"])
        self.assertEqual(job.status, 0, job.errors)
        return len(re.findall("warning: .*bound to one core", job.errors))

    def test_draws_a_warning(self):
        cores = os.sched_getaffinity(0)
        self.assertEqual(self.warnings("taskset", "-c", str(min(cores))), 2)
        self.assertEqual(self.warnings(), 2 if len(cores) == 1 else 0)


class CutLink(JobTest):
    def expect_an_end(self, afterwards):
        cut = self.folder / "cut"
        script = f"init; malloc 64; barrier_all; my_pe; await_file 0 0 {cut}; {afterwards}"
        pe = shlex.join([str(C_PE), *script.split("; ")])
        # Only the second node of two-hosts has this name, so no other machine's link is touched.
        cut_link = f'[ "$(hostname)" = host2 ] && ip link set eth0 down && touch {cut}'
        shell = f'{pe} | while read -r line; do [ "$line" != "my_pe 1" ] || {{ {cut_link}; }}; done'
        # The library's own time-out of 30 s would give another message.
        job = run([LAUNCHER, "-np", "2", "bash", "-o", "pipefail", "-c", shell], TIMEOUT=30)
        self.assertEqual(job.status, 1, job.errors)
        either_way = r"error: (PE 0 of 2: .*PE 1\b.*host2|PE 1 of 2: .*PE 0\b.*host1)"
        self.assertRegex(job.errors, either_way)
        self.assertNotIn("ROCSHMEM_TIMEOUT", re.findall(r"\w+", job.errors))

    def test_while_a_get_is_under_way(self):
        self.expect_an_end("long_g 1; barrier_all")

    def test_while_nothing_is_sent(self):
        self.expect_an_end("long_wait_until 1")
