"""Finds its way through preprocessed C++ without parsing it."""

import re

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

    def enclosing_brace(self, offset: int) -> int | None:
        opened = []
        for brace in re.finditer("[{}]", self.bare[:offset]):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                opened.pop()
        return opened[-1] if opened else None


def is_word(token: str) -> bool:
    """Whether this is a name, keyword or number. Any byte of a UTF-8 letter counts."""
    return token != "" and (token[0].isalnum() or token[0] in "_$" or token[0] > "\x7f")


def on_one_line(text: str) -> str:
    return " ".join(DIRECTIVE.sub("", text).split("\n")).strip()


def only_line_breaks(text: str) -> str:
    """What keeps the line numbers right when `text` is taken out."""
    return "\n".join(line if DIRECTIVE.match(line) else "" for line in text.split("\n"))
