"""`reprise export`, and the games that it makes."""

import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import FALLING_BOX, REPRISE, ROOT, Case, environment

BUILD = Path(REPRISE).resolve().parent
IS_SANITIZED = b"__asan_init" in Path(REPRISE).read_bytes()
SMALL = {"width": 96, "height": 64}

# Covers each folder with an empty one, up to "--", and runs the rest.
HIDE = 'while [ "$1" != -- ]; do mount -t tmpfs none "$1" || exit 99; shift; done; shift; exec "$@"'


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


class Export(Case):
    def play(self, *command, status=0, **variables):
        """Runs an exported game from an unrelated folder, with no compiler to be found."""
        elsewhere = self.folder / "elsewhere"
        elsewhere.mkdir(exist_ok=True)
        run = subprocess.run(
            list(map(str, command)),
            cwd=elsewhere,
            env=environment(CC="/none", XDG_DATA_HOME=str(self.folder / "player"), **variables),
            capture_output=True,
            encoding="utf-8",
            check=False,
            timeout=500,
        )
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run

    def without_the_checkout(self):
        """What to put before a command so that the checkout and the build are not there."""
        hidden = [BUILD, ROOT]
        prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", HIDE, "sh", *hidden, "--"]
        probe = [*prefix, "test", "!", "-e", ROOT / "CMakeLists.txt"]
        if shutil.which("unshare") and subprocess.run(probe, check=False).returncode == 0:
            return prefix
        print("There are no mount namespaces here, so the checkout stays in sight.")
        return []

    def check_runs_alone(self, language):
        self.reprise("new", "game", "--lang", language)
        self.write("game/configs/game.json", {"title": "Moon golf: 2!", "window": SMALL})
        script = shutil.copy(self.folder / "game/tests/play.jsonl", self.folder)
        flags = ("--headless", "--ticks", 90, "--seed", 7, "--input", script)
        expected = self.result("run", "game", *flags, "--screenshot", "expected.png")
        self.reprise("export", "game", "--out", "out")
        out = (self.folder / "out").rename(self.folder / "a friend's")
        project = (self.folder / "game").rename(self.folder / "gone")
        before = contents(out)
        programs = [name for name in before if os.access(out / name, os.X_OK)]
        self.assertEqual(programs, ["moon-golf-2"])
        (self.folder / "link").symlink_to(out / "moon-golf-2")

        outputs = ("--json", "--record", "../a.rec", "--screenshot", "../played.png")
        run = self.play(*self.without_the_checkout(), self.folder / "link", *flags, *outputs)
        self.assertEqual(json.loads(run.stdout.splitlines()[-1]), expected)
        self.assertNotRegex(run.stderr, r"RP\d{4}")
        pictures = [(self.folder / name).read_bytes() for name in ("expected.png", "played.png")]
        self.assertEqual(*pictures)
        self.assertEqual(contents(out), before)
        self.assertFalse((self.folder / "player").exists())
        for source in (project, out / "data"):
            replayed = self.result("replay", "a.rec", "--project", source, "--headless")
            self.assertEqual(replayed["hash"], expected["hash"])
        return out

    def test_a_c_game_runs_with_its_project_and_the_checkout_gone(self):
        out = self.check_runs_alone("c")
        (out / "data/game.so").unlink()
        lost = self.play(out / "moon-golf-2", "--headless", "--ticks", 1, status=2)
        self.assertIn("game.so: error RP0501", lost.stderr)

    def test_a_lua_game_does_too(self):
        out = self.check_runs_alone("lua")
        shutil.rmtree(out / "data")
        self.assertIn("data is missing", self.play(out / "moon-golf-2", status=2).stderr)

    def test_it_brings_its_libraries_and_their_licences(self):
        self.reprise("export", self.write("lib.json", FALLING_BOX), "--out", "new/out/")
        out = (self.folder / "new/out").resolve()
        game = out / "lib-game"
        loaded = self.play(game, LD_TRACE_LOADED_OBJECTS="1").stdout
        for library in ("libJolt", "libSDL2", "libopenal", "libepoxy"):
            self.assertIn(f"=> {out}/lib/{library}", loaded)
        self.assertNotRegex(loaded, r"assimp|libdw\.|libelf")
        self.assertNotRegex(" ".join(os.listdir(out / "lib")), r"libc\.|libGL|libEGL|libstdc")
        self.assertIn("Jorrit Rouwe", (out / "licenses/JoltPhysics.txt").read_text())
        self.assertRegex(" ".join(os.listdir(out / "licenses")), "sdl2|MISSING")

        flags = ("--headless", "--ticks", 30)
        self.assertEqual(
            self.play(game, *flags).stdout, self.reprise("run", "lib.json", *flags).stdout
        )
        self.assertIn("usage: lib-game [FLAGS]", self.play(game, "--help").stdout)
        self.assertIn("`lib-game` has no flag", self.play(game, "--tick", status=2).stderr)
        self.assertIn("--watch does nothing", self.play(game, *flags, "--watch").stderr)

    def test_a_fault_is_recorded_outside_the_games_folder(self):
        # A sanitiser ends the process at a null pointer.
        fault = "abort()" if IS_SANITIZED else "*(volatile int *)0 = 1"
        self.make_game(f"if (cx->tick == 3) {fault};", before="#include <stdlib.h>")
        self.write("game/configs/game.json", {"window": SMALL})
        self.reprise("export", "game", "--out", "out")
        before = contents(self.folder / "out")
        game = self.folder / "out/game"
        self.play(game, "--headless", "--ticks", 5, status=1)
        self.play(game, "--ticks", 5, status=1, SDL_VIDEODRIVER="offscreen", ALSOFT_DRIVERS="null")
        self.assertEqual(contents(self.folder / "out"), before)
        self.assertEqual(len(list(self.folder.glob("player/reprise/game/**/*.rec"))), 1)

    def test_an_earlier_export_is_replaced_whole_or_not_at_all(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        out = self.folder / "game/dist"
        self.reprise("export", "game", "--out", out)
        before = contents(out)
        self.write("game/configs/game.json", {"title": "Other"})
        self.write("game/scenes/broken.json", "{")
        self.assertIn("broken.json", self.reprise("export", "game", "--out", out, status=2).stderr)
        (self.folder / "game/scenes/broken.json").unlink()

        # A limit on the size of files stands in for a full disk.
        full = ("sh", "-c", 'ulimit -f 200 && exec "$@"', "sh", REPRISE)
        run = self.play(*full, "export", self.folder / "game", "--out", out, status=2)
        self.assertIn("RP0003", run.stderr)
        self.assertEqual(contents(out), before)
        self.assertEqual(list(out.parent.glob(".dist*")), [])

        self.write("game/.dist.reprise-staging/left", "by an export that was killed")
        self.reprise("export", "game", "--out", out)
        self.assertEqual(
            set(os.listdir(out)), {".reprise-export", "data", "lib", "licenses", "other"}
        )
        self.assertEqual(list(out.parent.glob(".dist*")), [])

        self.write("game/dist/data/.notes", "mine")
        refused = self.reprise("export", "game", "--out", out, status=2)
        self.assertIn('holds "data/.notes"', refused.stderr)

    def test_what_cannot_be_exported_is_refused_with_nothing_written(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        self.write("taken/letter.txt", "dear")
        (self.folder / "link").symlink_to("game/scenes")
        before = contents(self.folder)
        for arguments, reason in (
            (("--out", "out", "--target", "web"), '"floor" has the component "physics"'),
            (("--out", "out", "--target", "amiga"), "linux or web"),
            ((), "--out DIR"),
            (("--out", "taken"), 'holds "letter.txt"'),
            (("--out", "taken/letter.txt"), "not a folder"),
            (("--out", "taken/letter.txt/out"), "cannot write"),
            (("--out", "game"), "holds the project"),
            (("--out", "."), "holds the project"),
            (("--out", "game/assets/a/b"), "assets/"),
            (("--out", "link/out"), "scenes/"),
        ):
            self.assertIn(reason, self.reprise("export", "game", *arguments, status=2).stderr)
        self.assertIn("cannot read", self.reprise("export", "no", "--out", "out", status=2).stderr)
        self.assertEqual(contents(self.folder), before)
        self.assertEqual(sorted(os.listdir(self.folder)), ["game", "link", "taken"])


if __name__ == "__main__":
    unittest.main()
