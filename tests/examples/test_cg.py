"""The conjugate-gradient example: its answers, the files that it reads, and those it refuses."""

import bz2
import gzip
import lzma
import math
import random

from support.programs import NETWORK, PE_COUNTS, PLATFORM, ProgramTest, example

GENERAL = "%%MatrixMarket matrix coordinate real general\n"
SYMMETRIC = "%%MatrixMarket matrix coordinate real symmetric\n"
ARRAY = "%%MatrixMarket matrix array real general\n"
SMALL = {(0, 0): 4, (0, 1): -1, (1, 0): -1, (1, 1): 5, (1, 2): 2, (2, 1): 2, (2, 2): 6}
# Every 2 x 2 minor is positive, so only the solve can find it out.
INDEFINITE = SYMMETRIC + "3 3 6\n1 1 1\n2 1 .9\n2 2 1\n3 1 -.9\n3 2 .9\n3 3 1\n"


def scattered(rows):
    """Diagonally dominant, with entries anywhere, one long row, and rows of very unequal scale."""
    chance = random.Random(rows)
    pairs = [(row, chance.randrange(row)) for row in range(1, rows)]
    pairs += [(rows - 1, column) for column in range(0, rows - 1, 7)]
    matrix = {(row, row): 1.0 for row in range(rows)}
    for row, column in dict.fromkeys(pairs):
        matrix[row, column] = matrix[column, row] = value = chance.uniform(-1, 1)
        matrix[row, row] += abs(value)
        matrix[column, column] += abs(value)
    scales = [2.0 ** chance.randrange(-5, 6) for _ in range(rows)]
    return {(i, j): value * scales[i] * scales[j] for (i, j), value in matrix.items()}


def poisson(side):
    return {
        (y * side + x, (y + down) * side + x + right): -1 if down or right else 4
        for y in range(side)
        for x in range(side)
        for down, right in ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))
        if 0 <= x + right < side and 0 <= y + down < side
    }


def times(matrix, x):
    product = [0.0] * len(x)
    for (row, column), value in matrix.items():
        product[row] += value * x[column]
    return product


class CgTest(ProgramTest):
    def write(self, name, text):
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def solve(self, *arguments, pes=None, **variables):
        command = example("cg", *arguments, "--tolerance=1e-11", "--output=x.mtx", pes=pes)
        self.output = self.run_quiet_job(command, **variables).stdout
        self.assertEqual(self.output.count("The true residual is"), 1)
        banner, sizes, *values = (self.folder / "x.mtx").read_text().splitlines(keepends=True)
        self.assertEqual((banner, sizes), (ARRAY, f"{len(values)} 1\n"))
        return [float(value) for value in values]

    def assert_close(self, got, wanted):
        self.assertEqual(len(got), len(wanted))
        self.assertLessEqual(math.dist(got, wanted), 1e-6 * math.hypot(*wanted))

    def check_default_b(self, matrix, *arguments, **job):
        x = self.solve(*arguments, **job)
        self.assert_close(times(matrix, x), [2 + math.sin(row) for row in range(len(x))])

    def check_scattered(self, rows, *options, **job):
        matrix, x = scattered(rows), [math.cos(row) for row in range(rows)]
        lines = "".join(f"{i + 1} {j + 1} {value}\n" for (i, j), value in matrix.items())
        self.write("a.mtx", f"{GENERAL}{rows} {rows} {len(matrix)}\n{lines}")
        self.write("b.mtx", f"{ARRAY}{rows} 1\n" + "\n".join(map(str, times(matrix, x))))
        self.assert_close(self.solve("a.mtx", "--rhs", "b.mtx", *options, **job), x)

    def check_refused(self, complaint, *arguments, pes=None, **variables):
        result = self.execute(example("cg", *arguments, pes=pes), status=2, **variables)
        messages = [line for line in result.stderr.splitlines() if line.startswith("cg: ")]
        self.assertEqual(len(messages), 1, result.stderr)
        self.assertIn(complaint, messages[0])


class Sample(CgTest):
    def test_a_small_halo(self):
        self.check_default_b(poisson(13), "--poisson", 13, pes=3, ROCSHMEM_CPU_WAVE_SIZE="32")
        self.assertIn("halos by puts" if NETWORK else "halos by all-to-all", self.output)

    def test_a_large_halo_with_waves_in_any_order(self):
        self.check_scattered(1300, pes=2, ROCSHMEM_CPU_SHUFFLE="1")
        self.assertIn("halos by puts", self.output)

    def test_a_scattered_matrix_on_several_workgroups(self):
        self.check_scattered(301, "--workgroups", 3, pes=3)


