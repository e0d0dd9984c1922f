"""Makes each kernel describe itself to the CPU executor: its launch bounds, shared memory and type.

A GPU's compiler keeps these facts in the code object. With them the executor refuses the launches
that a GPU refuses, and launches a kernel of which it has only the address or the name.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from .command import UsageError
from .scan import Code, Edit, is_word, on_one_line, only_line_breaks

CPU = "::rocshmem_detail::cpu"
DESCRIBE = " (void)rsm_self::template Has<{}, {}>::described;"
# What hip_runtime.h turns __global__ and __launch_bounds__ into.
GLOBAL = re.compile(r"__rsm_global__\b")
BOUNDS = re.compile(r"__rsm_bounds__\s*\(")
SHARED = re.compile(r"__(?<!\w__)shared__\b")

ATTRIBUTE = re.compile(r"\b(?:__attribute__|alignas|decltype|__rsm_bounds__)\s*\(|\[\[")
TEMPLATE = re.compile(r"\btemplate\s*<")
HEAD_TOKEN = re.compile(rf"{ATTRIBUTE.pattern}|[<(;{{]")
WORD = re.compile(r"(?<![\w.:])\w+")
NOT_A_TYPE = re.compile(r"\b(?:const|volatile|struct|enum)\b|\[\[.*?\]\]")
PACK = re.compile(r"\.\.\.\s*\w*\s*$")
CONDITION = re.compile(r"\b(?:if|else|switch)\b")
TYPE_WORDS = {"bool", "char", "class", "const", "double", "float", "int", "long", "short", "signed",
              "typename", "unsigned", "void", "volatile", "__restrict__", "__restrict",
              "__int128", "auto"}  # fmt: skip


def declared_name(code: Code, start: int, end: int) -> str | None:
    """The name in a plain declaration such as `const T *name[2]`."""
    while True:
        token, offset = code.token_before(end)
        if token not in (")", "]") or offset < start:
            break
        end = code.opener(offset)
        if token == ")":
            word, end = code.token_before(end)
            if word not in ("__attribute__", "alignas"):
                return None
    has_type = (
        code.token_before(offset)[0] != "::"
        and NOT_A_TYPE.sub("", code.bare[start:offset]).strip() != ""
    )
    return token if has_type and is_word(token) and token not in TYPE_WORDS else None


def declarations(code: Code, start: int, end: int) -> list[tuple[int, int]]:
    """The items of a list of parameters, each without its default."""
    return [
        code.split(*item, "=")[0] for item in code.split(start, end, ",") if code.has_code(*item)
    ]


def parameter_list(code: Code, offset: int) -> int | None:
    """Where the parameters open, in the declaration that goes on at `offset`."""
    while (token := HEAD_TOKEN.search(code.bare, offset)) and token[0] not in ";{":
        if token[0] == "(":
            return token.start()
        offset = code.closer(token.start() if token[0] == "[[" else token.end() - 1) + 1
    return None


def template_arguments(code: Code, opener: int) -> tuple[str, list[Edit]] | None:
    """The arguments that name the current instance, and the edits that name each parameter."""
    names: list[str] = []
    edits = []
    for start, end in declarations(code, opener + 1, code.closer(opener)):
        name = declared_name(code, start, end)
        if name is None and code.token_before(end)[0] in (")", "]"):
            return None
        if name is None:
            name = f"rsm_parameter_{len(names)}"
            edits.append(Edit(end, end, f" {name} "))
        # What follows a pack is deduced, or has a default.
        if PACK.search(code.bare, start, end):
            names.append(f"{name}...")
            break
        names.append(name)
    return (f"<{', '.join(names)}>" if names else ""), edits


class Definition:
    """A kernel that has a body."""

    def __init__(self, code: Code, mark: int, parameters: int, body: int) -> None:
        self.code = code
        self.start = code.statement_start(mark)
        self.name_start = code.expression_start(parameters)
        self.name = on_one_line(code.text[self.name_start : parameters])
        self.parameters = (parameters + 1, code.closer(parameters))
        self.body = (body + 1, code.closer(body))
        bounds = BOUNDS.search(code.bare, self.start, body)
        self.bounds = code.inside(bounds.end() - 1) if bounds else ""

    def naming_itself(self) -> tuple[str, list[Edit]] | None:
        """How the body can name this very function, if it can, and the edits that this needs."""
        code = self.code
        head = (self.start, self.name_start)
        if "friend" in code.bare[slice(*head)].split() or not code.is_balanced(*head):
            return None
        if "auto" in WORD.findall(code.bare[slice(*self.parameters)]):
            return None
        template = TEMPLATE.search(code.bare, *head)
        if not template:
            return self.name, []
        is_member = TEMPLATE.search(code.bare, code.closer(template.end() - 1), self.name_start)
        if is_member or ">::" in self.name.replace(" ", ""):
            return None
        arguments = template_arguments(code, template.end() - 1)
        return arguments and (self.name + arguments[0], arguments[1])

    def signature(self) -> tuple[str, str, list[Edit]]:
        """The parameters' types, and what gives back its name to each that the edits rename.

        A parameter is renamed if it would hide the kernel's name, or one in its bounds.
        """
        code = self.code
        needed = WORD.findall(f"{self.name} {self.bounds}")
        types, aliases, edits = [], "", []
        for start, end in declarations(code, *self.parameters):
            name = declared_name(code, start, end)
            if name is None:
                types.append(on_one_line(code.text[start:end]))
                continue
            if name in needed:
                *_, place = re.compile(rf"\b{name}\b").finditer(code.bare, start, end)
                edits.append(Edit(*place.span(), f"rsm_{name}"))
                aliases += f" [[maybe_unused]] auto &{name} = rsm_{name};"
                name = f"rsm_{name}"
            types.append(f"decltype({name}){'...' if PACK.search(code.bare, start, end) else ''}")
        return ", ".join(types), aliases, edits

    def edits(self) -> list[Edit]:
        types, aliases, edits = self.signature()
        most = f"{CPU}::most_threads({self.bounds})"
        first = f" {CPU}::check_threads({most}, __func__);" if self.bounds else ""
        if naming := self.naming_itself():
            edits += naming[1]
            address = f"static_cast<void (*)({types})>(&{naming[0]})"
            first += f" using rsm_self = {CPU}::Kernel<{address}, {most}>;"
            first += DESCRIBE.format(0, 0)
            for number, shared in enumerate(SHARED.finditer(self.code.bare, *self.body), start=1):
                end, size = shared_size(self.code, shared.start())
                if size:
                    edits.append(Edit(end, end, DESCRIBE.format(number, size)))
        return [*edits, Edit(self.body[0], self.body[0], first + aliases)]


def definition_at(code: Code, mark: re.Match[str]) -> Definition | None:
    parameters = parameter_list(code, mark.end())
    # A pointer to a kernel, or a name in brackets, has no name before its first bracket.
    if parameters is None or code.token_before(parameters)[0] == "void":
        return None
    body = code.next_outside_brackets(parameters, ";{")
    is_plain = code.is_balanced(mark.end(), parameters)
    # After two of these, the brace opens a requirement.
    is_plain = is_plain and code.bare[parameters:body].split().count("requires") < 2
    return (
        Definition(code, mark.start(), parameters, body)
        if is_plain and code.bare[body] == "{"
        else None
    )


def is_in_a_branch(code: Code, offset: int) -> bool:
    """A GPU's compiler drops the variables of a branch that cannot be taken."""
    while (offset := code.enclosing_brace(offset) or 0) > 0:
        if CONDITION.search(code.bare, code.statement_start(offset), offset):
            return True
    return False


