"""scripts/two-hosts, with shell commands for ranks."""

import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from programs import SOURCE, ProgramTest

TWO_HOSTS = SOURCE / "scripts" / "two-hosts"


def setUpModule():
    probe = subprocess.run(
        [TWO_HOSTS, "--version"], capture_output=True, encoding="utf-8", timeout=60, check=False
    )
    if probe.returncode == 77:
        raise unittest.SkipTest(probe.stderr)


def is_running(process):
    try:
        return "State:\tZ" not in Path(f"/proc/{process}/status").read_text(encoding="utf-8")
    except (FileNotFoundError, ProcessLookupError):
        return False


class TwoHosts(ProgramTest):
    def answers(self, options, words, *arguments, **variables):
        """What each rank makes of some shell words, in rank order."""
        script = f'echo "$OMPI_COMM_WORLD_RANK {words}"'
        result = self.execute(
            [TWO_HOSTS, *options.split(), "sh", "-c", script, "sh", *arguments], **variables
        )
        return [line[2:] for line in sorted(result.stdout.splitlines())]

    def test_placements(self):
        for options, hosts in {
            "-np 5": "11122",
            "--map-by node -n 4": "1212",
            "--host host1:1,host2:2 -np 3": "122",
        }.items():
            with self.subTest(options):
                self.assertEqual(self.answers(options, "$(hostname)"), [f"host{n}" for n in hosts])

    def test_hosts_share_neither_network_nor_memory(self):
        words = "$(readlink /proc/self/ns/net) $(readlink /proc/self/ns/ipc) $(stat -c %d /dev/shm)"
        here = self.execute(["sh", "-c", f'echo "{words}"']).stdout
        for of_each in zip(*map(str.split, [here, *self.answers("-np 2", words)]), strict=True):
            self.assertEqual(len(set(of_each)), 3, of_each)

    def test_arguments_and_variables_arrive_as_text(self):
        text = "two  words 'a' \"b\" $(exit 3) *"
        words = "$1|$ROCSHMEM_TEST_TEXT|$UCX_NET_DEVICES|$ROCSHMEM_BOOTSTRAP_SOCKET_IFNAME|$PWD"
        self.assertEqual(
            self.answers("-np 2", words, text, ROCSHMEM_TEST_TEXT=text),
            [f"{text}|{text}|eth0|eth0|{self.folder}"] * 2,
        )


class Endings(ProgramTest):
    def test_output_and_status_arrive_after_the_link_is_cut(self):
        script = "[ $(hostname) = host1 ] || { ip link set eth0 down && echo cut && exit 9; }"
        result = self.execute([TWO_HOSTS, "-np", "2", "sh", "-c", script], status=9)
        self.assertIn("cut\n", result.stdout)

    def test_a_signal_leaves_no_process(self):
        command = [TWO_HOSTS, "-np", "2", "sh", "-c", "echo $$ $PPID; exec sleep 100"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as job:
            processes = [int(word) for _ in range(2) for word in job.stdout.readline().split()]
            self.assertEqual(len(processes), 4)
            job.send_signal(signal.SIGTERM)
            self.assertNotEqual(job.wait(60), 0)
        for _ in range(600):
            if not any(map(is_running, processes)):
                return
            time.sleep(0.05)
        self.fail(f"one of {processes} outlived the job")

    def test_a_refusal_gives_its_reason_and_status_77(self):
        (self.folder / "unshare").symlink_to(shutil.which("false"))
        path = f"{self.folder}:{os.environ['PATH']}"
        result = self.execute([TWO_HOSTS, "-np", "2", "true"], status=77, PATH=path)
        self.assertRegex(result.stderr, "`unshare .*` failed")
