"""Checks a device call's arguments while Triton compiles, and emits the call.

src/api/bitcode/program_calls.h has the other side.
"""

from typing import Any, TypeAlias

import triton.language as tl
from triton.language import core

from .._native import CONSTANTS
from ._loading import LIBRARY_KEY

# A scalar of Triton's, or a constant.
Pointer: TypeAlias = Any
Integer: TypeAlias = Any
# What Triton passes to a built-in function to emit code with.
Semantic: TypeAlias = Any

_FLOATS = {"fp16": "half", "bf16": "bfloat16", "fp32": "float", "fp64": "double"}
_INTEGERS = tuple(f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64))
_TILE_TYPES = (*_FLOATS, "int32", "int64")


def constant(value: Any) -> Any:
    return value.value if isinstance(value, tl.constexpr) else value


def _scalar(value: Any, semantic: Semantic) -> Any:
    scalar = semantic.to_tensor(value)
    if scalar.type.is_block():
        raise TypeError(
            f"a program makes this call once, so it takes scalars, and not a {scalar.type}."
        )
    return scalar


def _word(value: Integer, semantic: Semantic) -> Any:
    scalar = _scalar(value, semantic)
    if not (scalar.type.is_int() or scalar.type.is_ptr()):
        raise TypeError(f"got a {scalar.type} where an integer or a pointer is needed.")
    return semantic.cast(scalar, tl.int64)


def call(semantic: Semantic, name: str, *arguments: Any, is_pure: bool = False) -> Any:
    if LIBRARY_KEY not in dict(semantic.builder.options.extern_libs):
        raise RuntimeError("this kernel calls rocshmem4py.triton. Add @requires_rocshmem to it.")
    words = [_word(each, semantic) for each in arguments]
    symbol = {(tl.int64,) * len(words): (f"rocshmem_program_{name}", tl.int64)}
    return core.extern_elementwise("", "", words, symbol, is_pure=is_pure, _semantic=semantic)


def query(semantic: Semantic, name: str, *arguments: Any) -> Any:
    return semantic.cast(call(semantic, name, *arguments, is_pure=True), tl.int32)


def element_of(first: Pointer, *others: Pointer) -> Any:
    """Gives the type to which all of them point."""
    for pointer in (first, *others):
        if not (isinstance(pointer, tl.tensor) and pointer.type.is_ptr()):
            raise TypeError(
                f"got a {getattr(pointer, 'type', pointer)} where one pointer is needed."
            )
        if pointer.type.element_ty != first.type.element_ty:
            raise TypeError(
                f"dest points to {first.type.element_ty} and source to {pointer.type.element_ty}. "
                "Give both the same type."
            )
    return first.type.element_ty


def size_of(*pointers: Pointer) -> int:
    return max(1, int(element_of(*pointers).primitive_bitwidth) // 8)


def type_code(word: Pointer, widths: tuple[int, ...]) -> int:
    element = element_of(word)
    if not element.is_int() or element.primitive_bitwidth not in widths:
        bits = " or ".join(map(str, widths))
        raise TypeError(f"the word is a {element}, but must be an integer of {bits} bits.")
    return CONSTANTS[f"RSM_{'I' if element.is_int_signed() else 'U'}{element.primitive_bitwidth}"]


def signal_word(signal: Pointer) -> Pointer:
    type_code(signal, (64,))
    return signal


def reduction(dest: Pointer, source: Pointer, op: object, is_tile: bool = False) -> str:
    """Gives the end of the reduction's symbol."""
    element, name = str(element_of(dest, source)), str(constant(op)).strip().lower()
    ops = ["sum", "min", "max"]
    if not is_tile:
        ops += ["prod", "and", "or", "xor"] if element in _INTEGERS else ["prod"]
    types = _TILE_TYPES if is_tile else (*_FLOATS, *_INTEGERS)
    if element not in types:
        raise TypeError(f"this call reduces {', '.join(types)}, and not {element}.")
    if name not in ops:
        raise ValueError(
            f"op is {constant(op)!r}, but for {element} must be one of: {', '.join(ops)}."
        )
    return f"{_FLOATS.get(element, element)}_{name}"


def matrix(dest: Pointer, source: Pointer, *pairs: Any) -> list[Any]:
    """`pairs` are the shape, and the strides of dest and of source."""
    numbers = []
    for pair in map(constant, pairs):
        if not isinstance(pair, tuple | list | tl.tuple) or len(pair) != 2:
            raise ValueError("a tile's shape and strides are pairs, for its rows and its columns.")
        numbers += list(pair)
    return [dest, source, size_of(dest, source), *numbers]
