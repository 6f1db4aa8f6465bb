"""The project's own rules: the layer check catches what it should, and the docs keep up."""

import re
import subprocess
import sys
import unittest

from harness import ROOT, Case

EMPTY_SCENE = '{"kind": "reprise.scene", "version": 1, "actors": []}'


class Layers(Case):
    def test_each_kind_of_wrong_include_is_caught(self):
        self.write("src/world/a.c", '#include "base/a.h"\n#include "sim/a.h"\n')
        self.write("src/physics/a.c", '#include "anim/a.h"\n#include "reprise/present.h"\n')
        self.write("src/host/a.c", "#include <SDL.h>\n")
        self.write("platform/sdl/a.c", '#include "host/frontend.h"\n#include "host/host.h"\n')
        self.write("include/reprise/world.h", '#include "base/a.h"\n')
        command = [sys.executable, ROOT / "tools/check_layers.py", self.folder]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, 1)
        self.assertEqual(
            sorted(re.findall(r"^\S+:\d", result.stderr, re.MULTILINE)),
            [
                "include/reprise/world.h:1",
                "platform/sdl/a.c:2",
                "src/host/a.c:1",
                "src/physics/a.c:1",
                "src/physics/a.c:2",
                "src/world/a.c:2",
            ],
        )


class Docs(Case):
    def test_every_diagnostic_code_is_listed(self):
        declared = re.findall(
            r"X\(\w+, (\d+)\)", (ROOT / "include/reprise/diagnostics.h").read_text()
        )
        listed = re.findall(
            r"^\| RP(\d{4}) ", (ROOT / "docs/diagnostics.md").read_text(), re.MULTILINE
        )
        self.assertEqual([int(code) for code in listed], [int(code) for code in declared])

    def test_the_code_on_each_page_compiles_and_verifies(self):
        """A page whose first C block includes a header is a whole file. Others show fragments."""
        checked = set()
        for page in sorted(ROOT.glob("docs/*.md")):
            blocks = re.findall(r"```c\n(.*?)```", page.read_text(), re.DOTALL)
            if blocks and blocks[0].startswith("#include"):
                self.write(f"{page.stem}/src/page.c", "\n".join(blocks))
                self.write(f"{page.stem}/scenes/main.json", EMPTY_SCENE)
                result = self.reprise("verify", page.stem, "--ticks", 10)
                self.assertNotIn("warning", result.stderr, page)
                checked.add(page.stem)
        self.assertLessEqual({"games", "messages", "time"}, checked)

    def test_links_lead_to_files(self):
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]:
            for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")


if __name__ == "__main__":
    unittest.main()
