"""What `./dev package` leaves, as someone with no checkout uses it."""

import json
import re
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from harness import ROOT, display, environment

EMBEDDER = Path(__file__).with_name("embedder")
EMBEDDER_SAYS = "60 ticks, fell 5.0 m, repeats\n"


def run(*command, folder, **variables):
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=folder, env=environment(**variables), capture_output=True, text=True
    )
    if done.returncode:
        raise AssertionError(f"{words} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def newest(pattern):
    return max((ROOT / "build").glob(pattern), key=lambda path: path.stat().st_mtime)


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="reprise ")))
        cls.sdk = cls.folder / "moved"
        cls.sdk.mkdir()
        run("tar", "xf", newest("reprise-*.tar.gz"), "--strip-components=1", folder=cls.sdk)
        cls.program = cls.sdk / "bin/reprise"

    def do(self, *command, **variables):
        return run(*command, folder=self.folder, **variables)

    def reprise(self, *words):
        """Runs it, and makes sure that nothing looked into the checkout."""
        trace = ("strace", "--follow-forks", "--seccomp-bpf", "--trace=%file", "-o", "trace")
        printed = self.do(*trace, self.program, *words, PATH="/usr/bin:/bin")
        self.assertNotIn(f'"{ROOT}/', (self.folder / "trace").read_text())
        return printed

    def hash_of(self, printed):
        return json.loads(printed.splitlines()[-1])["hash"]

    def test_a_new_game_in_either_language_runs_and_exports(self):
        play = ("--headless", "--ticks", 30, "--json")
        for language in ("c", "lua"):
            self.reprise("new", language, "--lang", language)
            here = self.hash_of(self.reprise("run", language, *play, "--screenshot", "a.png"))
            said = self.reprise("export", language, "--out", f"out_{language}")
            there = self.do(re.search(r"Exported (.*?)\. ", said)[1], *play)
            self.assertEqual(self.hash_of(there), here)

    def test_the_examples_cook_load_robots_and_export_for_the_web(self):
        examples = shutil.copytree(
            self.sdk / "share/doc/reprise/examples", self.folder / "examples"
        )
        self.reprise("run", examples / "balance", "--headless", "--ticks", 5)
        self.reprise("export", examples / "shower", "--target", "web", "--out", "site")
        self.assertTrue(list(self.folder.glob("site/data/assets-*.pack")))
        self.assertTrue((self.folder / "site/engine.wasm").exists())

    def test_the_editor_opens_a_window(self):
        self.reprise("new", "edited", "--lang", "lua")
        with display() as name:
            command = [self.program, "edit", self.folder / "edited"]
            variables = environment(DISPLAY=name, XDG_DATA_HOME=str(self.folder / "data"))
            editor = subprocess.Popen(command, env=variables)
            self.addCleanup(editor.kill)
            search = ("xdotool", "search", "--sync", "--pid", editor.pid, "--name", ".")
            self.do("timeout", 60, *search, DISPLAY=name)
            time.sleep(0.5)
            editor.terminate()
            self.assertEqual(editor.wait(60), 0)

    def test_a_cmake_project_and_pkg_config_embed_the_simulation(self):
        self.do(
            "cmake", "-GNinja", "-S", EMBEDDER, "-B", "found", f"-DCMAKE_PREFIX_PATH={self.sdk}"
        )
        self.do("cmake", "--build", "found")
        self.assertEqual(self.do("found/embedder"), EMBEDDER_SAYS)
        self.assertNotRegex(self.do("ldd", "found/embedder"), r"SDL|epoxy|GL|openal")
        place = str(self.sdk / "lib/pkgconfig")
        flags = self.do("pkg-config", "--cflags", "--libs", "reprise", PKG_CONFIG_PATH=place)
        self.do("gcc", EMBEDDER / "main.c", *shlex.split(flags), "-o", "plain")
        self.assertEqual(self.do("./plain"), EMBEDDER_SAYS)

    def test_the_manual_shows_that_program(self):
        self.assertIn((EMBEDDER / "main.c").read_text(), (ROOT / "docs/installing.md").read_text())

    def test_the_deb_has_the_same_files_and_names_every_library_that_they_link(self):
        deb = newest("reprise_*.deb")
        self.do("dpkg-deb", "--extract", deb, "deb")
        self.do("diff", "--recursive", "--brief", "deb/usr", self.sdk)
        depends = re.findall(r"lib[^ ,\n]+", self.do("dpkg-deb", "--field", deb, "Depends"))
        programs = [
            self.program,
            self.sdk / "lib/reprise/reprise-importer",
            *self.sdk.glob("lib/*.so"),
        ]
        needed = set(re.findall(r"NEEDED +(\S+)", self.do("objdump", "-p", *programs)))
        listed = self.do("dpkg-query", "--listfiles", *depends)
        self.assertEqual({name for name in needed if f"/{name}\n" not in listed}, {"libJolt.so"})

    def test_it_builds_from_a_git_url(self):
        files = run("git", "ls-files", "-z", "-co", "--exclude-standard", folder=ROOT).split("\0")
        origin = self.folder / "origin"
        for name in filter(lambda name: (ROOT / name).is_file(), files):
            (origin / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, origin / name)
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        for words in (("init", "-b", "main"), ("add", "."), (*who, "commit", "-m", "All")):
            run("git", *words, folder=origin)
        self.do("cmake", "-GNinja", "-S", EMBEDDER, "-B", "fetched", f"-DREPRISE_URL={origin}")
        self.do("cmake", "--build", "fetched", "--target", "embedder")
        self.assertEqual(self.do("fetched/embedder"), EMBEDDER_SAYS)


if __name__ == "__main__":
    unittest.main()