class Mistakes(CgTest):
    def test_a_bad_file_stops_every_pe(self):
        self.write("a.mtx", GENERAL + "% a comment\n2 3 1\n1 1 1\n")
        self.check_refused("a.mtx:3: the matrix is 2 x 3, but it must be square", "a.mtx", pes=3)

    def test_an_indefinite_matrix_on_more_pes_than_rows(self):
        self.check_refused("not positive definite: step", self.write("a.mtx", INDEFINITE), pes=4)

    def test_no_convergence(self):
        self.check_refused("after 3 steps; raise --steps", "--poisson=9", "--steps=3", pes=2)


class Files(CgTest):
    def test_spellings_of_one_matrix(self):
        for text in (
            SYMMETRIC + "3 3 5\n1 1 4\n2 1 -1\n2 2 5\n3 2 2\n3 3 6",
            SYMMETRIC + "3 3 5\n3 3 6\n2 3 2\n1 2 -1\n2 2 5\n1 1 4\n",
            "\ufeff\r\n%%MATRIXMARKET Matrix Coordinate Integer Symmetric\r\n%\r\n\r\n 3\t3 5\r\n"
            "1 1 +4 % first\r\n2 1 -1\r\n% between\r\n\r\n2 2 5\r\n3 2 2\r\n3 3 6\r\n\r\n",
            SYMMETRIC
            + "3 3 6\n1 1 .4D+01\n2 1 -1.d0\n2 2 500E-2\n3 2 0.2+001\n3 3 6\n3 1 1.5-400\n",
            GENERAL + "3 3 9\n1 1 7\n1 2 -1\n2 1 -1\n2 2 5\n2 3 1\n3 2 2\n3 3 6\n2 3 1\n1 1 -3\n",
            ARRAY + "3 3\n4\n-1\n0\n-1\n5\n2\n0\n2\n6\n",
            ARRAY.replace("general", "symmetric") + "3 3\n4\n-1\n0\n5\n2\n6\n",
        ):
            with self.subTest(text=text):
                self.check_default_b(SMALL, self.write("a.mtx", text))

    def test_a_pattern_has_ones(self):
        text = GENERAL.replace("real", "pattern") + "2 2 3\n1 1\n2 2\n2 2\n"
        self.check_default_b({(0, 0): 1, (1, 1): 2}, self.write("a.mtx", text))

    def test_right_hand_sides(self):
        self.write("a.mtx", GENERAL + "2 2 2\n1 1 1e-200\n2 2 4e200\n")
        for text, wanted in (
            (GENERAL + "2 1 0\n", [0, 0]),
            (GENERAL + "1 2 1\n1 2 8e300\n", [0, 2e100]),
            (ARRAY + "2 1\n3e-300\n0\n", [3e-100, 0]),
        ):
            with self.subTest(text=text):
                self.assert_close(self.solve("a.mtx", "--rhs", self.write("b.mtx", text)), wanted)
        self.check_refused(
            "too large", "a.mtx", "--rhs", self.write("b", ARRAY + "2 1\n1e300\n1\n")
        )
        self.check_refused("b:2: the right-hand side is 2 x 1, but it must be 4096 x 1", "--rhs=b")

    def test_bad_files(self):
        for text, complaint in (
            ("", "1: the file does not start with %%MatrixMarket"),
            (GENERAL.encode("utf-16"), "1: the file does not start with %%MatrixMarket; if it is"),
            (ARRAY.replace("\n", "\r") + "1 1\r1\r", "1: a carriage return stands inside"),
            ("%%MatrixMarket matrix array real\n", "1: expected '%%MatrixMarket matrix FORMAT"),
            (GENERAL.replace(" matrix", " tensor"), "1: the object must be matrix, not 'tensor'"),
            (GENERAL.replace("coordinate", "csr"), "1: the format must be coordinate or array"),
            (GENERAL.replace("real", "complex"), "1: the field must be real, integer or pattern"),
            (GENERAL.replace("general", "skew-symmetric"), "1: the symmetry must be general or"),
            (ARRAY.replace("real", "pattern"), "1: a pattern needs the coordinate format"),
            (GENERAL + "%\n", "2: the file ends before its size line"),
            (GENERAL + "2 2\n", "2: expected 'ROWS COLUMNS ENTRIES', but the line has 2 words"),
            (GENERAL + "100000001 100000001 1\n", "2: the number of rows must be a whole number"),
            (ARRAY + "99999 99999\n", "2: the number of entries must be a whole number from 0 to"),
            (SYMMETRIC + "2 1 1\n", "2: the matrix is 2 x 1, but a symmetric one must be square"),
            (GENERAL + "2 2 999999999\n1 1 1\n", "3: the file ends after 1 of its 999999999"),
            (GENERAL + "1 1 1\n1 1 1\n\n1 1 1\n", "5: there are more than the 1 entries"),
            (GENERAL + "2 2 1\n0 1 1\n", "3: the row must be a whole number from 1 to 2, not '0'"),
            (GENERAL + "2 2 1\n1 1.5 1\n", "3: the column must be a whole number"),
            (GENERAL + "1 1 1\n1 1\n", "3: expected 'ROW COLUMN VALUE'"),
            (GENERAL + "1 1 1\n1 1 1,5\n", "3: '1,5' is not a number"),
            (GENERAL + "1 1 1\n1 1 1\0\n", "3: '1?' is not a number"),
            (GENERAL + "1 1 1\n1 1 NaN\n", "3: 'NaN' is not finite"),
            (GENERAL + "1 1 1\n1 1 1e999\n", "3: '1e999' is not finite"),
            (
                GENERAL + "1 1 2\n1 1 1e308\n1 1 1e308\n",
                "4: with its duplicates, entry (1, 1) is inf",
            ),
            (SYMMETRIC + "2 2 2\n1 2 1\n2 1 1\n", "4: a symmetric file holds one triangle"),
            (GENERAL + "100000000 100000000 1\n1 1 1\n", "2: the matrix is not positive definite"),
            (ARRAY + "1 1\n-2\n", "3: the matrix is not positive definite: diagonal entry (1, 1)"),
            (ARRAY + "2 2\n1\n2\n2\n1\n", "4: the matrix is not positive definite: entry (2, 1)"),
            (ARRAY + "2 2\n4\n1\n0\n4\n", "4: the matrix is not symmetric: entry (2, 1) is 1, but"),
        ):
            with self.subTest(text=text):
                self.check_refused(f"a.mtx:{complaint}", self.write("a.mtx", text))

    def test_compressed_files(self):
        text = (GENERAL + "1 1 1\n1 1 1\n").encode()
        # The time stamp's first byte is a carriage return.
        for packed, tool in (
            (gzip.compress(text, mtime=13), "gunzip"),
            (bz2.compress(text), "bunzip2"),
            (lzma.compress(text), "unxz"),
        ):
            with self.subTest(tool):
                complaint = f"a.mtx.gz: the file is compressed; unpack it with {tool}"
                self.check_refused(complaint, self.write("a.mtx.gz", packed))

    def test_bad_arguments(self):
        for arguments, complaint in (
            (["absent.mtx"], "cannot open absent.mtx: No such file"),
            (["."], "cannot read .: Is a directory"),
            (["a.mtx", "--poisson=4"], "give one matrix file or --poisson"),
            (["--poisson=10001"], "--poisson takes a whole number from 1 to 10000"),
            (["--tolerance", "1e-8x"], "--tolerance takes a number"),
            (["--rhs"], "--rhs takes a file name"),
            (["--poisson=9", "--tolerance=1e-25"], "the true residual stays at"),
            (["--poisson=2", "--workgroups=65536"], "workgroups at once; lower --workgroups"),
            (["--poisson=2", "--output=absent/x"], "cannot write absent/x"),
        ):
            with self.subTest(arguments=arguments):
                self.check_refused(complaint, *arguments)

    def test_a_problem_too_large_for_the_heap(self):
        self.check_refused("raise ROCSHMEM_HEAP_SIZE", "--poisson=600", ROCSHMEM_HEAP_SIZE="4M")


class EveryPeCount(CgTest):
    def test_scattered_matrices(self):
        for pes in PE_COUNTS:
            for width in ("32", "64") if PLATFORM == "cpu" else ("64",):
                for rows, workgroups in ((1, 2), (3, 1), (99, 1), (2500, 1), (700, 4)):
                    with self.subTest(pes=pes, width=width, rows=rows, workgroups=workgroups):
                        job = {"pes": pes, "ROCSHMEM_CPU_WAVE_SIZE": width}
                        self.check_scattered(rows, "--workgroups", workgroups, **job)

    def test_a_large_matrix_gets_several_workgroups(self):
        self.check_scattered(40000, pes=2)
        self.assertRegex(self.output, r"workgroups on each: [2-9]")

    def test_the_same_bits_in_any_order_of_threads(self):
        options = ("--poisson=20", "--workgroups=3")
        runs = [self.solve(*options, pes=3, ROCSHMEM_CPU_SHUFFLE=seed) for seed in "12"]
        self.assertEqual(*runs)
