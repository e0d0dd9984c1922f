"""Start-up among strangers on the job's own ports, with too few files, and with a PE that dies."""

import contextlib
import random
import resource
import signal
import socket
import struct
from pathlib import Path

from runtime.pes import (
    HIP_PE,
    LOOPBACK,
    JobTest,
    await_true,
    join,
    listening_ports,
    mpirun_command,
    open_files,
)

CROWD = 300  # more than the library keeps waiting
HELLO_BYTES = 96


def count_sockets(pe):
    return sum("socket" in file for file in open_files(pe.proc))


class Strangers(JobTest):
    def pester(self, port, protocol):
        """The last stranger greets as PE 1 of 2 would, but without the secret."""
        impostor = (protocol + bytes(16) + struct.pack("ii", 1, 2)).ljust(HELLO_BYTES, b"\0")
        junk = [b"hello", random.Random(1).randbytes(4096)]
        for words in [b""] * 100 + [b"r"] * CROWD + junk + [impostor]:
            connection = socket.create_connection((LOOPBACK, port))
            self.addCleanup(connection.close)
            connection.sendall(words)
        socket.create_connection((LOOPBACK, port)).close()
        return connection

    def assert_is_dropped(self, connection):
        connection.settimeout(60)
        with contextlib.suppress(ConnectionResetError):
            while connection.recv(4096):
                pass

    def test_at_the_makers_port_and_at_pe_0s(self):
        pes = self.processes(2)
        id_file = self.make_id(pes[0])
        pes[0].send(f"join 0 2 {id_file}")
        await_true(lambda: len(listening_ports(pes[0].proc)) == 2, "PE 0 to listen")
        protocol = id_file.read_bytes()[:8]
        impostors = [self.pester(port, protocol) for port in listening_ports(pes[0].proc)]
        self.assertEqual([pes[1].ask(f"join 1 2 {id_file}"), pes[0].answer()], [0, 0])
        for impostor in impostors:
            self.assert_is_dropped(impostor)
        self.assert_works_and_finalize(pes)
        self.assertEqual(listening_ports(pes[0].proc), [])

    def test_at_the_port_of_a_job_under_mpirun(self):
        (maker,) = self.processes(1)
        protocol = self.make_id(maker).read_bytes()[:8]
        log, pid, go = self.new_file(), self.new_file(), self.folder / "go"
        rest = "init; barrier_all; finalize; mpi_finalize"
        scripts = [
            f"mpi_init; write_pid 0 0 {pid}; {rest}",
            f"mpi_init; hold_bcast 0 0 {go}; {rest}",
        ]
        job = self.launch(mpirun_command(scripts, HIP_PE), log)
        hub = Path(f"/proc/{int(await_true(pid.read_text, 'MPI to start'))}")
        (port,) = await_true(lambda: listening_ports(hub), "PE 0 to listen")
        self.assert_is_dropped(self.pester(port, protocol))
        go.touch()
        self.assertEqual((job.wait(), log.read_text()), (0, ""))


class Deaths(JobTest):
    def test_those_at_the_meeting_and_those_who_come_later_hear_who_died(self):
        maker, early, victim, late = self.processes(4)
        id_file = self.make_id(maker)
        early.send(f"join 0 3 {id_file}")
        victim.send(f"join 1 3 {id_file}")
        await_true(lambda: count_sockets(maker) == 3, "both to greet")
        victim.process.kill()
        self.assertNotIn(0, [early.answer(), late.ask(f"join 2 3 {id_file}")])
        for pe in (early, late):
            self.assert_says(pe.errors(), "error", "PE 1 has died")


class Slow(JobTest):
    def test_a_pe_that_dies_after_the_meeting_is_named_by_all(self):
        pes = self.processes(3)
        id_file = self.make_id(pes[0])
        pes[2].send(f"join 2 3 {id_file}")
        await_true(lambda: count_sockets(pes[0]) == 2, "it to greet")
        pes[2].process.send_signal(signal.SIGSTOP)  # so that it never reads where PE 0 listens
        self.addCleanup(pes[2].process.kill)
        self.assertNotIn(0, join(pes[:2], id_file, [(0, 3), (1, 3)]))
        for pe in pes[:2]:
            self.assert_says(pe.errors(), "error", "PE 2(?! of)")


class Files(JobTest):
    @staticmethod
    def limit(pe, soft, hard):
        pe.ask("my_pe")  # It has loaded its libraries.
        resource.prlimit(pe.process.pid, resource.RLIMIT_NOFILE, (soft, hard))

    def test_a_low_soft_limit_is_raised(self):
        pes = self.processes(3)
        for pe in pes:
            self.limit(pe, 6, 1000)
        self.assert_works_and_finalize(self.start(pes))

    def test_a_low_hard_limit_is_named_at_once(self):
        maker, hub = self.processes(2)
        self.limit(maker, 1024, 1024)
        self.limit(hub, 1024, 1024)
        self.assertNotEqual(hub.ask(f"join 0 4096 {self.make_id(maker)}"), 0)
        self.assert_says(hub.errors(), "PE 0 keeps", "4096 PEs", "`ulimit -n` to 12800")
        self.assert_says(hub.errors(), "maker", "4096 PEs", "`ulimit -n` there to 12800")
