"""The tensor-parallel matrix product: its answer and its command line."""

from support.programs import PE_COUNTS, ProgramTest, example

# The second panel is so short that the last gatherer has no row of it.
RAGGED = ("--rows=175", "--columns=21", "--depth=96", "--gatherers=3")


class MatmulTest(ProgramTest):
    def multiply(self, pes, *options, **variables):
        output = self.run_quiet_job(example("matmul", *options, pes=pes), **variables).stdout
        self.assertEqual(output.count("ok: rounds that match the serial product: 2\n"), pes)


class Sample(MatmulTest):
    def test_ragged_sizes(self):
        self.multiply(3, *RAGGED)


class Edges(MatmulTest):
    def test_one_pe_with_several_tiles_across_and_narrow_waves(self):
        self.multiply(1, "--rows=130", "--columns=140", "--depth=32", ROCSHMEM_CPU_WAVE_SIZE="32")

    def test_mistakes(self):
        for options, variables, complaint in (
            (["--depth=48"], {}, "--depth takes a multiple of 32, not '48'"),
            (["--rows=65536", "--columns=1", "--depth=8192"], {}, "raise ROCSHMEM_HEAP_SIZE"),
            (["--gatherers=9"], {"ROCSHMEM_MAX_NUM_TEAMS": "8"}, "use fewer gatherers"),
        ):
            with self.subTest(options=options):
                result = self.execute(example("matmul", *options), status=2, **variables)
                self.assertIn(complaint, result.stderr)


class EveryPeCount(MatmulTest):
    def test_ragged_sizes(self):
        for pes in PE_COUNTS:
            for wave in ("32", "64"):
                with self.subTest(pes=pes, wave=wave):
                    self.multiply(pes, *RAGGED, "--columns=131", ROCSHMEM_CPU_WAVE_SIZE=wave)


class Defaults(MatmulTest):
    def test_on_two_pes(self):
        self.multiply(2)
