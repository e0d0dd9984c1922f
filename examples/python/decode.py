"""One decode step through tensor-parallel MLP layers.

Each rank has a slice of every layer. One call sums the slices' outputs, adds the residual and
applies RMSNorm. On a GPU the step runs as a graph.

    torchrun --standalone --nproc-per-node 4 decode.py
"""

import rocshmem4py as shmem
import torch
from rocshmem4py.interop.torch import allreduce_rmsnorm

LAYERS, TOKENS, HIDDEN, INNER = 4, 2, 256, 768
EPSILON = 1e-6

Layers = list[tuple[torch.Tensor, torch.Tensor]]


def step(tokens: torch.Tensor, slices: Layers, weight: torch.Tensor) -> torch.Tensor:
    hidden, residual = tokens.clone(), tokens.clone()
    for up, down in slices:
        part = torch.nn.functional.silu(hidden @ up.T) @ down
        allreduce_rmsnorm(
            shmem.ROCSHMEM_TEAM_WORLD,
            hidden,
            part,
            weight,
            EPSILON,
            residual=residual,
            residual_out=residual,
        )
    return hidden


def step_alone(tokens: torch.Tensor, layers: Layers, weight: torch.Tensor) -> torch.Tensor:
    hidden = residual = tokens
    for up, down in layers:
        residual = residual + torch.nn.functional.silu(hidden @ up.T) @ down
        hidden = torch.rms_norm(residual, [HIDDEN], weight, EPSILON)
    return hidden


def main() -> None:
    shmem.init()
    rank, size = shmem.rocshmem_my_pe(), shmem.rocshmem_n_pes()
    has_gpu = shmem.PLATFORM != "cpu"
    torch.set_default_device("cuda" if has_gpu else "cpu")
    torch.set_default_dtype(torch.bfloat16)

    torch.manual_seed(0)
    tokens, weight = torch.randn(TOKENS, HIDDEN), torch.ones(HIDDEN)
    layers = [(up, down) for up, down in torch.randn(LAYERS, 2, INNER, HIDDEN) / INNER**0.5]
    slices = [(up.tensor_split(size)[rank], down.tensor_split(size)[rank]) for up, down in layers]

    result = step(tokens, slices, weight)
    if has_gpu:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            result = step(tokens, slices, weight)
        graph.replay()
    shmem.synchronize()

    torch.testing.assert_close(result, step_alone(tokens, layers, weight), rtol=0.05, atol=0.05)
    if rank == 0:
        print(f"{size} ranks match one")
    shmem.finalize()


if __name__ == "__main__":
    main()
