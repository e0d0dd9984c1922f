"""One PE is killed at a random moment. The others end soon, name it, and leave nothing behind.

ROCSHMEM_TEST_KILLS is the number of jobs, and ROCSHMEM_TEST_SEED chooses who dies and when."""

import itertools
import os
import random
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from unittest import mock

from runtime.pes import HIP_PE, JobTest, await_true, is_alive, mpirun_command, open_files
from support.programs import NETWORK

PES = 3
MPI_SEGMENTS = ("vader_segment", "sm_segment")
LIMIT_SECONDS = 10
SET_UP = "malloc 1000000; use_world_team"
COLLECTIVES = (
    "barrier_all; start_barrier_all_wg; start_fcollectmem_on_stream 8; "
    "start_fcollectmem_on_stream 100000; synchronize; repeat 5"
)
TRANSFERS = (
    "kernel_putmem_wg {0} 512; kernel_long_atomic_fetch_add {0} 1; putmem_on_stream {0} 500000; "
    "getmem {0} 512; repeat 4"
)
# A kill comes within this many seconds of the phase's start, and as likely in any decade of that.
PHASES = {"init": 0.3, "collective": 0.1, "transfer": 0.1, "finalize": 0.03}


def processes_in(sessions):
    found = []
    for proc in Path("/proc").glob("[0-9]*"):
        try:
            if os.getsid(int(proc.name)) in sessions and is_alive(proc):
                found.append(proc)
        except ProcessLookupError:
            pass
    return found


def shared_memory(creators=None):
    """Whatever else runs here has names too, but only for a while."""
    segments = [row.split() for row in Path("/proc/sysvipc/shm").read_text().splitlines()[1:]]
    if creators is not None:
        segments = [row for row in segments if int(row[4]) in creators]
    own = {f"System V segment {row[1]}" for row in segments}
    # The job's own MPI keeps its files in the folder that is checked apart.
    return own | {name for name in os.listdir("/dev/shm") if not name.startswith(MPI_SEGMENTS)}


class Kills(JobTest):
    def script(self, rank, start, phase, folder):
        """Each PE writes its pid just before the phase."""
        ready = f"write_pid 0 0 {folder}/pid{rank}"
        if phase == "init":
            return f"{start[0]}; {ready}; {start[1]}; {SET_UP}; {COLLECTIVES}"
        work = {
            "collective": COLLECTIVES,
            "transfer": TRANSFERS.format((rank + 1) % PES),
            "finalize": "finalize",
        }
        return f"{'; '.join(start)}; {SET_UP}; {ready}; barrier_all; {work[phase]}"

    def start_job(self, launched, phase, victim, folder):
        """Gives the processes and their logs."""
        scripts = []
        for rank in range(PES):
            if launched:
                start = ("mpi_init", "init")
            else:
                made = f"{folder}/made"
                meet = (
                    f"await_file 0 0 {made}"
                    if rank
                    else f"make_id {folder}/id; write_pid 0 0 {made}"
                )
                gate = f"await_file 0 0 {folder}/go; " if phase == "init" and rank != victim else ""
                start = (meet, f"{gate}join {rank} {PES} {folder}/id")
            end = (
                f"; await_file 0 0 {folder}/never"
                if rank == victim
                else "; mpi_finalize" * launched
            )
            scripts.append(self.script(rank, start, phase, folder) + end)
        commands = [[HIP_PE, *script.split("; ")] for script in scripts]
        if launched:
            commands = [mpirun_command(scripts, HIP_PE)]
        logs = [folder / f"log{i}" for i in range(len(commands))]
        return [self.launch(*pair) for pair in zip(commands, logs, strict=True)], logs

    @staticmethod
    def await_phase(launched, phase, folder):
        """Gives the PEs' pids."""
        files = [folder / f"pid{rank}" for rank in range(PES)]
        pids = [
            int(await_true(lambda f=f: f.exists() and f.read_text(), f, pause=1e-4)) for f in files
        ]
        if phase == "init" and not launched:
            # No one can miss a PE that has not yet greeted the id's maker.
            maker = Path(f"/proc/{pids[0]}")
            await_true(lambda: sum("socket" in f for f in open_files(maker)) > 1, "a greeting")
            (folder / "go").touch()
        return pids

    def check_words(self, launched, phase, victim, statuses, errors):
        named = rf"rocshmem: error: PE \d of {PES}: .*PE {victim}\b"
        if launched:
            self.assertNotEqual(statuses, [0])
            # Inside MPI's own calls, only the launcher can speak.
            by_mpirun = rf"|process rank {victim} with" if phase in ("init", "finalize") else ""
            self.assertRegex(errors[0], named + by_mpirun)
            return
        del statuses[victim], errors[victim]
        for status, text in zip(statuses, errors, strict=True):
            if (phase, status, text) != ("finalize", 0, ""):  # The victim had done its part.
                self.assertEqual(status, 1, text)
                # One that comes after the meeting has ended finds no one to tell it why.
                self.assertRegex(text, named + "|maker .* does not answer")
        if phase != "finalize":
            self.assertRegex("".join(errors), named)

    def kill_one(self, launched, phase, victim, delay):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        temporary = folder / "tmp"
        temporary.mkdir()
        before = shared_memory()  # An older segment may bear a pid that the job gets again.
        places = {"TMPDIR": str(temporary), "OMPI_MCA_btl_vader_backing_directory": str(temporary)}
        # On a shared fabric, packets for a dead PE would reach the next job.
        places["SOFTNIC_FABRIC"] = str(folder / "fabric")
        if phase == "init":
            # UCX fills a new segment before it unlinks it, so a kill in between leaves the file.
            places["UCX_POSIX_DIR"] = str(folder)
        with mock.patch.dict(os.environ, places):
            processes, logs = self.start_job(launched, phase, victim, folder)
        pids = self.await_phase(launched, phase, folder)
        time.sleep(delay)
        os.kill(pids[victim], signal.SIGKILL)
        deadline = time.monotonic() + LIMIT_SECONDS
        try:
            statuses = [process.wait(deadline - time.monotonic()) for process in processes]
        except subprocess.TimeoutExpired:
            for process in processes:
                process.terminate()
            self.fail("the job hangs:\n" + "".join(log.read_text() for log in logs))
        took = time.monotonic() - deadline + LIMIT_SECONDS
        errors = [log.read_text() for log in logs]
        first = re.search("rocshmem: .{,80}", "".join(errors))
        print(f"{phase}, mpirun {launched}, PE {victim}: {took:.1f} s: {first and first[0]}")
        self.check_words(launched, phase, victim, statuses, errors)

        # Sockets and nameless memory go with their processes.
        sessions = {process.pid for process in processes}
        await_true(lambda: not processes_in(sessions), "the job's processes to end")
        self.assertEqual(list(temporary.iterdir()), [])
        left = shared_memory(pids) - before
        await_true(lambda: not left & shared_memory(pids), f"{left} to go")

    def test_random_kills(self):
        seed = os.environ.get("ROCSHMEM_TEST_SEED", "1")
        dice = random.Random(seed + NETWORK)
        cases = list(itertools.product((False, True), PHASES))
        dice.shuffle(cases)
        count = int(os.environ["ROCSHMEM_TEST_KILLS"])
        for launched, phase in itertools.islice(itertools.cycle(cases), count):
            victim, delay = dice.randrange(PES), PHASES[phase] * 1000 ** -dice.random()
            with self.subTest(seed=seed, mpirun=launched, phase=phase, victim=victim, delay=delay):
                self.kill_one(launched, phase, victim, delay)
