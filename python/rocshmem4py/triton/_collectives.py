"""A kernel's collectives. On each member, one program at a time makes a team's calls.

`dest` and `source` are on the heap. A count is that of one block.
"""

from typing import Any

from triton.language.core import builtin

from ._arguments import Integer, Pointer, Semantic, call, matrix, reduction, size_of
from ._transfers import TEAM_WORLD


@builtin
def barrier(team: Integer, _semantic: Semantic = None) -> None:
    """Waits until all members have arrived, and their programs' earlier puts are complete."""
    call(_semantic, "barrier", team)


@builtin
def barrier_all(_semantic: Semantic = None) -> None:
    """A barrier of all PEs."""
    call(_semantic, "barrier", TEAM_WORLD)


@builtin
def broadcast(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    count: Integer,
    root: Integer,
    _semantic: Semantic = None,
) -> None:
    """Copies `source` of the member `root` to every member's `dest`."""
    call(_semantic, "broadcast", team, dest, source, count, size_of(dest, source), root)


@builtin
def allgather(
    team: Integer, dest: Pointer, source: Pointer, count: Integer, _semantic: Semantic = None
) -> None:
    """Copies member j's `source` to block j of every member's `dest`."""
    call(_semantic, "allgather", team, dest, source, count, size_of(dest, source))


@builtin
def alltoall(
    team: Integer, dest: Pointer, source: Pointer, count: Integer, _semantic: Semantic = None
) -> None:
    """Copies block j of member r's `source` to block r of member j's `dest`."""
    call(_semantic, "alltoall", team, dest, source, count, size_of(dest, source))


@builtin
def allreduce(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    count: Integer,
    op: str = "sum",
    _semantic: Semantic = None,
) -> None:
    """Gives every member `op` over all members' `source`: sum, prod, min, max, and, or or xor."""
    call(_semantic, f"allreduce_{reduction(dest, source, op)}", team, dest, source, count)


@builtin
def reduce_scatter(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    count: Integer,
    op: str = "sum",
    _semantic: Semantic = None,
) -> None:
    """Gives member r `op` over block r of all members' `source`."""
    call(_semantic, f"reduce_scatter_{reduction(dest, source, op)}", team, dest, source, count)


@builtin
def tile_broadcast(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    root: Integer,
    _semantic: Semantic = None,
) -> None:
    """A broadcast of a matrix, which is described as for tile_put."""
    tile = matrix(dest, source, shape, dest_strides, source_strides)
    call(_semantic, "tile_broadcast", team, *tile, root)


@builtin
def tile_allgather(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    _semantic: Semantic = None,
) -> None:
    """An allgather of matrices. Block j starts at row j * rows."""
    tile = matrix(dest, source, shape, dest_strides, source_strides)
    call(_semantic, "tile_allgather", team, *tile)


@builtin
def tile_alltoall(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    _semantic: Semantic = None,
) -> None:
    """An all-to-all of matrices. Block j starts at row j * rows."""
    tile = matrix(dest, source, shape, dest_strides, source_strides)
    call(_semantic, "tile_alltoall", team, *tile)


@builtin
def tile_allreduce(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    op: str = "sum",
    _semantic: Semantic = None,
) -> None:
    """An allreduce of matrices of floats, int32 or int64. `op` is sum, min or max."""
    tile = matrix(dest, source, shape, dest_strides, source_strides)
    call(_semantic, f"tile_allreduce_{reduction(dest, source, op, True)}", team, *tile)


@builtin
def tile_reduce_scatter(
    team: Integer,
    dest: Pointer,
    source: Pointer,
    shape: Any,
    dest_strides: Any,
    source_strides: Any,
    op: str = "sum",
    _semantic: Semantic = None,
) -> None:
    """A reduce-scatter of matrices, with the types and operations of tile_allreduce."""
    tile = matrix(dest, source, shape, dest_strides, source_strides)
    call(_semantic, f"tile_reduce_scatter_{reduction(dest, source, op, True)}", team, *tile)