def shared_size(code: Code, mark: int) -> tuple[int, str]:
    """Where a __shared__ declaration ends, and an expression for the size it surely takes."""
    start, end = code.statement_start(mark), code.next_outside_brackets(mark, ";")
    if {"extern", "template"} & set(WORD.findall(code.bare, start, end)) or is_in_a_branch(
        code, mark
    ):
        return end + 1, ""
    # The later declarators have no type before them, so each span starts at the first one's.
    names = (declared_name(code, start, last) for _, last in declarations(code, mark, end))
    return end + 1, " + ".join(f"sizeof {name}" for name in names if name)


def kernel_edits(code: Code) -> Iterator[Edit]:
    for bounds in BOUNDS.finditer(code.bare):
        span = (bounds.start(), code.closer(bounds.end() - 1) + 1)
        yield Edit(*span, only_line_breaks(code.text[slice(*span)]))
    for mark in GLOBAL.finditer(code.bare):
        yield Edit(*mark.span(), "")
        # What is too odd for this scanner still compiles, without a description.
        with suppress(UsageError):
            if definition := definition_at(code, mark):
                yield from definition.edits()
    for shared in SHARED.finditer(code.bare):
        end, size = shared_size(code, shared.start())
        if size:
            limit = 'RSM_CPU_SHARED_BYTES, "a workgroup has 64 KiB of shared memory"'
            yield Edit(end, end, f" static_assert({size} <= {limit});")
