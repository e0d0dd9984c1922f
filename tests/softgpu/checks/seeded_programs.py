"""Writes seeded HIP programs of integer, float, half and cross-lane operations."""

import random

INTEGERS = ["u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64"]
FLOATS = ["f16", "f32", "f64"]

# In these forms T is the result's type, and each {TYPE} is an expression of that type.
COMPARISONS = [f"{{T}} {sign} {{T}}" for sign in ("<", "<=", "==", "!=", ">", ">=")]
OF_ANY = ["least<T>({T}, {T})", "greatest<T>({T}, {T})", "{bool} ? {T} : {T}"]
OF_INTEGERS = [
    *(f"wrap({{T}}) {sign} wrap({{T}})" for sign in "+-*&|^"),
    "wrap({T}) * wrap({T}) + wrap({T})",
    "~wrap({T})",
    "wrap({T}) << shift({T})",
    "{T} >> shift({T})",
    "{T} >> 3 & 31",
    "{T} / divisor({T})",
    "{T} % divisor({T})",
    "{T} / 10",
    "add_saturated({T}, {T})",
    "subtract_saturated({T}, {T})",
    "{integer}",
    "{integer}",
    "to_integer<T>({float})",
    "to_bits({float})",
    "__popcll({u64}) + __popc({u32})",
    "__clz({u32}) + __clzll({u64})",
    "__ffs({u32}) + __builtin_ffsll({i64})",
    "__builtin_bswap32({u32})",
    "__umulhi({u32}, {u32})",
    "u64({u32}) * {u32} + {u64}",
    "u64(i64({i32}) * {i32}) + {u64}",
    "({u32} >> 8) * ({u32} >> 8) + {u32}",  # Clang 22 can lose a mask of 24 bits here.
    "u32(({i32} >> 8) * i64({i32} >> 9))",
    "(u64({u32}) << 32 | {u32}) >> ({u32} & 31)",
    "({u32} & 0xff00ff00) | ({u32} >> 8 & 0x00ff00ff)",
    *(
        f"on_pairs<{each}>({{u64}}, {{u64}}, [](auto a, auto b) {{{{ return {change}; }}}})"
        for each in ("u16", "f16", "f32")
        for change in ("a + b", "a - b", "a * b", "least(a, b)")
    ),
]
OF_FLOATS = [
    *(f"{{T}} {sign} {{T}}" for sign in "+-*/+-*"),
    "-{T}",
    "{integer}",
    "{f32}",
    "{f16}",
    "from_bits<T>(mixed({u64}))",
    *(f"{name}f({{f32}})" for name in ("fabs", "floor", "ceil", "trunc", "rint", "round", "sqrt")),
    "fmaf({f32}, {f32}, {f32})",
    "fmaf(f32({f16}), f32({f16}), {f32})",
    "ldexpf({f32}, {i8})",
    "fminf({f32}, {f32}) + 0.0F",  # The sum hides which of two zeros was chosen.
    "fmaxf({f32}, {f32}) + 0.0F",
    "fminf(fmaxf({f32}, 0.0F), 1.0F) + 0.0F",
]
# A double would reach a half by two roundings on one platform, and by one on the other.
OF_SINGLES_AND_DOUBLES = [
    "{f64}",
    *(f"{name}({{f64}})" for name in ("fabs", "floor", "ceil", "trunc", "rint", "sqrt")),
    "fma({f64}, {f64}, {f64})",
    "ldexp({f64}, {i16})",
    "fmin({f64}, {f64}) + 0.0",
    "fmax({f64}, {f64}) + 0.0",
]
# Every thread must come to these, so they are whole statements.
ACROSS_LANES = [
    ("u32", "__shfl({u32}, lane_within({u32}))"),
    ("f64", "__shfl({f64}, lane_within({u32}), 16)"),
    ("f32", "__shfl_xor({f32}, 5)"),
    ("i32", "__shfl_up({i32}, 3)"),
    ("i32", "__shfl_down({i32}, 2, 8)"),
    ("u64", "__ballot({bool})"),
    ("i32", "__any({bool}) + 2 * __all({bool}) + 4 * __lane_id()"),
    ("i32", "__syncthreads_count({bool})"),
    ("i32", "__syncthreads_or({u8} == 9)"),
    ("i32", "__syncthreads_and({u8} != 9)"),
    *((each, f"through_shared_memory({{{each}}}, {{u32}})") for each in INTEGERS + FLOATS),
    *((each, f"through_stack({{{each}}}, {{u32}})") for each in ("i8", "u16", "f32", "i64")),
    *(
        (each, f"gathered<{each}>(99, [&](auto *word) {{{{ atomic{name}(word, {{{each}}}); }}}})")
        for each in ("u32", "i32")
        for name in ("Add", "Min", "Max", "And", "Or", "Xor")
    ),
]
CONSTANTS = ["0", "1", "-1", "2", "4", "-4", "63", "64", "100", "-129", "0x7fff", "0x12345678"]
REALS = ["0", "0.5", "1", "-1", "2", "-4", "3.25", "-1000", "0.15625"]


