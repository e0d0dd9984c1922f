"""Each protocol's model holds in every order of events, and fails without any one of its parts.

To follow a failure, in an empty folder:
    spin -a FOLDER/MODEL.pml && cc -o pan pan.c && ./pan; ./pan -r MODEL.pml.trail
"""

import shutil
import unittest
from pathlib import Path

from programs import ProgramTest

# Optimising takes longer than it saves. In reverse, the search meets the omissions' faults sooner.
VERIFIER_OPTIONS = ("-w", "-O0", "-DSAFETY", "-DNOFAIR", "-DREVERSE")


@unittest.skipUnless(shutil.which("spin"), "spin is not installed")
class Models(ProgramTest):
    def search(self, omitted):
        return self.execute(["./pan", "-n", "-w20"], OMIT=omitted).stdout

    def check(self, model, *parts):
        self.execute(["spin", "-a", Path(__file__).with_name(f"{model}.pml")])
        self.execute(["cc", *VERIFIER_OPTIONS, "-o", "pan", "pan.c"])
        report = self.search(omitted="")
        self.assertIn("errors: 0\n", report)
        self.assertNotRegex(report, "Search not completed|depth too small|out of memory")
        for part in parts:
            with self.subTest(omitted=part):
                self.assertRegex(self.search(part), "pan:1: (assertion violated|invalid end state)")

    def test_direct(self):
        self.check("direct", "fence_at_entry", "fence_at_exit", "wait_at_exit")

    def test_multinode(self):
        self.check(
            "multinode",
            "sync_after_count",
            "second_slot",
            "passing_on_mismatch",
            "slot_for_verdict",
        )

    def test_multinode_channel(self):
        self.check(
            "multinode_channel",
            "last_slot",
            "second_operand_slot",
            "wait_for_partial",
            "wait_for_result",
            "wait_for_gateway",
        )

    def test_ll(self):
        self.check("ll", "second_buffer", "second_flag")

    def test_grid_ll(self):
        self.check(
            "grid_ll",
            "second_buffer",
            "second_half",
            "hearing_from_all",
            "shares_of_count",
            "wait_for_last_call",
        )

    def test_pipeline(self):
        self.check(
            "pipeline",
            "fence_before_flag",
            "wait_for_flag",
            "room_for_next_step",
            "second_buffer",
            "call_in_flag",
            "wait_at_entry",
        )

    def test_messages(self):
        self.check(
            "messages",
            "wait_for_slot",
            "fence_before_flag",
            "number_in_flag",
            "wait_for_last_taken",
        )

    def test_ro_ring(self):
        self.check(
            "ro_ring",
            "fence_before_posting",
            "fence_before_answering",
            "fence_before_freeing",
            "wait_for_room",
            "wait_for_reader",
            "clearing_of_data",
        )

    def test_word_stores(self):
        self.check(
            "word_stores",
            "fence_after_start",
            "fence_after_cancel",
            "fence_before_end",
            "wait_for_end",
            "wait_for_last_kernel",
        )

    def test_gda_queue(self):
        self.check(
            "gda_queue",
            "fence_before_record",
            "fence_before_doorbell",
            "fence_before_next_batch",
            "fence_bit",
            "wait_for_room",
            "turn_to_publish",
            "one_ringer",
        )
