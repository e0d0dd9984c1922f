"""Starts the ranks that run the cases of ranks/, and the examples."""

import re
import unittest

from interpreter import EXAMPLES, PYTHON, PythonTest, cases, mpirun, needs, torchrun
from programs import BACKEND, BUILD, NETWORK, PLATFORM, SOURCE


class JobTest(PythonTest):
    def check_cases(self, ranks, command, **variables):
        result = self.run_python(command, ROCSHMEM_TEST_BACKEND=BACKEND, **variables)
        counts = re.findall(r"Ran (\d+) tests?", result.stderr)
        self.assertEqual(len(counts), ranks, result.stderr)
        self.assertNotIn("0", counts)


class Plain(JobTest):
    """These need no PyTorch."""

    def test_calls_alone(self):
        self.check_cases(1, [PYTHON, *cases("host_calls")])

    def test_calls_under_mpirun(self):
        self.check_cases(3, mpirun(3, *cases("host_calls")))

    def test_lost_ranks_and_interrupts(self):
        self.check_cases(1, [PYTHON, *cases("failures")])

    @needs("numpy", "mpi4py")
    def test_numpy_on_a_communicator_of_mpi4py(self):
        if PLATFORM != "cpu":
            self.skipTest("NumPy's arrays are not on a GPU")
        self.check_cases(3, mpirun(3, *cases("numpy_arrays")))


@needs("cupy")
@unittest.skipIf(PLATFORM == "cpu", "CuPy needs a GPU")
class CuPy(JobTest):
    def test_arrays(self):
        self.check_cases(3, mpirun(3, *cases("cupy_arrays")))


@needs("torch")
@unittest.skipIf(PLATFORM == "cpu", "PyTorch's NCCL back end needs a GPU")
class Preloaded(JobTest):
    def test_pytorchs_nccl_back_end(self):
        name = "libnccl.so.2" if PLATFORM == "nvidia" else "librccl.so.1"
        library = BUILD / "lib/rocshmem/nccl/lib" / name
        self.check_cases(4, torchrun(4, *cases("preloaded")), LD_PRELOAD=str(library))


@needs("torch")
class Torch(JobTest):
    def test_tensors_and_back_end(self):
        self.check_cases(4, torchrun(4, *cases("tensors", "compiled", "back_end")))


@needs("torch")
class Inductor(JobTest):
    def test_compiled_calls(self):
        self.check_cases(2, torchrun(2, *cases("compiled")), ROCSHMEM_TEST_COMPILER="inductor")


@needs("torch", "triton", "numpy")
class Triton(JobTest):
    def test_kernels(self):
        ranks = 2 if NETWORK else 3
        self.check_cases(ranks, mpirun(ranks, *cases("triton_kernels")))


@needs("torch")
class Examples(PythonTest):
    def test_ddp(self):
        result = self.run_python(torchrun(2, EXAMPLES / "ddp.py"))
        first, last = map(float, re.findall(r"loss (\S+)", result.stdout))
        self.assertLess(last, first / 10)

    def test_decode(self):
        result = self.run_python(torchrun(2, EXAMPLES / "decode.py"))
        self.assertIn("2 ranks match one", result.stdout)

    def test_readme(self):
        (program,) = re.findall(r"```python\n(.*?)```", (SOURCE / "README.md").read_text(), re.S)
        (self.folder / "example.py").write_text(program)
        result = self.run_python(mpirun(2, "example.py"))
        self.assertEqual(result.stdout.count("[1.0, 1.0, 1.0, 1.0]"), 2, result.stdout)

    @needs("triton")
    def test_allgather_matmul(self):
        if PLATFORM == "cpu":
            self.skipTest("Triton needs a GPU")
        if not any((BUILD / "lib").glob("librocshmem_device_*.bc")):
            self.skipTest("this build has no bitcode; see ROCSHMEM_WITH_BITCODE")
        result = self.run_python(torchrun(2, EXAMPLES / "allgather_matmul.py"))
        self.assertIn("2 ranks match PyTorch", result.stdout)
