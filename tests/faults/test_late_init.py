"""What init says while a PE is late, and when another dies meanwhile."""

import re
import signal
import time

from runtime.pes import HIP_PE, JobTest, await_true, listening_ports, mpirun_command

WAITED = r"init has waited \d+\.\d s for"


class LateTest(JobTest):
    def begin(self, count, held, **variables):
        """The PEs in `held` stand still in init until the file `self.gate` exists."""
        pes = self.processes(count, **variables)
        self.gate = self.folder / "gate"
        self.addCleanup(self.gate.touch)
        id_file = self.make_id(pes[0])
        for rank, pe in enumerate(pes):
            pe.send(
                f"hold_init 0 0 {self.gate}; " * (rank in held) + f"join {rank} {count} {id_file}"
            )
        await_true(lambda: not listening_ports(pes[0].proc), "all to connect")
        return pes

    @staticmethod
    def await_status(pe, words):
        """Asks again and again, since the PEs may not have got that far yet."""

        def says_so():
            pe.process.send_signal(signal.SIGUSR1)
            return re.search(f"status: .*{WAITED} {words}", pe.errors())

        await_true(lambda: pe.catches(signal.SIGUSR1), "init to take the signal")
        await_true(says_so, words, pause=0.05)

    def assert_starts(self, pes):
        self.assertEqual([pe.answer() for pe in pes], [0] * len(pes))
        self.assert_works_and_finalize(pes)

    def assert_loses(self, pes, victim):
        for pe in pes:
            self.assertNotEqual(pe.answer(), 0)
            errors = re.findall("rocshmem: error: .*", pe.errors())
            self.assertEqual(len(errors), 1, errors)
            self.assertIn(f"PE {victim} ended or stopped answering", errors[0])
            self.assertFalse(pe.catches(signal.SIGUSR1))


class Quick(LateTest):
    def test_the_signal_names_those_who_are_late(self):
        pes = self.begin(4, held=(1, 3))
        self.await_status(pes[0], r"PE 1, PE 3\. ")
        self.await_status(pes[2], "PE 0, which")
        self.gate.touch()
        self.assert_starts(pes)

    def test_the_signal_before_all_have_met(self):
        pes = self.processes(2)
        id_file = self.make_id(pes[0])
        pes[0].send(f"join 0 2 {id_file}")
        self.await_status(pes[0], "all PEs to call it")
        pes[1].send(f"join 1 2 {id_file}")
        self.assert_starts(pes)

    def test_a_death_is_noticed_behind_a_late_pe(self):
        for held, words in (((1, 2), r"PE 1, PE 2\. "), ((1,), r"PE 1\. ")):
            with self.subTest(held=held):
                pes = self.begin(4, held)
                self.await_status(pes[0], words)
                pes[2].process.kill()
                await_true(lambda pes=pes: "error" in pes[0].errors(), "PE 0 to notice")
                self.assert_loses(pes[::3], 2)
                self.gate.touch()
                self.assert_loses([pes[1]], 2)
                self.gate.unlink()


class OverTheNetwork(LateTest):
    def test_a_death_while_connecting_is_not_blamed_on_the_back_end(self):
        pes = self.begin(3, held=(1,))
        self.await_status(pes[0], r"PE 1\. ")
        self.addCleanup(pes[2].process.kill)
        pes[2].stop()  # It has introduced itself, and will miss the back end's first exchange.
        self.gate.touch()
        self.await_status(pes[0], r"PE 2\. ")
        pes[2].process.kill()
        self.assert_loses(pes[:2], 2)


class Slow(LateTest):
    def test_a_short_time_out_warns_once_after_10_s_and_ends_nothing(self):
        pes = self.begin(3, held=(1,), TIMEOUT=5)
        await_true(lambda: pes[0].errors() and pes[2].errors(), "the warnings")
        time.sleep(1)  # for any that must not follow
        self.gate.touch()
        self.assert_starts(pes)
        for pe, words in ((pes[0], r"PE 1\. "), (pes[2], "PE 0, which")):
            self.assertRegex(pe.errors(), rf"\Arocshmem: warning: .* 1\d\.\d s for {words}.*\n\Z")

    def test_under_mpirun_a_pe_that_has_not_connected_is_named(self):
        log, go = self.new_file(), self.folder / "go"
        rest = "init; finalize; mpi_finalize"
        scripts = [f"mpi_init; {step}{rest}" for step in ("", f"hold_bcast 0 0 {go}; ")]
        job = self.launch(mpirun_command(scripts, HIP_PE), log, TIMEOUT=10)
        await_true(log.read_text, "the warning")
        go.touch()
        self.assertEqual(job.wait(), 0)
        self.assertRegex(log.read_text(), rf"warning: PE 0 of 2: .*{WAITED} PE 1\. ")

    def test_the_list_comes_after_a_minute_and_when_init_gives_up(self):
        pes = self.begin(3, held=(1, 2), TIMEOUT=0, BOOTSTRAP_TIMEOUT=10)
        self.assertNotEqual(pes[0].answer(), 0)
        self.assertRegex(
            pes[0].errors(),
            r"\Arocshmem: warning: .* 6\d\.\d s for PE 1, PE 2\. .*\n"
            r"rocshmem: error: .* 13\d\.\d s for PE 1, PE 2\. .*BOOTSTRAP_TIMEOUT.*\n"
            r"rocshmem: error: .*PE 1 ended or stopped answering.*\n\Z",
        )