class Program:
    """One kernel. Each statement makes a variable from earlier ones, and stores it."""

    def __init__(self, seed, statements):
        self.random = random.Random(seed)
        # Values that are the same in a whole workgroup go through the scalar unit.
        self.variables = {True: {}, False: {}}
        self.uniform = False
        self.lines = []
        for _ in range(statements):
            self.add_statement()

    def leaf(self, kind):
        earlier = self.variables[self.uniform or self.random.random() < 0.2].get(kind)
        choice = self.random.random()
        if choice < 0.15:
            return f"{kind}({self.random.choice(REALS if kind in FLOATS else CONSTANTS)})"
        if earlier and choice < 0.6:
            return self.random.choice(earlier)
        place = "blockIdx.x" if self.uniform else "thread"
        return f"from_bits<{kind}>(inputs[{place} * kInputs + {self.random.randrange(8)}])"

    def expand(self, form, kind, depth):
        program = self

        class Holes(dict):
            def __missing__(self, name):
                return program.expression(kind if name == "T" else name, depth - 1)

        return form.replace("<T>", f"<{kind}>").format_map(Holes())

    def expression(self, kind, depth):
        kind = self.random.choice({"integer": INTEGERS, "float": FLOATS}.get(kind, [kind]))
        if kind == "bool":
            compared = self.random.choice(INTEGERS + FLOATS)
            negation = self.random.choice(["", "!"])
            return f"{negation}({self.expand(self.random.choice(COMPARISONS), compared, depth)})"
        if depth <= 0 or self.random.random() < 0.2:
            return self.leaf(kind)
        forms = OF_ANY + (OF_INTEGERS if kind in INTEGERS else OF_FLOATS)
        forms += OF_SINGLES_AND_DOUBLES if kind in FLOATS[1:] else []
        if kind == "f16":
            forms = [form.replace("{integer}", "{i16}") for form in forms]
            # Clang 22 fuses a product with its conversion to half, and so loses a zero's sign.
            forms = [
                f"{form} + 0.0F" if form.startswith(("{f32}", "ldexp")) else form for form in forms
            ]
        return f"static_cast<{kind}>({self.expand(self.random.choice(forms), kind, depth)})"

    def add_statement(self):
        number = len(self.lines)
        name = f"v{number}"
        kind = self.random.choice(INTEGERS + FLOATS * 2)
        choice = self.random.random()
        self.uniform = choice < 0.25
        if choice > 0.85:
            kind, form = self.random.choice(ACROSS_LANES)
            line = f"{kind} {name} = {self.expand(form, kind, 2)};"
        else:
            line = f"{kind} {name} = {self.expression(kind, 3)};"
        self.variables[self.uniform].setdefault(kind, []).append(name)
        if 0.65 < choice <= 0.85:
            # Lanes go round this loop different numbers of times, and part ways within it.
            line += (
                f" for (u32 turn = {self.expression('u32', 1)} % 5; turn-- > 0;)"
                f" if ({self.expression('bool', 2)}) {name} = {self.expression(kind, 2)};"
                f" else if ({self.expression('bool', 1)}) break;"
            )
        self.lines.append(
            f"{line} results[{number} * kThreads * kBlocks + thread] = to_bits({name});"
        )


def source(programs):
    """Takes programs by their seeds."""
    text = '#include "operations.hpp"\nusing namespace seeded;\n'
    for seed, program in programs.items():
        text += f"__global__ void p{seed}(const u64 *__restrict inputs, u64 *results) {{\n"
        text += "const unsigned thread = blockIdx.x * kThreads + threadIdx.x;\n"
        text += "\n".join(program.lines) + "\n}\n"
    runs = (f"run(p{seed}, {seed}, {len(program.lines)})" for seed, program in programs.items())
    return text + f"int main() {{ return {' && '.join(runs)} ? 0 : 1; }}\n"
