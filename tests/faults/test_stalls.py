"""What a job that is stuck says: on SIGUSR1, on a time-out, and after a minute."""

import re
import signal
import time

from runtime.pes import HIP_PE, UNSET, JobTest, ask_all, await_true, mpirun_command

WORLD = r"this collective on the team ROCSHMEM_TEAM_WORLD of \d PEs"
WAITED = r"has waited \d+\.\d s for"
FIRST_THREAD = re.escape("thread (0, 0, 0) of block (0, 0, 0)")


def word(address):
    return rf"the word at {address:#x} \(heap offset \d+\)"


class StallTest(JobTest):
    def report(self, pes, *wanted, asked=0):
        """Sends SIGUSR1 until each PE's report has its pattern: the waits may not have begun yet.
        Gives the reports."""
        for _ in range(20):
            starts = [len(pe.errors()) for pe in pes]
            pes[asked].process.send_signal(signal.SIGUSR1)
            for pe, start in zip(pes, starts, strict=True):
                await_true(lambda pe=pe, start=start: pe.errors()[start:], "a report")
            time.sleep(0.05)  # for its further lines
            reports = [pe.errors()[start:] for pe, start in zip(pes, starts, strict=True)]
            if all(re.search(*pair) for pair in zip(wanted, reports, strict=True)):
                return reports
        self.fail(f"the reports lack {wanted}:\n{''.join(reports)}")

    def stop(self, pe):
        self.addCleanup(pe.process.send_signal, signal.SIGCONT)
        pe.stop()

    def assert_goes_on(self, pes):
        ask_all(pes, "synchronize; barrier_all; finalize")
        for pe in pes:
            self.assertNotRegex(pe.errors(), "rocshmem: (error|warning)")


class Reports(StallTest):
    def test_every_kind_of_collective_names_all_who_have_not_arrived(self):
        pes = self.job(5, HIP_PE)
        ask_all(pes, "malloc 1000000; use_world_team")
        for call, who, script in (
            ("barrier_all", "the host", "barrier_all"),
            (
                "barrier_all_wg",
                r"thread \(\d, 0, 0\) of block \(0, 0, 0\).*",
                "start_barrier_all_wg",
            ),
            ("fcollectmem_on_stream", "a stream call", "start_fcollectmem_on_stream 8"),
            ("fcollectmem_on_stream", "a stream call", "start_fcollectmem_on_stream 100000"),
        ):
            with self.subTest(script):
                for rank in (0, 2, 3):
                    pes[rank].send(script)
                waits = (
                    rf"\Arocshmem: status: PE \d of 5: rocshmem_{call}: {who} {WAITED} "
                    rf"PE 1, PE 4, which have not arrived at {WORLD}\.\n\Z"
                )
                idle = ("PE 1 has no waits", "PE 4 has no waits")
                self.report(pes, waits, idle[0], waits, waits, idle[1], asked=3)
                for rank in (1, 4):
                    pes[rank].send(script)
                ask_all(pes, "synchronize")
        self.assert_goes_on(pes)

    def test_a_time_out_tells_teams_apart_and_the_host_from_kernels(self):
        pes = self.job(5, HIP_PE, TIMEOUT=2)
        ask_all(pes, "split 0 2")
        pes[2].send("start_barrier_on_stream")
        pes[4].send("split 0 2")  # which is a third team with these members
        pes[0].send("barrier")
        pes[3].send("barrier_all")
        endings = [pe.ending() for pe in pes]
        team = "the team of 3 PEs from PE 0 with stride 2"
        self.assert_fatal(endings[0], "rocshmem_barrier", "for PE 2, PE 4, which have not", team)
        self.assert_fatal(endings[1], "PE 1 has no waits")
        self.assert_fatal(endings[2], "rocshmem_barrier_on_stream", "for PE 0, PE 4, which", team)
        self.assert_fatal(endings[3], "for PE 0, PE 1, PE 2, PE 4, which", WORLD)
        self.assert_fatal(endings[4], "rocshmem_team_split_strided", "for PE 0, PE 2, which", team)

    def test_waits_on_words_and_many_threads_give_a_few_lines(self):
        pes = self.job(4, HIP_PE)
        words = ask_all(pes, "calloc 8 8; seek 0")
        pes[3].ask("long_p 2 41; quiet")
        pes[0].send("start_crowd 5 1")
        pes[1].send("start_crowd 1 8")
        pes[2].send("start_signal_wait_until_on_stream 42")
        pes[3].send("long_wait_until -7")
        reports = self.report(
            pes,
            rf"rocshmem_long_wait_until: thread .* the first of 1024 threads, {WAITED} "
            rf"{word(words[0])} to be == 1; it is 0\.\n.*: 256 more threads wait",
            rf"(?s){FIRST_THREAD}, the first of 32 threads, {WAITED} {word(words[1])}"
            rf".*thread \(3, 0, 0\).*{word(words[1] + 24)}.* 128 more wait for other things",
            rf"wait_until_on_stream: a stream call {WAITED} {word(words[2])} to be >= 42; it is 41",
            rf"long_wait_until: the host {WAITED} {word(words[3])} to be == -7; it is 0",
        )
        self.assertEqual([report.count("\n") for report in reports], [2, 4, 1, 1])
        releases = "; ".join(f"seek {8 * i}; long_p 1 1" for i in range(8))
        pes[0].ask(f"long_p 0 1; long_p 2 42; long_p 3 -7; {releases}; quiet")
        self.assert_goes_on(pes)


