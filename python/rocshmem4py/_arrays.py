"""Finds the memory of a PyTorch tensor, a NumPy or CuPy array, or a SymmetricBuffer."""

import math
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from ._buffers import Buffer
from ._streams import HAS_GPU

Array: TypeAlias = Any

# An array's address, number of elements, type's name, element size, and whether it is dense: its
# elements lie in order with no gaps. It is a plain tuple, since every call makes two.
Memory: TypeAlias = tuple[int, int, str, int, bool]


@cache
def type_name(dtype: object) -> str:
    """Gives "float32" for PyTorch's type, for NumPy's, and for that name itself."""
    return str(getattr(dtype, "__name__", dtype)).strip().lower().removeprefix("torch.")


@cache
def _tensor_type(dtype: Any) -> tuple[str, int, bool]:
    return type_name(dtype), dtype.itemsize, dtype.is_complex


def _of_tensor(tensor: Array, _is_written: bool) -> Memory:
    if not (HAS_GPU or tensor.is_cpu):
        raise ValueError(
            f"the tensor is on {tensor.device}, but this package was built for the cpu platform. "
            "Install it again with ROCSHMEM_PLATFORM set to amd or nvidia."
        )
    name, element_bytes, is_complex = _tensor_type(tensor.dtype)
    is_dense = tensor.is_contiguous() and not (is_lazy(tensor) if is_complex else tensor.is_neg())
    return tensor.data_ptr(), tensor.numel(), name, element_bytes, is_dense


def is_lazy(tensor: Array) -> bool:
    """A lazily conjugated or negated tensor does not have its values in its memory."""
    return bool(tensor.is_conj() or tensor.is_neg())


def _of_ndarray(array: Array, is_written: bool) -> Memory:
    address, is_read_only = (
        (array.data.ptr, False) if HAS_GPU else array.__array_interface__["data"]
    )
    if is_read_only and is_written:
        raise ValueError("the destination is read-only.")
    if array.dtype.hasobject or not array.dtype.isnative:
        raise TypeError(f"elements of type {array.dtype} cannot be sent. Convert them first.")
    return address, array.size, type_name(array.dtype), array.itemsize, array.flags.c_contiguous


def _of_buffer(buffer: Buffer, _is_written: bool) -> Memory:
    return buffer.ptr, buffer.nbytes, "uint8", 1, True


@cache
def _reader_of(kind: type) -> Callable[[Array, bool], Memory]:
    torch = sys.modules.get("torch")
    if torch and issubclass(kind, torch.Tensor):
        return _of_tensor
    if issubclass(kind, Buffer):
        return _of_buffer
    library = sys.modules.get("cupy" if HAS_GPU else "numpy")
    if library and issubclass(kind, library.ndarray):
        return _of_ndarray
    raise TypeError(
        f"a {kind.__module__}.{kind.__qualname__} is not an array that this platform can use. "
        f"Give a PyTorch tensor, a {'CuPy' if HAS_GPU else 'NumPy'} array or a SymmetricBuffer."
    )


def memory_of(array: Array, is_written: bool = False) -> Memory:
    kind: type = type(array)
    return _reader_of(kind)(array, is_written)


def address_of(
    array: Array, role: str, types: tuple[str, ...], count: int, is_written: bool
) -> int:
    """Gives the address of a dense array that must have `count` elements of one of `types`."""
    address, found, name, _, is_dense = memory_of(array, is_written)
    if name not in types or found != count or not is_dense:
        raise ValueError(
            f"{role} must be {count} contiguous elements of {' or '.join(types)}, but has {found} "
            f"{'' if is_dense else 'strided '}elements of {name}."
        )
    return address


def layout_of(array: Array) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Gives the shape, and the strides in bytes."""
    if isinstance(array, Buffer):
        return (array.nbytes,), (1,)
    if not hasattr(array, "stride"):
        return array.shape, array.strides
    if is_lazy(array):
        raise ValueError("the tensor is a lazy conjugate or negative. Give a clone of it.")
    return tuple(array.shape), tuple(stride * array.dtype.itemsize for stride in array.stride())


def rows_of(array: Array) -> tuple[int, int]:
    """Gives the number of rows, which run along the last dimension, and their length."""
    *outer, length = layout_of(array)[0] or (1,)
    return math.prod(outer), length


def dense_copy(array: Array) -> Array:
    if hasattr(array, "clone"):
        return array.detach().clone(memory_format=sys.modules["torch"].contiguous_format)
    return array.copy(order="C")


def assign(array: Array, values: Array) -> None:
    (array.detach() if hasattr(array, "detach") else array)[...] = values
