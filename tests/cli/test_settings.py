"""The player's settings in whole runs, with windows that need no display."""

import json
import shutil
import unittest

from harness import FALLING_BOX, ROOT, Case

WINDOW = {"SDL_VIDEODRIVER": "offscreen", "ALSOFT_DRIVERS": "null"}
GAME = {"title": "../Golf", "window": {"width": 96, "height": 64}}
PLAYER = ".data/reprise/%2E.%2FGolf/configs"


class Settings(Case):
    def make(self, frame, update=""):
        scene = json.loads(json.dumps(FALLING_BOX))
        cube = {"mesh": "asset://./models/cube"}
        scene["actors"][1]["components"]["render"] = cube
        scene["actors"][2]["components"] |= {"menu": {}, "render": cube}
        self.write("game/scenes/main.json", scene)
        self.write("game/configs/game.json", GAME)
        self.write("game/configs/input.json", {"actions": {"jump": "key:space"}})
        self.write(
            "game/scripts/menu.lua",
            'local check = require "lib.settings"\n'
            f"return {{ frame = function(self, cx) {frame} end,\n"
            f"  update = function(self, cx) {update} end }}\n",
        )
        library = self.folder / "game/scripts/lib"
        library.mkdir(exist_ok=True)
        shutil.copy(ROOT / "tests/cli/lua_api/scripts/lib/settings.lua", library)

    def test_lua_reaches_all_of_it_from_frame_hooks_alone(self):
        self.make('check(cx) print("checked")')
        run = self.reprise("run", "game", "--headless", "--ticks", 1, "--screenshot", "a.png")
        self.assertIn("checked", run.stdout)
        self.assertNotRegex(run.stderr, r"RP\d{4}")
        self.make("", update='cx:setting("audio.muted")')
        run = self.reprise("run", "game", "--headless", "--ticks", 1, status=1)
        self.assertIn("works only in a frame hook", run.stderr)

    def test_a_window_keeps_changes_and_a_headless_run_knows_nothing_of_them(self):
        self.make('print("music", cx:setting("audio.music")) cx:set_setting("audio.music", 0.25)')
        self.write("game/configs/audio.json", {"music": 0.5, "voice": 0.5})
        headless = ("run", "game", "--headless", "--ticks", 1, "--screenshot", "a.png")
        self.assertIn("music\t0.5\n", self.reprise(*headless).stdout)
        self.assertFalse((self.folder / ".data").exists())

        self.write(f"{PLAYER}/audio.json", "{oops")
        run = self.reprise("run", "game", "--ticks", 5, **WINDOW)
        self.assertIn("warning RP0900", run.stderr)
        self.assertEqual((self.folder / PLAYER / "audio.json.corrupt-1").read_text(), "{oops")
        self.assertEqual(
            json.loads((self.folder / PLAYER / "audio.json").read_text()),
            {"kind": "reprise.audio", "version": 1, "music": 0.25},
        )
        self.assertNotIn("music\t0.5\n", self.reprise("run", "game", "--ticks", 5, **WINDOW).stdout)
        self.assertIn("music\t0.5\n", self.reprise(*headless).stdout)

    def test_hashes_are_the_same_at_every_preset_and_pictures_are_not(self):
        self.make('print("drawing", cx:setting("render.preset"))')
        flags = ("run", "game", "--ticks", 12, "--json")
        expected = self.reprise(*flags, "--headless").stdout.splitlines()[-1]
        self.write(f"{PLAYER}/game.json", {"tick_rate": 5, "resources": {"physics_settings": {}}})
        pictures = set()
        for preset in ("low", "medium", "high", "ultra"):
            self.write(f"{PLAYER}/render.json", {"preset": preset, "adaptive": False})
            lines = self.reprise(*flags, "--screenshot", "a.png", **WINDOW).stdout.splitlines()
            self.assertGreater(lines.count(f"drawing\t{preset}"), 1)
            self.assertEqual(lines[-1], expected)
            pictures.add((self.folder / "a.png").read_bytes())
        self.assertGreater(len(pictures), 1)

    def test_a_mistake_in_the_projects_layer_is_an_error(self):
        self.make("")
        self.write("game/configs/render.json", '{"anisotropy": 3,\n"shadow": "low"}')
        said = self.reprise("check", "game", status=2).stderr
        self.assertRegex(said, r"render.json:1:16: error RP0104: .*1, 2, 4, 8 or 16")
        self.assertRegex(said, r'render.json:2:1: warning RP0106: .*did you mean "shadows"')


if __name__ == "__main__":
    unittest.main()