class OverTheNetwork(StallTest):
    def test_a_kernel_and_the_host_wait_for_a_peer_that_is_stopped(self):
        pes = self.job(3, HIP_PE)
        ask_all(pes, "malloc 8")
        self.stop(pes[1])
        pes[0].send("start_long_g 1")
        pes[2].send("long_g 1")
        self.report(
            pes[::2],
            rf"rocshmem_long_g: {FIRST_THREAD} {WAITED} an answer over the network from PE 1 on",
            rf"rocshmem_long_g: the host {WAITED} (an answer over )?the network",
        )
        pes[1].process.send_signal(signal.SIGCONT)
        self.assert_goes_on(pes)


class Signal(StallTest):
    def test_the_program_keeps_a_signal_that_it_handles_or_ignores(self):
        pes = early, late, deaf = self.processes(3)
        early.ask("handle_sigusr1")
        deaf.ask("ignore_sigusr1")
        self.start(pes)
        late.ask("handle_sigusr1")
        for count, script in enumerate(("barrier_all", "finalize"), 1):
            ask_all(pes, script)
            for pe in pes:
                pe.process.send_signal(signal.SIGUSR1)
            self.assertEqual(ask_all(pes, "sigusr1_count"), [count, count, 0])
        self.assertEqual([pe.errors() for pe in pes], [""] * 3)

    def test_each_world_answers_and_the_last_gives_the_signal_back(self):
        pes = self.job(2)
        self.assertEqual(pes[1].ask("open_communicator"), 0)
        both = r"(?s)(?=.*PE 1 has no waits in its job of 2)(?=.*PE 0 has no waits in its job of 1)"
        self.report(pes, "PE 0 has no waits", both, asked=1)
        ask_all(pes, "finalize")
        self.assertEqual([pe.catches(signal.SIGUSR1) for pe in pes], [False, True])
        self.assertEqual(pes[1].ask("close_communicator"), 0)
        self.assertFalse(pes[1].catches(signal.SIGUSR1))

    def test_mpirun_passes_it_on_and_the_job_goes_on(self):
        log, ready, go = self.new_file(), self.new_file(), self.folder / "go"
        late = f"write_pid 0 0 {ready}; await_file 0 0 {go}; "
        scripts = [f"init; barrier_all; {step}barrier_all; finalize" for step in ("", late)]
        job = self.launch(mpirun_command(scripts, HIP_PE), log)
        await_true(ready.read_text, "the job to start")
        job.send_signal(signal.SIGUSR1)
        for words in ("status: PE 0 of 2: ", "PE 1 has no waits"):
            await_true(lambda words=words: words in log.read_text(), words)
        go.touch()
        self.assertEqual(job.wait(), 0, log.read_text())


