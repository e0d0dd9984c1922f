"""Triton kernels that between them make every call of rocshmem4py.triton."""

import rocshmem4py.triton as shmem
import triton
import triton.language as tl

WIDTH = tl.constexpr(512)


@shmem.requires_rocshmem
@triton.jit(do_not_specialize=["turn"])
def ring(inbox, outbox, sums, signals, turn):
    """Each program sends what it has just stored, and sums what it receives."""
    me, start, lanes = shmem.my_pe(), tl.program_id(0) * WIDTH, tl.arange(0, WIDTH)
    signal, following = signals + tl.program_id(0), (me + 1) % shmem.n_pes()
    tl.store(outbox + start + lanes, 1000 * me + turn * (start + lanes))
    shmem.put_signal(inbox + start, outbox + start, WIDTH, signal, 1, following, shmem.SIGNAL_ADD)
    shmem.signal_wait(signal, turn)
    tl.store(sums + tl.program_id(0), tl.sum(tl.load(inbox + start + lanes)))


@shmem.requires_rocshmem
@triton.jit(do_not_specialize=["peer"])
def transfers(rows, own, signal, peer):
    """Fills 3 of the peer's rows of 8, and gets the first two back."""
    shmem.put(rows, own, 8, peer)
    shmem.put_nbi(rows + 8, own + 8, 8, peer)
    shmem.fence()
    remote = shmem.ptr(rows, peer)
    if remote.to(tl.int64) != 0:
        tl.store(remote + 16 + tl.arange(0, 8), tl.load(own + 16 + tl.arange(0, 8)))
    else:
        shmem.put(rows + 16, own + 16, 8, peer)
    shmem.signal_op(signal, 9, peer)
    shmem.signal_wait(signal, 9, shmem.CMP_EQ)
    shmem.barrier_all()
    shmem.get(own + 24, rows, 8, peer)
    shmem.get_nbi(own + 32, rows + 8, 8, peer)
    shmem.quiet()


@shmem.requires_rocshmem
@triton.jit
def atomics(words, found):
    me, lanes = shmem.my_pe(), tl.arange(0, 256)
    tl.store(found + lanes, shmem.atomic_fetch_add(words, 1, 0) + 0 * lanes)
    tl.store(found + 256, shmem.atomic_swap(words + 1, -7, me))
    tl.store(found + 257, shmem.atomic_compare_swap(words + 1, -7, 5, me))


@shmem.requires_rocshmem
@triton.jit
def collectives(team, dest, source, count, ranks):
    """Each result has a part of `dest` as long as `source`."""
    size = shmem.team_n_pes(team)
    part = count * size
    tl.store(ranks, shmem.team_my_pe(team))
    tl.store(ranks + 1, shmem.team_translate_pe(team, 0))
    shmem.allreduce(team, dest, source, part)
    shmem.reduce_scatter(team, dest + part, source, count, "max")
    shmem.allgather(team, dest + 2 * part, source, count)
    shmem.alltoall(team, dest + 3 * part, source, count)
    shmem.broadcast(team, dest + 4 * part, source, part, 1)
    shmem.barrier(team)


@shmem.requires_rocshmem
@triton.jit(do_not_specialize=["peer"])
def tiles(dest, source, signal, peer):
    """`source` and each of the 3 parts of `dest` are 8 by 8."""
    shmem.tile_put(dest, source, (3, 5), (8, 1), (1, 8), peer)
    shmem.tile_put_signal(dest + 64, source, (3, 4), (16, 2), (8, 1), signal, 1, peer)
    shmem.signal_wait(signal, 1)
    shmem.tile_get(dest + 128, source, (2, 2), (8, 1), (16, 3), peer)


@shmem.requires_rocshmem
@triton.jit
def tile_collectives(dest, source):
    """A block is 2 by 3, in rows of 8. `dest` has 5 parts of 8 rows."""
    world: tl.constexpr = shmem.TEAM_WORLD
    shmem.tile_allreduce(world, dest, source, (2, 3), (8, 1), (8, 1))
    shmem.tile_reduce_scatter(world, dest + 64, source, (2, 3), (8, 1), (8, 1), "min")
    shmem.tile_allgather(world, dest + 128, source, (2, 3), (8, 1), (8, 1))
    shmem.tile_alltoall(world, dest + 192, source, (2, 3), (8, 1), (8, 1))
    shmem.tile_broadcast(world, dest + 256, source, (2, 3), (8, 1), (8, 1), 1)
