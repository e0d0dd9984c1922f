"""An AMD GPU assembly listing, as something to ask questions of."""

import re


class Function:
    def __init__(self, text):
        parts = [line.partition(";") for line in text.splitlines()]
        parts = [(code.strip(), comment) for code, _, comment in parts if code.strip()]
        self.lines = [code for code, _ in parts]
        self.spills = [i for i, (_, comment) in enumerate(parts) if "Folded" in comment]
        self.mentions = set(re.findall(r"(\w+)@rel32@lo", text))
        self.labels = {line[:-1]: i for i, line in enumerate(self.lines) if line.endswith(":")}

    def find(self, pattern):
        return [i for i, line in enumerate(self.lines) if re.match(pattern, line)]

    def successors(self, index):
        operation, _, operand = self.lines[index].partition(" ")
        if operation == "s_branch":
            return [self.labels[operand]]
        if operation in ("s_endpgm", "s_setpc_b64") or index + 1 == len(self.lines):
            return []
        if operation == "s_swappc_b64" and "fail_without_context" in self.last_symbol(index):
            return []
        # A block of only these two is a jump: the second is taken only if no lane runs.
        if (
            operation == "s_cbranch_execnz"
            and self.lines[index - 1].endswith(":")
            and self.lines[index + 1].startswith("s_branch")
        ):
            return [self.labels[operand]]
        if operation == "s_cbranch_vccz" and self.tests_all_ones(index):
            return [index + 1]
        return [index + 1] + ([self.labels[operand]] if operation.startswith("s_cbranch") else [])

    def last_symbol(self, index):
        """The instruction that last named a symbol: for a call, as a rule, what it calls."""
        return next((line for line in reversed(self.lines[:index]) if "@rel32" in line), "")

    def tests_all_ones(self, index):
        """Whether the branch asks about a mask that was just set, on the only way there."""
        before = "\n".join(self.lines[max(index - 4, 0) : index])
        mask = r"s_mov_b\d\d (\S+), -1\n(s_(cmp|cbranch).*\n)*s_and_b\d\d vcc\w*, exec\w*, \1$"
        return re.search(mask, before) is not None

    def reachable(self, starts, avoiding=()):
        """The instructions that can follow one of `starts` with none of `avoiding` between."""
        seen = set()
        pending = [following for start in starts for following in self.successors(start)]
        while pending:
            index = pending.pop()
            if index not in seen and index not in avoiding:
                seen.add(index)
                pending += self.successors(index)
        return seen

    def block_of(self, index):
        """The text of the instructions that run straight through the one at `index`."""
        edges = [-1, *self.find(r"s_c?branch|\S+:$"), len(self.lines)]
        first = max(edge for edge in edges if edge < index)
        return "\n".join(self.lines[first + 1 : min(edge for edge in edges if edge > index)])

    def longest_run(self, pattern, ended_by):
        """The most instructions that match `pattern` with no `ended_by` between them."""
        runs = re.split(f"(?m)^{ended_by}", "\n".join(self.lines))
        return max(len(re.findall(f"(?m)^{pattern}", run)) for run in runs)


def functions(listing):
    bodies = re.finditer(r"(?ms)^(\w+):[^\n]*; @\1\n(.*?)^(?:\.Lfunc_end|\s*\.section)", listing)
    return {body[1]: Function(body[2]) for body in bodies}


def kernels(listing):
    """Each kernel's metadata by its name, without the arguments."""
    metadata = listing.partition("amdhsa.kernels:")[2].partition("amdhsa.target:")[0]
    entries = [
        dict(re.findall(r"(?m)^ {4}\.(\w+): +(\S+)", text)) for text in metadata.split("\n  - ")
    ]
    return {entry["name"]: entry for entry in entries[1:]}


def with_callees(everything, name):
    """A function and all that it can call, by name."""
    found, pending = {}, [name]
    while pending:
        name = pending.pop()
        if name in everything and name not in found:
            found[name] = everything[name]
            pending += everything[name].mentions
    return found
