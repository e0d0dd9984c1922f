"""Each short example checks itself; every PE must say that it did."""

import re

from support.programs import NETWORK, PE_COUNTS, ProgramTest, example

SAMPLE = {
    "ring_put": 3,
    "put_signal": 3,
    "allreduce": 2,
    "stream_collective": 3,
    "unique_id": 3,
    "decode": 3,
}


class ShortExampleTest(ProgramTest):
    def check(self, name, pes):
        with self.subTest(name=name, pes=pes):
            if name == "unique_id":  # forks its PEs, so they are on one host
                unmapped = str(int(bool(NETWORK)))
                result = self.run_quiet_job(example(name, pes), ROCSHMEM_DISABLE_MIXED_IPC=unmapped)
            else:
                result = self.run_quiet_job(example(name, pes=pes))
            satisfied = re.findall(r"^PE (\d+): ok: ", result.stdout, re.MULTILINE)
            self.assertEqual(sorted(map(int, satisfied)), list(range(pes)))


class Sample(ShortExampleTest):
    def test_examples(self):
        for name, pes in SAMPLE.items():
            self.check(name, pes)

    def test_unique_id_refuses_a_bad_count(self):
        for count in ("0", "-1", "65", "2x", ""):
            with self.subTest(count=count):
                result = self.execute(example("unique_id", count), status=2)
                self.assertIn("usage: unique_id", result.stderr)


class EveryPeCount(ShortExampleTest):
    def test_examples(self):
        for name in SAMPLE:
            for pes in PE_COUNTS:
                self.check(name, pes)
