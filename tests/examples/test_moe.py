"""The mixture-of-experts example: its answer and its command line."""

from support.programs import PE_COUNTS, ProgramTest, example

# Neither the experts nor the tokens divide evenly, and a token has more choices than a workgroup
# has waves or a thread has loads in flight.
RAGGED = ("--tokens=37", "--hidden=48", "--experts=23", "--top-k=9")


class MoeTest(ProgramTest):
    def run_layer(self, pes, *options, rounds=3, **variables):
        command = example("moe", "--rounds", rounds, *options, pes=pes)
        output = self.run_quiet_job(command, **variables).stdout
        self.assertEqual(output.count(f"ok: rounds that match the serial layer: {rounds}\n"), pes)


class Sample(MoeTest):
    def test_ragged_sizes(self):
        self.run_layer(3, *RAGGED)


class Edges(MoeTest):
    def test_pes_with_no_expert_and_narrow_waves(self):
        options = ("--tokens=3", "--hidden=1040", "--experts=3", "--top-k=2")
        self.run_layer(5, *options, ROCSHMEM_CPU_WAVE_SIZE="32", ROCSHMEM_CPU_SHUFFLE="1")

    def test_several_batches_in_a_workgroup_and_more_experts_than_lanes(self):
        self.run_layer(2, "--tokens=601", "--hidden=16", "--experts=141", "--top-k=64", rounds=2)

    def test_mistakes(self):
        for options, complaint in (
            (["--hidden=100"], "--hidden takes a multiple of 16, not '100'"),
            (["--experts=4"], "a token cannot choose 8 of 4 experts"),
            (["--tokens=2048"], "needs too much shared memory; lower --tokens"),
            (["--tokens=1024", "--hidden=65536"], "raise ROCSHMEM_HEAP_SIZE"),
        ):
            with self.subTest(options=options):
                self.assertIn(complaint, self.execute(example("moe", *options), status=2).stderr)


class EveryPeCount(MoeTest):
    def test_ragged_sizes(self):
        for pes in PE_COUNTS:
            for wave in ("32", "64"):
                with self.subTest(pes=pes, wave=wave):
                    self.run_layer(pes, *RAGGED, rounds=6, ROCSHMEM_CPU_WAVE_SIZE=wave)


class Defaults(MoeTest):
    def test_on_eight_pes(self):
        self.run_layer(8, rounds=2, ROCSHMEM_HEAP_SIZE="256M")
