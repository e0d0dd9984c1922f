"""Seeded programs give the same results on the software GPU as on the cpu platform."""

import os
import unittest
from pathlib import Path

from seeded_programs import Program, source

from compiler.workbench import WRAPPER, BuildTest

CPU_WRAPPER = Path(os.environ["CPU_BUILD"]) / "bin/rocshmem-cc"
# Fusing a product with a sum would change a result.
OPTIONS = ["-ffp-contract=off", "-w", "-I", Path(__file__).parent]
STATEMENTS = 60


class Comparison(BuildTest):
    def results(self, wrapper, *options):
        self.execute([wrapper, *OPTIONS, *options, "programs.hip", "-o", "programs"])
        return self.execute(["./programs"], ROCSHMEM_CPU_WAVE_SIZE="64").stdout.splitlines()

    def compare(self, seeds, optimisation):
        if not (CPU_WRAPPER.parents[1] / "lib/librocshmem.so").exists():
            self.skipTest(f"{CPU_WRAPPER.parents[1]} is not built")
        programs = {seed: Program(seed, STATEMENTS) for seed in seeds}
        self.write("programs.hip", source(programs))
        wanted = self.results(CPU_WRAPPER, "-O0")
        self.assertEqual(len(wanted), len(seeds) * STATEMENTS)
        self.assertGreater(len({line.split()[2] for line in wanted}), len(wanted) // 2)
        wrong = {}
        for got, right in zip(self.results(WRAPPER, optimisation), wanted, strict=True):
            seed, statement = map(int, right.split()[:2])
            if got != right:
                wrong.setdefault(seed, f"program {seed}: {programs[seed].lines[statement]}")
        self.assertEqual(list(wrong), [], "\n".join(wrong.values()))


class Sample(Comparison):
    def test_optimised(self):
        self.compare(range(24), "-O3")

    def test_unoptimised(self):
        self.compare(range(24, 26), "-O0")


class Many(Comparison):
    def test_optimised(self):
        for first in range(100, 400, 50):
            with self.subTest(first):
                self.compare(range(first, first + 50), "-O3")


if __name__ == "__main__":
    unittest.main()
