"""The heat example: its answer, its picture and its command line."""

import struct
import zlib

from support.programs import PE_COUNTS, ProgramTest, example

ESCAPE = "\033["


class HeatTest(ProgramTest):
    def solve(self, pes, size, *options):
        result = self.run_quiet_job(
            example("heat", "--size", size, "--steps", 41, *options, pes=pes)
        )
        self.assertIn("matches the serial solve", result.stdout)
        self.assertIn("step 41 of 41", result.stdout)
        return result.stdout

    def read_png(self, name):
        """The image's rows, each a list of brightnesses."""
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:8], b"\x89PNG\r\n\x1a\n")
        chunks, at = {}, 8
        while at < len(data):
            end = at + 8 + int.from_bytes(data[at : at + 4], "big")
            self.assertEqual(zlib.crc32(data[at + 4 : end]).to_bytes(4, "big"), data[end : end + 4])
            chunks[data[at + 4 : at + 8]] = data[at + 8 : end]
            at = end + 4
        self.assertEqual(list(chunks), [b"IHDR", b"IDAT", b"IEND"])
        width, height, depth, color_type = struct.unpack(">IIBB3x", chunks[b"IHDR"])
        self.assertEqual((depth, color_type), (8, 2))
        pixels, pitch = zlib.decompress(chunks[b"IDAT"]), 1 + 3 * width
        self.assertEqual(len(pixels), pitch * height)
        # Green rises along the whole colour ramp.
        return [list(pixels[row + 2 : row + pitch : 3]) for row in range(0, len(pixels), pitch)]


class Sample(HeatTest):
    def test_a_grid_of_pes_on_a_plate_that_does_not_divide(self):
        output = self.solve(4, "45x31")
        self.assertIn("45 x 31 cells on 2 x 2 PEs", output)
        self.assertNotIn(ESCAPE, output)
        self.assertNotIn("\r", output)
        self.assertIn("@", output)

        rows = self.read_png("heat.png")
        self.assertAlmostEqual(len(rows[0]) / len(rows), 45 / 31, delta=0.01)
        _, y, x = max((max(row), y, row.index(max(row))) for y, row in enumerate(rows))
        # The torch ends where it began, right of the centre, and arrives from above.
        self.assertAlmostEqual(x / len(rows[0]), 0.78, delta=0.08)
        self.assertAlmostEqual(y / len(rows), 0.42, delta=0.08)

    def test_patches_of_one_cell_in_colour(self):
        output = self.solve(3, "3x2", "--workgroups=5", "--color=always", "--image", "a.png")
        self.assertIn("3 x 1 PEs, 2 workgroups each", output)
        self.assertIn(ESCAPE, output)
        self.assertTrue(self.read_png("a.png"))


class Mistakes(HeatTest):
    def test_help_is_printed_once(self):
        self.assertEqual(self.execute(example("heat", "--help", pes=2)).stdout.count("usage:"), 1)

    def test_the_innermost_launcher_numbers_the_processes_of_a_host(self):
        for variables, first in (
            ({"SLURM_LOCALID": "1"}, False),
            ({"MPI_LOCALRANKID": "1", "SLURM_LOCALID": "0"}, False),
            ({"OMPI_COMM_WORLD_LOCAL_RANK": "0", "SLURM_LOCALID": "1"}, True),
        ):
            with self.subTest(variables):
                output = self.execute(example("heat", "--help"), **variables).stdout
                self.assertEqual("usage:" in output, first)

    def test_bad_arguments(self):
        for arguments, complaint in (
            (["--size", "0"], "--size takes a whole number from 1 to 32768, not '0'"),
            (["--size=8x"], "--size takes a whole number"),
            (["--steps", "99999999999"], "not '99999999999'"),
            (["--steps"], "--steps takes a whole number"),
            (["--colour=never"], "unknown option '--colour'"),
        ):
            with self.subTest(arguments=arguments):
                self.assertIn(complaint, self.execute(example("heat", *arguments), status=2).stderr)

    def test_a_plate_too_small_for_the_pes(self):
        result = self.execute(example("heat", "--size", 2, pes=3), status=2)
        self.assertEqual(result.stderr.count("too small for a grid of 3 PEs"), 1)

    def test_a_plate_too_large_for_the_heap(self):
        result = self.execute(example("heat", "--size", 32768), status=2)
        self.assertIn("raise ROCSHMEM_HEAP_SIZE", result.stderr)

    def test_an_image_that_cannot_be_saved(self):
        command = example("heat", "--size", 8, "--steps", 2, "--image", "absent/a.png")
        self.assertIn("cannot save absent/a.png", self.execute(command, status=1).stderr)


class EveryPeCount(HeatTest):
    def test_the_picture_does_not_depend_on_the_pes(self):
        for size, options in (("67x53", ["--workgroups=3"]), ("1x8", []), ("9x1", [])):
            pictures = set()
            for pes in PE_COUNTS:
                with self.subTest(size=size, pes=pes):
                    self.solve(pes, size, *options)
                    pictures.add((self.folder / "heat.png").read_bytes())
            self.assertEqual(len(pictures), 1)

    def test_the_defaults(self):
        self.assertIn("matches the serial solve", self.execute(example("heat", pes=4)).stdout)
