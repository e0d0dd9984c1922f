"""Puts, gets and signals on a stream. The side that is on the peer must be on the heap."""

from . import _arrays, _native, _streams
from ._arrays import Array, Memory, address_of, memory_of
from ._host import ROCSHMEM_CMP_GE, ROCSHMEM_SIGNAL_SET
from ._streams import Stream

_MOST_LEVELS = _native.CONSTANTS["RSM_MAX_LEVELS"]


def _tile_shape(dst: Array, src: Array, element_bytes: int) -> list[int]:
    """Gives the length of a contiguous run, and each level's count and two strides, in bytes."""
    (shape, dst_strides), (src_shape, src_strides) = _arrays.layout_of(dst), _arrays.layout_of(src)
    if shape != src_shape:
        raise ValueError(
            f"dst has the shape {shape} and src {src_shape}. Strided arrays need the same."
        )
    levels = [(element_bytes, 1, 1)]
    dimensions = zip(shape, dst_strides, src_strides, strict=True)
    for count, to, source in sorted(dimensions, key=lambda each: abs(each[1])):
        inner_count, inner_to, inner_source = levels[-1]
        if count == 1:
            continue
        if to == 0:
            raise ValueError(
                "dst is an expanded view, so several of its elements share an address."
            )
        if (to, source) == (inner_count * inner_to, inner_count * inner_source):
            levels[-1] = (inner_count * count, inner_to, inner_source)
        else:
            levels.append((count, to, source))
    (run, _, _), *outer = levels
    if len(outer) > _MOST_LEVELS:
        raise ValueError(
            f"the arrays have {len(outer)} strided dimensions, and a copy takes {_MOST_LEVELS}. "
            "Copy one slice at a time."
        )
    outer += [(1, 0, 0)] * (_MOST_LEVELS - len(outer))
    return [run, *(number for level in outer for number in level)]


def _dense_bytes(dest: Memory, source: Memory) -> int | None:
    """Checks that src fits dst. Gives its size, or None if either is strided."""
    is_dense = dest[4] and source[4]
    if dest[2] != source[2] and not (is_dense and "uint8" in (dest[2], source[2])):
        raise TypeError(f"dst has the type {dest[2]} and src {source[2]}. Give both the same.")
    nbytes = source[1] * source[3]
    if nbytes > dest[1] * dest[3]:
        raise ValueError(f"src has {nbytes} bytes, but dst has room for {dest[1] * dest[3]}.")
    return nbytes if is_dense or nbytes == 0 else None


def _copy(is_put: bool, dst: Array, src: Array, peer: int, stream: int) -> None:
    dest, source = memory_of(dst, True), memory_of(src)
    nbytes = _dense_bytes(dest, source)
    if nbytes is None:
        shape = _tile_shape(dst, src, dest[3])
        _native.tile_on_stream(is_put, dest[0], source[0], peer, stream, *shape)
    elif is_put:
        _native.rocshmem_putmem_on_stream(dest[0], source[0], nbytes, peer, stream)
    else:
        _native.rocshmem_getmem_on_stream(dest[0], source[0], nbytes, peer, stream)


def put(dst: Array, src: Array, peer: int, stream: Stream = None) -> None:
    """Copies `src` to `peer`'s copy of `dst`. It has arrived after a quiet or a barrier.

    Both may be strided views of one shape, such as a block of a matrix or a transpose.
    """
    _copy(True, dst, src, peer, _streams.handle_of(stream, src))
    _streams.finish(stream)


def get(dst: Array, src: Array, peer: int, stream: Stream = None) -> None:
    """Copies `peer`'s copy of `src` to `dst`. Both may be strided views of one shape."""
    _copy(False, dst, src, peer, _streams.handle_of(stream, dst))
    _streams.finish(stream)


def _signal_address(signal: Array) -> int:
    return address_of(signal, "a signal", ("int64", "uint64"), 1, True)


def put_signal(
    dst: Array,
    src: Array,
    signal: Array,
    value: int,
    peer: int,
    op: int = ROCSHMEM_SIGNAL_SET,
    stream: Stream = None,
) -> None:
    """Puts, and then sets or adds to `peer`'s copy of `signal`, which is one int64 on the heap.

    A PE that sees the signal change also sees the data.
    """
    handle, word = _streams.handle_of(stream, src), _signal_address(signal)
    dest, source = memory_of(dst, True), memory_of(src)
    nbytes = _dense_bytes(dest, source)
    if nbytes is None:
        _copy(True, dst, src, peer, handle)
        _native.rocshmem_quiet_on_stream(handle)
    _native.rocshmem_putmem_signal_on_stream(
        dest[0], source[0], nbytes or 0, word, value, op, peer, handle
    )
    _streams.finish(stream)


def signal_op(
    signal: Array, value: int, peer: int, op: int = ROCSHMEM_SIGNAL_SET, stream: Stream = None
) -> None:
    """Sets or adds to `peer`'s copy of `signal`, after the stream's earlier puts to that PE."""
    handle, word = _streams.handle_of(stream, signal), _signal_address(signal)
    _native.rocshmem_putmem_signal_on_stream(word, word, 0, word, value, op, peer, handle)
    _streams.finish(stream)


def signal_wait(
    signal: Array, value: int, cmp: int = ROCSHMEM_CMP_GE, stream: Stream = None
) -> None:
    """Holds the stream until this PE's `signal` has reached `value`, or compares as `cmp` says."""
    handle, word = _streams.handle_of(stream, signal), _signal_address(signal)
    _native.rocshmem_signal_wait_until_on_stream(word, cmp, value, handle)
    _streams.finish(stream)


def quiet(stream: Stream = None) -> None:
    """Holds the stream until its earlier puts have arrived."""
    _native.rocshmem_quiet_on_stream(_streams.handle_of(stream))
    _streams.finish(stream)
