"""The ROCSHMEM_* variables, and the tool that lists them."""

import os
import re
import socket
import subprocess
from pathlib import Path

from pes import BACKENDS, BUILD, C_PE, JobTest, environment, run, run_alone

INFO = BUILD / "bin/rocshmem_info"


class Values(JobTest):
    def test_sizes_as_people_type_them(self):
        for text, size in (
            ("2m", 2 << 20),
            ("4 MiB", 4 << 20),
            ("1.5M", 3 << 19),
            ("512KB", 512 << 10),
        ):
            with self.subTest(text):
                job = run_alone(f"init; malloc {size + 1}; malloc {size}; finalize", HEAP_SIZE=text)
                self.assertEqual((job.status, job.answers("malloc")), (0, [0, 1]), job.errors)

    def test_words_in_any_case_and_rocshmems_tuning_variables(self):
        variables = {
            "BACKEND": "IPC",
            "DISABLE_MIXED_IPC": "No",
            "HEAP_ALLOCATOR_TYPE": "FineGrained",
            "DEBUG_LEVEL": "warn:nocolor",
        }
        ignored = {
            "GDA_TRAFFIC_CLASS": 3,
            "GDA_PROVIDER": "mlx5",
            "GDA_SQ_SIZE": 1024,
            "RO_PROGRESS_DELAY": 3,
            "SDMA_THRESHOLD": 1,
            "MAX_WF_BUFFERS": 9,
            "LIB_DIR": "lib",
        }
        self.assert_clean(run_alone("init; finalize", **variables, **ignored))

    def test_a_malformed_value_is_quoted_back(self):
        for name, text in (
            ("HEAP_SIZE", "lots"),
            ("HEAP_SIZE", "-5"),
            ("HEAP_SIZE", "12 parsecs"),
            ("HEAP_SIZE", "99999999999999999999"),
            ("TIMEOUT", "soon"),
            ("MAX_NUM_TEAMS", "1.5"),
            ("DISABLE_MIXED_IPC", "maybe"),
            ("BACKEND", "pigeon"),
            ("DEBUG_LEVEL", "loud"),
        ):
            with self.subTest(name=name, text=text):
                job = run_alone("init", **{name: text})
                self.assert_fatal(job, "rocshmem_init", f"ROCSHMEM_{name}", re.escape(text))

    def test_a_long_message_is_one_write_so_that_pes_cannot_mix_theirs(self):
        reader, writer = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with reader, writer:
            settings = environment({"HEAP_SIZE": "x" * 200})
            subprocess.run([C_PE, "init"], env=settings, stderr=writer, timeout=60, check=False)
            first_write = reader.recv(4096, socket.MSG_DONTWAIT).decode()
        self.assertRegex(first_write, r"\Arocshmem: error: .{130,}\n\Z")

    def test_a_misspelt_name_gets_the_nearest_one(self):
        for wrong, right in (
            ("HEAPSIZE", "HEAP_SIZE"),
            ("TIMOEUT", "TIMEOUT"),
            ("MAX_TEAMS", "MAX_NUM_TEAMS"),
            ("DEBUG", "DEBUG_LEVEL"),
            ("SOCKET_IFNAME", "BOOTSTRAP_SOCKET_IFNAME"),
            ("RO_RINGSIZE", "RO_RING_SIZE"),
            ("GDA_QUEUE_DEPHT", "GDA_QUEUE_DEPTH"),
            ("GDA_gid_index", "GDA_GID_INDEX"),
        ):
            with self.subTest(wrong):
                job = run_alone("init; finalize", **{wrong: 1})
                self.assertEqual(job.status, 0)
                self.assert_says(job.errors, "warning", f"ROCSHMEM_{wrong}", f"ROCSHMEM_{right}")

    def test_a_name_that_is_near_to_none_gets_none(self):
        names = ("VERBOSE", "SYMMETRIC_SIZE", "STOP", "")
        job = run_alone("init; finalize", **dict.fromkeys(names, 1))
        for name in names:
            self.assert_says(job.errors, "warning", f"ROCSHMEM_{name} is not", "rocshmem_info")
        self.assertNotIn("Did you mean", job.errors)

    def test_a_forced_back_end_runs_or_is_refused_with_the_tools_reason(self):
        listing = run([INFO]).output
        for backend in ("ro", "gda"):
            with self.subTest(backend):
                reason = re.search(rf"^\s*{backend}\b.*unusable: (.+)", listing, re.MULTILINE)
                job = run_alone("init; backend; finalize", BACKEND=backend, DISABLE_MIXED_IPC=1)
                if reason:
                    self.assert_fatal(job, "ROCSHMEM_BACKEND", backend, re.escape(reason[1]))
                else:
                    self.assert_clean(job)
                    self.assertEqual(job.answers("backend"), [BACKENDS.index(backend)])


class Info(JobTest):
    def test_shows_the_build_the_back_ends_and_every_variable(self):
        info = run([INFO], MAX_NUM_TEAMS=777)
        self.assert_clean(info)
        names = re.findall(
            r"^\| `(ROCSHMEM_\w+)`", run([INFO, "--variables-markdown"]).output, re.MULTILINE
        )
        self.assertIn("ROCSHMEM_HEAP_SIZE", names)
        for word in (os.environ["ROCSHMEM_TEST_PLATFORM"], "ipc", "ro", "gda", *names):
            self.assertRegex(info.output, rf"\b{word}\b")
        self.assertRegex(info.output, r"\d+\.\d+\.\d+")
        self.assertRegex(info.output, "ROCSHMEM_MAX_NUM_TEAMS.*777")

    def test_refuses_an_unknown_option(self):
        info = run([INFO, "--frobnicate"])
        self.assertNotEqual(info.status, 0)
        self.assertIn("--variables-markdown", info.errors)

    def test_the_documented_table_is_the_tools(self):
        table = run([INFO, "--variables-markdown"]).output
        page = Path(os.environ["ROCSHMEM_TEST_SOURCE"], "docs/variables.md").read_text()
        self.assertIn("ROCSHMEM_HEAP_SIZE", table)
        self.assertIn(table, page)
