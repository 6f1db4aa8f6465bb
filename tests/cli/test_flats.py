"""Sprites and debug lines in whole projects: the manual's examples, and the methods of Lua."""

import json
import re
import shutil
import unittest

from harness import ROOT, Case

MANUAL = (ROOT / "docs/sprites.md").read_text()
SCENE, LABEL = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.S))
CAMERA, HERO = SCENE["actors"]


class AProjectWithFlats(Case):
    def setUp(self):
        super().setUp()
        self.write("game/configs/game.json", {"window": {"width": 160, "height": 90}})

    def picture(self, ticks):
        run = self.reprise("run", "game", "--headless", "--ticks", ticks, "--screenshot", "a.png")
        self.assertNotRegex(run.stderr, r"RP\d{4}")
        return (self.folder / "a.png").read_bytes()

    def test_the_manuals_hero_is_animated_and_saved(self):
        shutil.copy(ROOT / "docs/images/hopper.png", self.write("game/assets/hero.png", ""))
        self.write("game/scripts/walk.lua", re.findall(r"```lua\n(.*?)```", MANUAL, re.S)[0])
        hero = HERO | {"components": HERO["components"] | {"walk": {}}}
        self.write("game/scenes/main.json", SCENE | {"actors": [CAMERA, hero, LABEL]})
        actors = self.actors("game", "--ticks", 33)
        self.assertEqual(actors["hero"]["components"]["sprite"]["frame"], 5)
        self.assertEqual(actors["name"]["components"]["world_text"]["text"], "Zoë")
        self.assertNotEqual(self.picture(3), self.picture(33))
        self.reprise("run", "game", "--headless", "--ticks", 13, "--save", "middle.save")
        self.assertEqual(
            self.result("run", "game", "--headless", "--load", "middle.save", "--ticks", 20),
            self.result("run", "game", "--headless", "--ticks", 33),
        )

    def test_debug_lines_show_for_their_time_and_change_no_hash(self):
        script = (ROOT / "tests/cli/lua_api/scripts/surveyor.lua").read_text()
        self.write("game/scripts/surveyor.lua", script)
        surveyor = {"id": "surveyor", "components": {"surveyor": {}}}
        self.write("game/scenes/main.json", SCENE | {"actors": [CAMERA, surveyor]})
        before, both, line, after = map(self.picture, (1, 2, 3, 70))
        self.assertEqual(len({before, both, line}), 3)
        self.assertEqual(after, before)
        drawn = self.result("run", "game", "--headless", "--ticks", 5)["hash"]
        self.write("game/scripts/surveyor.lua", re.sub(r"cx:debug_.*", "", script))
        self.assertNotEqual(self.picture(1), before)
        self.assertEqual(self.result("run", "game", "--headless", "--ticks", 5)["hash"], drawn)


if __name__ == "__main__":
    unittest.main()
