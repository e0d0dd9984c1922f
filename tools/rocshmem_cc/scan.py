"""Finds its way through preprocessed C++ without parsing it."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from .command import UsageError

DIRECTIVE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
# Each choice starts with a plain character, which lets the search skip ahead quickly.
NOT_CODE = re.compile(
    r"""
      \#.*                                                  # a line marker or pragma
    | R"(?P<fence>[^\s()\\]{0,16})\((?s:.*?)\)(?P=fence)"   # a raw string
    | "(?:[^"\\\n]|\\.)*"
    | '(?:(?<![0-9A-Fa-f]')|(?<=u8')|(?<=case'))            # not a digit separator
       (?:[^'\\\n]|\\.)*'
    | //.* | /\*(?s:.*?)\*/
    """,
    re.VERBOSE,
)
LINE_MARKER = re.compile(r'^# (\d+) "(.*)".*\n', re.MULTILINE)
OPENERS = {")": "(", "]": "[", "}": "{", ">": "<"}
BRACKET_OR_MARK = re.compile(r"<<|<=|>=|==|!=|->|[][(){}<>,;=]")
BEFORE_EXPRESSION = {"return", "else", "do", "co_return", "void"}
BEFORE_CONDITION = {"if", "while", "for", "switch", "constexpr"}


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Code:
    """`text`, and `bare`: the same with everything but code blanked out, offset for offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.bare = NOT_CODE.sub(lambda found: " " * len(found[0]), text)

    def error(self, offset: int, problem: str) -> UsageError:
        markers = list(LINE_MARKER.finditer(self.text, 0, offset))
        line, file, start = (
            (int(markers[-1][1]), markers[-1][2], markers[-1].end()) if markers else (1, "input", 0)
        )
        line += self.text.count("\n", start, offset)
        return UsageError(f"{file}:{line}: {problem}")

    def token_before(self, end: int) -> tuple[str, int]:
        """The last token that ends at or before `end`, and where it starts."""
        while end > 0 and self.bare[end - 1].isspace():
            end -= 1
        start = end
        while start > 0 and is_word(self.bare[start - 1]):
            start -= 1
        if start == end and end > 0:
            start -= 2 if self.bare.endswith(("::", "->"), 0, end) else 1
        return self.bare[start:end], start

    def opener(self, closer: int) -> int:
        """Where the bracket or template argument list that ends at `closer` starts."""
        wanted = OPENERS[self.bare[closer]]
        start = closer
        while True:
            token, start = self.token_before(start)
            if not token:
                raise self.error(closer, f"nothing opens this {self.bare[closer]}")
            if token == "<" and self.bare[start - 1] == "<":
                start -= 1  # A shift.
            elif token == wanted and not self.bare.startswith("<=", start):
                return start
            elif token in OPENERS and (token != ">" or wanted == "<"):
                start = self.opener(start)

    def next_outside_brackets(self, offset: int, marks: str) -> int:
        """Where the first of `marks` is that lies in no bracket which opens after `offset`."""
        depth = 0
        for token in BRACKET_OR_MARK.finditer(self.bare, offset):
            if depth == 0 and token[0] in marks:
                return token.start()
            depth += (token[0] in "([{") - (token[0] in ")]}")
        raise self.error(offset, f"expected one of {marks}")

    def closer(self, opener: int) -> int:
        """Where the bracket or template argument list that starts at `opener` ends."""
        if self.bare[opener] != "<":
            return self.next_outside_brackets(opener + 1, ")]}")
        while self.bare[opener := self.next_outside_brackets(opener + 1, "<;>")] == "<":
            opener = self.closer(opener)
        return opener - (self.bare[opener] == ";")  # It was a comparison.

    def inside(self, opener: int) -> str:
        return on_one_line(self.text[opener + 1 : self.closer(opener)])

    def split(self, start: int, end: int, mark: str) -> list[tuple[int, int]]:
        """The spans between each `mark` that is in no bracket and no template's arguments."""
        spans = []
        brackets = angles = 0
        for token in BRACKET_OR_MARK.finditer(self.bare, start, end):
            brackets += (token[0] in "([{") - (token[0] in ")]}")
            if brackets == 0:
                angles = max(0, angles + (token[0] == "<") - (token[0] == ">"))
                if angles == 0 and token[0] == mark:
                    spans.append((start, token.start()))
                    start = token.end()
        return [*spans, (start, end)]

    def is_balanced(self, start: int, end: int) -> bool:
        """Whether every bracket, and every `<` outside them, opens and closes in this span."""
        brackets = angles = 0
        for token in BRACKET_OR_MARK.finditer(self.bare, start, end):
            brackets += (token[0] in "([{") - (token[0] in ")]}")
            if brackets == 0:
                angles += (token[0] == "<") - (token[0] == ">")
            if brackets < 0 or angles < 0:
                return False
        return brackets == angles == 0

    def has_code(self, start: int, end: int) -> bool:
        return self.bare[start:end].strip() != ""

    def statement_start(self, offset: int) -> int:
        return max(self.bare.rfind(mark, 0, offset) for mark in ";{}") + 1

    def ends_operand(self, token: str, start: int) -> bool:
        """Whether a bracket or `::` after this token continues the same expression."""
        if token == ")":
            opener = self.opener(start)
            is_cast = self.bare[opener + 1 : start].strip() == "void"
            before = self.token_before(opener)[0]
            return not is_cast and before not in BEFORE_CONDITION
        if token == "]":
            return not self.bare.startswith("[[", self.opener(start))
        return token == ">" or (is_word(token) and token not in BEFORE_EXPRESSION)

    def expression_start(self, end: int) -> int:
        """Walks back over the postfix expression, a kernel's name, that ends at `end`."""
        while True:
            token, start = self.token_before(end)
            if token in (")", "]", ">"):
                end = self.opener(start)
                if not self.ends_operand(*self.token_before(end)):
                    return end
                continue
            if not is_word(token):
                raise self.error(end, "expected a kernel before <<<")
            joint, end = self.token_before(start)
            if joint == "template":
                joint, end = self.token_before(end)
            if joint not in ("::", ".", "->"):
                return start
            if not self.ends_operand(*self.token_before(end)):
                return end

    @cached_property
    def braces(self) -> list[tuple[int, int]]:
        """Where each brace is, and where the innermost one is that is open after it, or -1."""
        opened, found = [-1], [(-1, -1)]
        for brace in re.finditer("[{}]", self.bare):
            if brace[0] == "{":
                opened.append(brace.start())
            elif len(opened) > 1:
                opened.pop()
            found.append((brace.start(), opened[-1]))
        return found

    def enclosing_brace(self, offset: int) -> int | None:
        brace = self.braces[bisect_left(self.braces, (offset, -1)) - 1][1]
        return brace if brace >= 0 else None


def is_word(token: str) -> bool:
    """Whether this is a name, keyword or number. Any byte of a UTF-8 letter counts."""
    return token != "" and (token[0].isalnum() or token[0] in "_$" or token[0] > "\x7f")


def on_one_line(text: str) -> str:
    return " ".join(DIRECTIVE.sub("", text).split("\n")).strip()


def only_line_breaks(text: str) -> str:
    """What keeps the line numbers right when `text` is taken out."""
    return "\n".join(line if DIRECTIVE.match(line) else "" for line in text.split("\n"))
