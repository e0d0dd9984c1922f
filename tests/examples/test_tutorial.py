"""Follows docs/tutorial.md: writes its files, runs its commands and compares their output."""

import os
import re

from support.programs import BUILD, SOURCE, ProgramTest

# A listing's first line names its file. In a console block, commands follow "$ ".
BLOCK = re.compile(r"^```(cpp|console)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


class Tutorial(ProgramTest):
    def follow(self, session):
        path = f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"
        for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, _, output = step.partition("\n")
            result = self.execute(["bash", "-o", "pipefail", "-c", command], PATH=path)
            self.assertEqual(result.stdout, output, command)

    def test_the_page(self):
        blocks = BLOCK.findall((SOURCE / "docs" / "tutorial.md").read_text())
        self.assertEqual({language for language, _ in blocks}, {"cpp", "console"})
        for language, text in blocks:
            if language == "cpp":
                (self.folder / re.match(r"// (\S+)\n", text)[1]).write_text(text)
            else:
                self.follow(text)
