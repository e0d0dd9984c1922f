"""Starts the programs c_pe and hip_pe, under mpirun or one by one, and reads what they say."""

import contextlib
import itertools
import os
import re
import signal
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path

from support.programs import BACKEND, BUILD, LAUNCHER, NETWORK, one_rank_each

C_PE = BUILD / "tests/runtime/c_pe"
HIP_PE = BUILD / "tests/runtime/hip_pe"
HEAP_BYTES = 8 << 20
PATIENCE_SECONDS = 90
UNSET = object()  # as a variable's value
BACKENDS = ("gda", "ro", "ipc")  # in the order of BackendType
LOOPBACK = "127.0.0.1"
LOOPBACK_IN_PROC = "0100007F"
LISTENING = "0A"

only_on_cpu = unittest.skipUnless(os.environ["ROCSHMEM_TEST_PLATFORM"] == "cpu", "needs cpu")


def environment(variables):
    """The time-outs make a stuck job end itself: killing a spinning kernel can upset a GPU."""
    sizes = {"HEAP_SIZE": HEAP_BYTES, "TEAM_SCRATCH_SIZE": "512K"}
    settings = sizes | {"TIMEOUT": 40, "BOOTSTRAP_TIMEOUT": 40} | variables
    given = {f"ROCSHMEM_{name}": str(value) for name, value in settings.items() if value != UNSET}
    return os.environ | given


def await_true(condition, what, pause=0.01):
    """Gives the first true value of condition()."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(pause)
    return value


def is_alive(proc):
    try:
        return (proc / "stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def open_files(proc):
    """What a process has open, given its folder of /proc."""
    files = []
    for link in (proc / "fd").iterdir():
        with contextlib.suppress(FileNotFoundError):  # It has just been closed.
            files.append(os.readlink(link))
    return files


def listening_ports(proc):
    """The ports of this process's own listeners, which must all be on loopback."""
    files = open_files(proc)
    rows = [line.split() for line in (proc / "net/tcp").read_text().splitlines()[1:]]
    own = [
        row[1].split(":") for row in rows if row[3] == LISTENING and f"socket:[{row[9]}]" in files
    ]
    if any(address != LOOPBACK_IN_PROC for address, _ in own):
        raise AssertionError(f"listens beyond loopback: {own}")
    return [int(port, 16) for _, port in own]


@dataclass
class Outcome:
    status: int
    output: str
    errors: str

    def answers(self, command):
        """What every PE answered to the command; in order only within one PE."""
        return [int(n) for n in re.findall(rf"^{command} (-?\d+)$", self.output, re.MULTILINE)]