class Slow(StallTest):
    def test_a_long_wait_draws_one_warning_and_goes_on(self):
        pes = self.job(3, HIP_PE, TIMEOUT=UNSET)
        pes[1].send("start_barrier_all_wg")
        await_true(lambda: "has waited" in pes[1].errors(), "the warning")
        time.sleep(2)  # for any that must not follow
        ask_all(pes[::2], "start_barrier_all_wg")
        ask_all(pes, "synchronize; finalize")
        self.assertRegex(
            pes[1].errors(),
            r"\Arocshmem: warning: PE 1 of 3: watchdog: a wait has lasted 60 s.*_TIMEOUT\.\n"
            r"rocshmem: warning: PE 1 of 3: rocshmem_barrier_all_wg: thread .* has waited "
            rf"6\d\.\d s for PE 0, PE 2, which have not arrived at {WORLD}\.\n\Z",
        )
        self.assertEqual([pe.errors() for pe in pes[::2]], ["", ""])

    def test_a_later_long_wait_draws_another_warning(self):
        waiter, late = self.job(2, TIMEOUT=UNSET)
        for count in (1, 2):
            waiter.send("barrier_all")
            await_true(lambda n=count: waiter.errors().count("has waited") == n, "the warning")
            late.ask("barrier_all")
        ask_all([waiter, late], "finalize")
        self.assertEqual(waiter.errors().count("a wait has lasted 60 s"), 2)

    def test_a_long_run_of_absent_pes_is_a_range(self):
        pes = self.job(8)
        pes[1].send("barrier_all")
        idle = ["no waits"] * 6
        self.report(pes, "no waits", "for PE 0, PE 2 to PE 7, which have not", *idle)
        pes[0].send("global_exit 0")

    def test_a_stopped_member_has_not_arrived_and_a_stopped_hub_leaves_doubt(self):
        for stopped, words in (
            (2, "PE 2, which has not arrived at"),
            (0, "PE 0, and perhaps others"),
        ):
            with self.subTest(stopped):
                pes = self.job(3)
                self.stop(pes[stopped])
                others = pes[:stopped] + pes[stopped + 1 :]
                for pe in others:
                    pe.send("barrier_all")
                self.report(others[:1], f"{WAITED} ({words}|.* the network)")
                pes[stopped].process.send_signal(signal.SIGCONT)
                pes[stopped].send("barrier_all")
                self.assert_goes_on(pes)

    def test_a_stopped_pe_is_named_when_no_collective_waits_for_it(self):
        for stopped, asked in ((2, 0), (0, 1)):
            with self.subTest(stopped):
                pes = self.job(3)
                self.stop(pes[stopped])
                self.report([pes[asked]], f"status: .*watchdog: no answer from PE {stopped}: ")
                pes[stopped].process.send_signal(signal.SIGCONT)
                self.assert_goes_on(pes)

    def test_a_lock(self):
        pes = self.job(2)
        locks = ask_all(pes, "calloc 1 8; seek 0")
        pes[0].ask("set_lock")
        pes[1].send("set_lock")
        self.report(
            pes, "no waits", f"set_lock: the host {WAITED} the lock at {locks[1]:#x}.* 1 other"
        )
        pes[0].send("global_exit 0")

    def test_members_on_the_host_and_on_a_stream_do_not_meet(self):
        pes = self.job(2)
        ask_all(pes, "malloc 64; use_world_team")
        pes[0].send("start_barrier_on_stream")
        pes[1].send("barrier_all")
        self.report(pes, *(f"for PE {pe}, which has not arrived at {WORLD}" for pe in (1, 0)))
        pes[0].send("global_exit 0")
