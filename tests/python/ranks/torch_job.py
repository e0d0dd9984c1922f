"""What the cases on PyTorch's tensors share. Each rank can compute every rank's input."""

import os
import unittest

import rocshmem4py as shmem
import torch

RANK, SIZE = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
DEVICE = "cpu" if shmem.PLATFORM == "cpu" else "cuda"
WORLD = shmem.ROCSHMEM_TEAM_WORLD


def data(rank, *shape, dtype=torch.float32):
    """Small whole numbers, so that sums and products are exact in every type."""
    seeded = torch.Generator().manual_seed(rank)
    return torch.randint(0, 4, shape, generator=seeded).to(DEVICE, dtype)


def everyones(*shape, dtype=torch.float32):
    return torch.stack([data(rank, *shape, dtype=dtype) for rank in range(SIZE)])


class TensorTest(unittest.TestCase):
    def assert_same(self, actual, expected):
        torch.testing.assert_close(actual, expected, rtol=0, atol=0, check_device=False)
