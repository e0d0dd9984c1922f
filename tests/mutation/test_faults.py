"""Keeps the table of faults in step with the library, between runs of seed.py."""

import unittest

from faults import FAULTS

from support.programs import SOURCE


class Table(unittest.TestCase):
    def test_each_fault_has_one_place(self):
        for fault in FAULTS:
            with self.subTest(fault.name):
                places = (SOURCE / "src" / fault.file).read_text().count(fault.old)
                self.assertEqual(places, 1, f"update tests/mutation/faults.py: {fault}")