def run(words, **variables):
    done = subprocess.run(
        words,
        env=environment(variables),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def run_alone(script, program=C_PE, **variables):
    """A script is commands with semicolons between."""
    return run([program, *script.split("; ")], **variables)


def mpirun_command(scripts, program):
    """Runs one script on each rank."""
    return [LAUNCHER, *one_rank_each(*([program, *script.split("; ")] for script in scripts))]


def mpirun(scripts, program=C_PE, **variables):
    return run(mpirun_command(scripts, program), **variables)


class Pe:
    """A process that takes its commands one at a time."""

    def __init__(self, log, program, variables):
        self.log = log
        self.unanswered = 0
        with log.open("w") as errors:
            self.process = subprocess.Popen(
                [program],
                env=environment(variables),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.proc = Path(f"/proc/{self.process.pid}")

    def send(self, script):
        commands = script.split("; ")
        self.process.stdin.write("\n".join(commands) + "\n")
        self.process.stdin.flush()
        self.unanswered += len(commands)

    def answer(self):
        """Waits for all commands so far, and gives the last one's answer."""
        lines = [self.process.stdout.readline() for _ in range(self.unanswered)]
        self.unanswered = 0
        if not lines[-1]:
            raise AssertionError(f"ended with {self.process.wait()}: {self.errors()}")
        return int(lines[-1].split()[1])

    def ask(self, script):
        self.send(script)
        return self.answer()

    def errors(self):
        return self.log.read_text()

    def ending(self):
        """Waits for the process to end by itself."""
        status = self.process.wait(PATIENCE_SECONDS)
        return Outcome(status, self.process.stdout.read(), self.errors())

    def close(self):
        with self.process:
            try:
                self.process.communicate(timeout=PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                self.process.kill()
                raise

    def catches(self, number):
        caught = re.search(r"SigCgt:\s+(\w+)", (self.proc / "status").read_text())[1]
        return bool(int(caught, 16) >> number - 1 & 1)

    def stop(self):
        self.process.send_signal(signal.SIGSTOP)
        await_true(lambda: "T (stopped)" in (self.proc / "status").read_text(), "it to stop")

    def kibibytes(self, field):
        return int(re.search(rf"{field}:\s+(\d+)", (self.proc / "status").read_text())[1])


def ask_all(pes, script):
    for pe in pes:
        pe.send(script)
    return [pe.answer() for pe in pes]


def join(pes, id_file, places=None):
    """Gives each PE's status. A place is a rank and a size; by default they are the right ones."""
    places = places or [(rank, len(pes)) for rank in range(len(pes))]
    for pe, (rank, size) in zip(pes, places, strict=True):
        pe.send(f"join {rank} {size} {id_file}")
    return [pe.answer() for pe in pes]


class JobTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.hosts = itertools.cycle(("host1", "host2"))

    def new_file(self):
        path = self.folder / f"file{len(list(self.folder.iterdir()))}"
        path.touch()
        return path

    def next_place(self):
        """With no launcher to put them on two hosts, the PEs of a mixed job take turns to pose."""
        is_mixed = NETWORK.endswith(("_mixed", "_posed"))
        return {"BOOTSTRAP_HOSTID": next(self.hosts)} if is_mixed else {}

    def processes(self, count, program=C_PE, **variables):
        pes = [Pe(self.new_file(), program, self.next_place() | variables) for _ in range(count)]
        for pe in pes:
            self.addCleanup(pe.close)
        return pes

    def make_id(self, maker):
        id_file = self.new_file()
        self.assertEqual(maker.ask(f"make_id {id_file}"), 0, maker.errors())
        return id_file

    def start(self, pes, id_file=None):
        statuses = join(pes, id_file or self.make_id(pes[0]))
        self.assertEqual(statuses, [0] * len(pes), [pe.errors() for pe in pes])
        if len(pes) > 1:
            self.assertEqual({BACKENDS[n] for n in ask_all(pes, "backend")}, {BACKEND})
        return pes

    def launch(self, command, log, **variables):
        """Starts a command in a session of its own, with its errors going to the file `log`."""
        with log.open("w") as errors:
            process = subprocess.Popen(
                command,
                env=environment(variables),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def job(self, count, program=C_PE, **variables):
        """A running job from a unique id, with no launcher."""
        return self.start(self.processes(count, program, **variables))

    def assert_works_and_finalize(self, pes):
        self.assertEqual(ask_all(pes, "my_pe"), list(range(len(pes))))
        before = sum(ask_all(pes, "network_commands"))
        failures = ask_all(pes, "use_every_family")
        self.assertEqual(failures, [0] * len(pes), [pe.errors() for pe in pes])
        if len(pes) > 1:
            self.assertEqual(sum(ask_all(pes, "network_commands")) > before, bool(NETWORK))
        ask_all(pes, "finalize")

    def assert_clean(self, outcome):
        self.assertEqual((outcome.status, outcome.errors), (0, ""))

    def assert_says(self, errors, *patterns):
        """One of the library's messages must match every pattern, each as whole words."""
        wanted = [re.compile(rf"(?<![\w-])(?:{pattern})(?!\d)") for pattern in patterns]
        messages = re.findall(r"^rocshmem: .*", errors, re.MULTILINE)
        if not any(all(pattern.search(m) for pattern in wanted) for m in messages):
            self.fail(f"no message has all of {patterns}:\n{errors}")

    def assert_fatal(self, outcome, *patterns):
        self.assertEqual(outcome.status, 1, outcome.errors)
        self.assert_says(outcome.errors, "error", *patterns)
