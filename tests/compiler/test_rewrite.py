"""The rewriter that gives a CPU compiler HIP's syntax."""

import re
import sys
import unittest

from compiler.workbench import BuildTest
from support.programs import SOURCE

sys.path.insert(0, str(SOURCE / "tools"))
from rocshmem_cc.command import UsageError  # noqa: E402
from rocshmem_cc.rewrite import KERNEL, rewrite  # noqa: E402


def squeezed(text):
    """Drops the blanks, and the checks of shared sizes, which test_hip.py covers."""
    return "".join(re.sub(r"static_assert\(sizeof [^;]*;", "", text).split())


class Launches(unittest.TestCase):
    def check(self, before, kernel, shape="1, 2"):
        self.assertEqual(
            squeezed(rewrite(f"{before} {kernel}<<<{shape}>>>(x);")),
            squeezed(f"{before} {KERNEL.replace('@', kernel)}({shape})(x);"),
        )

    def test_finds_the_whole_kernel(self):
        befores = ["", "f();", "if (a < b)", "else", "return", "case 1:", "(void)", "[[likely]]"]
        befores += ["for (;;)", "c ? f() :", "if constexpr (n > 1)", "{}"]
        kernels = ["k", "::k", "a::b::k", "k<int>", "k<a<b<c>>>", "k<(1 > 2), 1 << 3>", "k<n <= 2>"]
        kernels += ["a<int>::template k<T>", "(k<1, 2>)", "(*p)", "s.k", "p->k", "t[i > 0][j]"]
        kernels += ['pick("x>)", 1)', "pick<int>(a)[0].k", "decltype(x)::k", "k<'>'>", "größe"]
        for before in befores:
            for kernel in kernels:
                with self.subTest(before=before, kernel=kernel):
                    self.check(before, kernel)

    def test_finds_the_whole_shape(self):
        for shape in ("n >> 1, 2", "f<a<b<c>>>(), 2", "1, size<a<b<c>>>", '{1, 2}, f(">>>(")'):
            with self.subTest(shape):
                self.check("", "k", shape)

    def test_rewrites_neighbouring_launches(self):
        a, b = (KERNEL.replace("@", name) for name in "ab")
        self.assertEqual(
            squeezed(rewrite("a<<<1, 1'000>>>(), b<<<2'000, 2>>>('x');")),
            squeezed(f"{a}(1, 1'000)(), {b}(2'000, 2)('x');"),
        )

    def test_leaves_lookalikes_alone(self):
        for text in (
            'puts("k<<<1, 1>>>() \\" __shared__");',
            'auto s = R"x(" k<<<1, 1>>>()\n)" __shared__ )x";',
            'char c = \'"\'; auto s = "<<<";',
            """case'"': f("<<<");""",
            """f(u8'"', "<<<");""",
            "friend ostream &operator<<<T>(ostream &, a<b<c<T>>>);",
            '# 1 "dir<<<__shared__.h"\n',
            "int my__shared__, __shared__count;",
            "__attribute__((__cold__, __noinline__)) [[__gnu__::__noinline__]] void f();",
        ):
            with self.subTest(text):
                self.assertEqual(rewrite(text), text)

    def test_keeps_line_numbers_and_markers(self):
        lines = rewrite('k<\n# 7 "a.hip" 3\nint\n><<<1,\n2>>>(\nx);\nlast').split("\n")
        self.assertEqual([lines[1], *lines[5:]], ['# 7 "a.hip" 3', "x);", "last"])
        self.assertIn("rsm_as(k<int>)", squeezed(lines[0]))

    def test_says_where_a_launch_is_malformed(self):
        for text, problem in (
            ("k<<<1, 1;", "expected >>>"),
            ("; <<<1, 1>>>();", "expected a kernel"),
        ):
            with self.assertRaisesRegex(UsageError, f"^a.hip:12: {problem}"):
                rewrite(f'# 10 "a.hip"\n\n\n{text}')


class Declarations(unittest.TestCase):
    def test_rewrites_each_form(self):
        label = '__asm__("rocshmem_cpu_shared_bytes")'
        base = "*static_cast<decltype(&a)>(::rocshmem_cpu_dynamic_shared())"
        for text, expected in (
            ("__shared__ int a[4];", "thread_local int a[4];"),
            ("static __shared__ int a;", "static thread_local int a;"),
            ("__shared__ alignas(sizeof(T)) T a;", "alignas(sizeof(T)) thread_local T a;"),
            ("extern __shared__ int a[];", f"extern __thread int a[] {label};"),
            (
                "namespace n { void f() {} __shared__ extern T a[], b[]; }",
                f"namespace n {{ void f() {{}} extern __thread T a[] {label}, b[] {label}; }}",
            ),
            (
                'extern "C" { extern __shared__ T a[]; }',
                f'extern "C" {{ extern __thread T a[] {label}; }}',
            ),
            (
                'extern "C" void f() { extern __shared__ T a[][8]; }',
                f'extern "C" void f() {{ static thread_local T (&a)[][8] = {base}; }}',
            ),
            ("__noinline__ void f();", "__attribute__((noinline)) void f();"),
        ):
            with self.subTest(text):
                self.assertEqual(squeezed(rewrite(text)), squeezed(expected))

    def test_puts_only_arrays_on_the_heap_for_a_sanitizer(self):
        def bound(name, rest):
            return f"(&{name}){rest} = *static_cast<decltype(&{name})>(::valloc(sizeof {name}))"

        for declared, expected in (
            (
                "T a[n[0]][f(1, 2)], s, *b[1 > 0]",
                f"T {bound('a', '[n[0]][f(1, 2)]')}, s, *{bound('b', '[1 > 0]')}",
            ),
            ("A<int[2], 1 << 2, B<c[0]>> a[4]", f"A<int[2], 1 << 2, B<c[0]>> {bound('a', '[4]')}"),
            ("T a[4] __attribute__((x, y))", f"T {bound('a', '[4] __attribute__((x, y))')}"),
            ("T (*p)[4], q [[maybe_unused]]", "T (*p)[4], q [[maybe_unused]]"),
            ("union { int a[4]; float f; } u", "union { int a[4]; float f; } u"),
        ):
            with self.subTest(declared):
                self.assertEqual(
                    squeezed(rewrite(f"__shared__ {declared};", guard_shared=True)),
                    squeezed(f"thread_local {expected};"),
                )


class Header(BuildTest):
    def test_the_macro_expands_to_what_the_rewriter_writes(self):
        self.write("a.hip", "#include <hip/hip_runtime.h>\nSTART RSM_CPU_KERNEL(k)")
        expansion = self.cc("-E", "-P", "a.hip").stdout.rpartition("START")[2]
        self.assertEqual(squeezed(expansion), squeezed(KERNEL.replace("@", "k")))
