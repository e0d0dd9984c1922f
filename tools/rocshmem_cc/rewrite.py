"""Rewrites the HIP syntax that no macro can express, in preprocessed C++, keeping line numbers."""

import re
from collections.abc import Iterator

from .kernels import kernel_edits
from .scan import Code, Edit, on_one_line, only_line_breaks

# The expansion of RSM_CPU_KERNEL(@) in launch.hpp.
KERNEL = (
    "::rocshmem_detail::cpu::kernel("
    "[&](auto rsm_as) -> decltype(rsm_as(@)) { return rsm_as(@); }, "
    "[&](auto &...rsm_args) { @(rsm_args...); })"
)

HIP_SYNTAX = re.compile(r"<<<|__(?<!\w__)(?:shared|noinline)__\b")
SHAPE_TOKEN = re.compile(r"<<<|>>>(?=\s*\()|[][(){};]")
ALIGNAS = re.compile(r"(?:\s*alignas\s*(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)))*")
NAMESPACE_HEAD = re.compile(r"\bnamespace\b|\bextern\s*$")
EXTERN = re.compile(r"\bextern\b")
UNSIZED_ARRAY = re.compile(r"(\w+)(\s*\[\s*\](?:\s*\[[^]]*\])*)")
INITIALIZER = re.compile(r"\]\s*[={]")
VECTOR_ATTRIBUTE = re.compile(r"(?:\bclang\s*::\s*)?\b_*ext_vector_type_*\s*\(")
ATTRIBUTE = re.compile(r"\b__attribute__\s*(\()|(\[)\[")
TYPEDEF = re.compile(r"\btypedef\b(?P<type>[^,]+|.+>)\s*\b(?P<name>\w+)\s*$", re.DOTALL)
ALIAS = re.compile(r"\busing\s+(?P<name>\w+)\s*=(?P<type>.+)", re.DOTALL)
DECLARATION_TOKEN = re.compile(r"(\w+)(?=\s*\[(?!\[))|<<|<=|>=|->|[][(){}<>]")


def shape_end(code: Code, start: int) -> int:
    """Finds the last `>>>(` of this launch: an earlier one closes a template in the shape."""
    depth = 0
    end = None
    for token in SHAPE_TOKEN.finditer(code.bare, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] in (";", "<<<")):
            break
        if depth == 0 and token[0] == ">>>":
            end = token.start()
    if end is None:
        raise code.error(start, "expected >>> and the kernel's arguments after <<<")
    return end


def launch_edits(code: Code, chevrons: int) -> Iterator[Edit]:
    if code.token_before(chevrons)[0] == "operator":
        return
    start = code.expression_start(chevrons)
    name = code.text[start:chevrons]
    launch = KERNEL.replace("@", on_one_line(name))
    yield Edit(start, chevrons + 3, f" {launch}{only_line_breaks(name)}(")
    end = shape_end(code, chevrons + 3)
    yield Edit(end, end + 3, ")")


def at_block_scope(code: Code, offset: int) -> bool:
    brace = code.enclosing_brace(offset)
    return brace is not None and not NAMESPACE_HEAD.search(
        code.bare, code.statement_start(brace), brace
    )


def declared_arrays(code: Code, start: int, end: int) -> Iterator[re.Match[str]]:
    """The names before a `[` that are in no bracket and no template's arguments."""
    brackets = angles = 0
    for token in DECLARATION_TOKEN.finditer(code.bare, start, end):
        brackets += (token[0] in "([{") - (token[0] in ")]}")
        if brackets == 0:
            angles += (token[0] == "<") - (token[0] == ">")
            if token[1] and angles == 0:
                yield token


def bind_array(code: Code, array: re.Match[str], storage: str) -> Iterator[Edit]:
    """Turns a declared array into a reference to `storage`."""
    yield Edit(*array.span(1), f"(&{array[1]})")
    end = code.next_outside_brackets(array.end(), ",;")  # past its bounds and attributes
    yield Edit(end, end, f" = *static_cast<decltype(&{array[1]})>({storage})")


def shared_edits(code: Code, start: int, end: int, guard: bool) -> Iterator[Edit]:
    first, last = code.statement_start(start), code.bare.find(";", end)
    extern = EXTERN.search(code.bare, first, last)
    arrays = list(UNSIZED_ARRAY.finditer(code.bare, end, last))
    # C++ wants alignas ahead of every specifier.
    alignas = ALIGNAS.match(code.bare, end)
    after = alignas.end() if alignas else end
    yield Edit(start, end, "")
    if not (extern and arrays):
        yield Edit(after, after, " thread_local ")
        if guard and not extern and not INITIALIZER.search(code.bare, after, last):
            for array in declared_arrays(code, after, last):
                yield from bind_array(code, array, f"::valloc(sizeof {array[1]})")
        return

    yield Edit(*extern.span(), "")
    if at_block_scope(code, start):
        # g++ drops an asm label inside a template. Static, so that lambdas need not capture it.
        yield Edit(after, after, " static thread_local ")
        for array in arrays:
            yield from bind_array(code, array, "::rocshmem_cpu_dynamic_shared()")
    else:
        yield Edit(after, after, " extern __thread ")
        for array in arrays:
            yield Edit(array.end(), array.end(), ' __asm__("rocshmem_cpu_shared_bytes")')


def vector_edit(code: Code, attribute: re.Match[str]) -> Edit:
    """Makes an ext_vector_type name a class, for a compiler with no such types."""
    start = code.statement_start(attribute.start())
    end = code.next_outside_brackets(start, ";")
    own = code.bare[attribute.start() : code.closer(attribute.end() - 1) + 1]
    rest, others = code.bare[start:end], ""
    for found in ATTRIBUTE.finditer(code.bare, start, end):
        text = code.bare[found.start() : code.closer(found.start(found.lastindex or 0)) + 1]
        rest = rest.replace(text, " " * len(text))
        others += on_one_line(text.replace(own, "")) if found[1] else ""
    alias = TYPEDEF.search(rest) or ALIAS.search(rest)
    if not alias or start + alias.start() > attribute.start():
        raise code.error(attribute.start(), "g++ takes ext_vector_type only in a typedef or using")
    start += alias.start()
    vector = f"::rsm_ext_vector<{on_one_line(alias['type'])}, ({code.inside(attribute.end() - 1)})>"
    breaks = only_line_breaks(code.text[start:end])
    if alias.re is TYPEDEF:
        # g++ lowers an alignment only once the class is instantiated.
        return Edit(start, end, f"typedef decltype({vector}{{}}) {alias['name']} {others}{breaks}")
    return Edit(start, end, f"using {alias['name']} {others} = {vector}{breaks}")


def rewrite(text: str, guard_shared: bool = False, has_vectors: bool = False) -> str:
    """`guard_shared` puts __shared__ arrays on the heap, where AddressSanitizer guards them.

    `has_vectors` says that the compiler knows ext_vector_type.
    """
    code = Code(text)
    edits = list(kernel_edits(code))
    if not has_vectors and "ext_vector_type" in code.bare:
        edits += (vector_edit(code, found) for found in VECTOR_ATTRIBUTE.finditer(code.bare))
    for found in HIP_SYNTAX.finditer(code.bare):
        if found[0] == "<<<":
            edits += launch_edits(code, found.start())
        elif found[0] == "__shared__":
            edits += shared_edits(code, *found.span(), guard_shared)
        elif code.token_before(found.start())[0] not in ("(", ",", "::"):
            # It cannot be a macro, since the standard library uses it inside attributes.
            edits.append(Edit(*found.span(), "__attribute__((noinline))"))

    pieces = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join(pieces) + text[done:]
