"""The generated headers of include/rocshmem/reference/ are current, correct and complete."""

import re
import sys
from pathlib import Path

from compiler.workbench import TOOLCHAIN, only_on
from support.programs import BUILD, PLATFORM, SOURCE, ProgramTest

INCLUDE = SOURCE / "include"
REFERENCE = sorted((INCLUDE / "rocshmem/reference").glob("*.hpp"))
PUBLIC_NAME = re.compile(r"\b(?:rocshmem|wholememory|gpu(?:array|context|data|comm)|ga)_\w+", re.I)
DECLARATION = re.compile(r"^(template <.*> )?(?:__\w+__ )+(.*?)(rocshmem_\w+\(.*\));$", re.M)


def includes(headers):
    return "".join(f"#include <{path.relative_to(INCLUDE)}>\n" for path in headers)


def public_headers(*suffixes):
    return sorted(path for path in INCLUDE.glob("*/*") if path.suffix in suffixes)


def names_in(paths):
    """The public names that the files spell out in their code."""
    text = "\n".join(path.read_text() for path in paths)
    return set(PUBLIC_NAME.findall(re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.S)))


class Reference(ProgramTest):
    def compile(self, text, option):
        """Uses the host's compiler. It sees every call on cpu, and the host calls elsewhere."""
        (self.folder / "unit.cpp").write_text(text)
        folders = [BUILD / "include", *TOOLCHAIN["include_folders"]]
        command = [TOOLCHAIN["cxx_compiler"], "-std=c++17", "-ftrack-macro-expansion=0"]
        command += [f"-isystem{folder}" for folder in folders]
        command += [f"-D{name}" for name in TOOLCHAIN["definitions"]]
        return self.execute([*command, option, "unit.cpp"]).stdout

    def test_the_files_are_what_the_generator_writes(self):
        self.execute([sys.executable, SOURCE / "scripts/generate_reference.py", "--check"])

    @only_on("cpu")
    def test_each_declaration_is_of_a_real_function(self):
        # A wrong redeclaration would only add an overload, but a qualified friend must match. So
        # the friends come first, while the real functions are the only ones declared.
        friends = [
            f"{match[1] or ''}friend {match[2]} rocshmem::{match[3]};\n"
            for path in REFERENCE
            for match in DECLARATION.finditer(path.read_text())
        ]
        self.assertGreater(len(friends), 5000)
        unit = "#include <rocshmem/rocshmem.hpp>\nusing namespace rocshmem;\n"
        unit += f"struct Check {{\n{''.join(friends)}}};\n"
        self.compile(unit + includes(REFERENCE), "-fsyntax-only")

    def test_grep_finds_every_public_name(self):
        headers = public_headers(".h", ".hpp", *[".cuh"] * (PLATFORM == "cpu"))
        expanded = self.compile(includes(headers), "-E")
        files = {Path(name) for name in re.findall(r'^# \d+ "(/.*)"', expanded, re.M)}
        self.assertEqual([path for path in files if path.parent.name == "reference"], [])

        # The private headers that were read define ROCSHMEM_TEAM_WORLD, and names of their own.
        ours = [path for path in files if {SOURCE, BUILD} & set(path.parents)]
        code = re.sub(r'"(?:\\.|[^"\\\n])*"', "", expanded)
        defined = set(PUBLIC_NAME.findall(code))
        self.assertIn("rocshmem_putmem", defined)
        public = {name for name in defined if not name.startswith("rocshmem_internal_")}
        self.assertEqual(public - names_in([*ours, *REFERENCE]), set())
