"""ROCSHMEM_CPU_SHUFFLE shows a program's ordering mistakes, and leaves a correct one correct."""

from collections import Counter

from support.programs import BUILD, LAUNCHER, ProgramTest

PROGRAM = BUILD / "tests/adversary/mistakes"
MISTAKES = 8
RIGHT_EXCHANGES = 15


class Shuffled(ProgramTest):
    def failures(self, seed):
        """The mistakes that showed. No exchange that is right may fail."""
        job = self.execute(
            [LAUNCHER, "-np", 2, PROGRAM],
            ROCSHMEM_CPU_SHUFFLE=str(seed),
            ROCSHMEM_CPU_WAVE_SIZE="32" if seed % 2 else "64",
            ROCSHMEM_TIMEOUT="60",
        )
        rows = [line.split() for line in job.stdout.splitlines()]
        right = {name: wrong for kind, name, wrong in rows if kind == "right"}
        self.assertEqual(list(right.values()), ["0"] * RIGHT_EXCHANGES, f"seed {seed}: {right}")
        return [name for kind, name, wrong in rows if kind == "mistaken" and wrong != "0"]


class Sample(Shuffled):
    def test_mistakes_show(self):
        # One seed is enough, unless a busy machine keeps the receiver from looking in time.
        caught = set()
        for seed in range(1, 9):
            if len(caught) < MISTAKES:
                caught.update(self.failures(seed))
        self.assertEqual(len(caught), MISTAKES, caught)

    def test_unshuffled_the_mistakes_hide(self):
        self.assertEqual(self.failures(0), [])

    def test_a_bad_seed_is_refused(self):
        for seed in ("on", "-1", "1.5"):
            job = self.execute([PROGRAM], status=1, ROCSHMEM_CPU_SHUFFLE=seed)
            self.assertIn(f'ROCSHMEM_CPU_SHUFFLE is "{seed}"', job.stderr)


class ManySeeds(Shuffled):
    def test_mistakes_show_on_nearly_every_seed(self):
        caught = Counter(name for seed in range(1, 41) for name in self.failures(seed))
        print(f"of 40 seeds: {dict(caught)}")
        self.assertEqual(len(caught), MISTAKES, caught)
        self.assertGreaterEqual(min(caught.values()), 32, caught)
