"""Trains a small network with DistributedDataParallel, on the back end "rocshmem".

torchrun --standalone --nproc-per-node 4 ddp.py
"""

import os

import rocshmem4py
import rocshmem4py.interop.torch  # registers the back end
import torch
import torch.distributed as dist

STEPS = 60


def main() -> None:
    if rocshmem4py.PLATFORM != "cpu":
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]) % torch.cuda.device_count())
        torch.set_default_device("cuda")
    dist.init_process_group("rocshmem")
    rank, size = dist.get_rank(), dist.get_world_size()

    torch.manual_seed(rank)  # Each rank has samples of its own.
    layers = torch.nn.Linear(16, 64), torch.nn.ReLU(), torch.nn.Linear(64, 1)
    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Sequential(*layers))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.02)
    for step in range(1, STEPS + 1):
        samples = torch.randn(32, 16)
        loss = torch.nn.functional.mse_loss(model(samples), samples.sum(1, keepdim=True))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step in (1, STEPS):
            mean = loss.detach()
            dist.all_reduce(mean, dist.ReduceOp.AVG)
            dist.barrier()  # It raises if a rank was lost, before the result is used.
            if rank == 0:
                print(f"{size} ranks, step {step}: loss {mean.item():.4f}")
    dist.destroy_process_group()


if __name__ == "__main__":
    main()
