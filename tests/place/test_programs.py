"""The places' example and headers, as a user meets them."""

import re

from package.test_install import STRICT, InstallTest
from support.programs import SOURCE, ProgramTest, example


class Example(ProgramTest):
    def test_each_pe_owns_a_band_and_agrees_with_a_serial_run(self):
        result = self.execute(example("place_stencil", pes=3))
        self.assertEqual(len(re.findall(r"(?m)^PE \d: ok: ", result.stdout)), 3)
        self.assertRegex(result.stdout, r"(?m)^page owners:( 0){5}( 1){6}( 2){5}$")
        self.assertNotIn("rocshmem:", result.stderr)


class Installed(InstallTest):
    def test_each_header_comes_first_and_the_wrapper_needs_no_flag(self):
        wrapper = self.install() / "bin/rocshmem-cc"
        in_c = self.write(
            "in_c.c",
            "#include <rocshmem/rocshmem_place.h>\n"
            'int main(void) { return *rocshmem_place_to_string(NULL) != *"composite"; }\n',
        )
        self.execute([wrapper, "-std=c11", *STRICT, in_c, "-o", "in_c"])
        self.check_output("in_c")
        self.execute([wrapper, *STRICT, SOURCE / "examples/place_stencil.hip", "-o", "stencil"])
        self.check_output("stencil", "PE 1: ok", pes=2)
