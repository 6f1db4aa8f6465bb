"""Animation through the program: real files, Lua, the manual and a window."""

import json
import math
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import ROOT, Case, display

COURTYARD = ROOT / "examples/courtyard"
FOX = Path(os.environ.get("REPRISE_MODELS", ROOT.parent / "shared/data/models")) / "Fox.glb"
KNIGHT = {
    "render": {"model": "asset://./models/knight"},
    "animation": {"graph": "asset://./knight"},
}


def scene(*actors):
    return {"kind": "reprise.scene", "version": 1, "actors": actors}


class Animation(Case):
    def add_model(self, path):
        (self.folder / "game/assets/models").mkdir(parents=True, exist_ok=True)
        shutil.copy(path, self.folder / "game/assets/models")

    def make_puppet_show(self):
        self.add_model(COURTYARD / "assets/models/knight.glb")
        shutil.copy(COURTYARD / "assets/knight.graph.json", self.folder / "game/assets")
        script = ROOT / "tests/cli/lua_api/scripts/puppeteer.lua"
        self.write("game/scripts/puppeteer.lua", script.read_text())
        camera = {"id": "eye", "archetype": "camera", "transform": {"position": [0, 0, 4]}}
        knight = {"id": "knight", "components": KNIGHT | {"puppeteer": {}}}
        self.write("game/scenes/main.json", scene(camera, knight))

    def test_a_script_drives_the_knight_and_it_repeats_from_the_middle_of_a_fade(self):
        self.make_puppet_show()
        run = self.reprise("run", "game", "--headless", "--ticks", 80, "--dump", "-")
        self.assertNotRegex(run.stderr, r"RP\d{4}")
        actors = {actor["id"]: actor for actor in json.loads(run.stdout)["actors"]}
        self.assertEqual(actors[None]["parent_joint"], "foot_r")
        script = actors["knight"]["components"]["puppeteer"]
        self.assertEqual(script["states"], "move kick jump move ")
        self.assertEqual(
            script["heard"],
            "run:footstep@0 run:footstep@14 kick:impact@25 land:footstep@40 run:footstep@62 "
            "run:footstep@76 ",
        )
        self.reprise("run", "game", "--headless", "--ticks", 37, "--save", "fading.save")
        self.assertEqual(
            self.result("run", "game", "--headless", "--load", "fading.save", "--ticks", 43),
            self.result("run", "game", "--headless", "--ticks", 80),
        )

    def test_a_window_ends_on_the_hash_of_a_headless_run(self):
        self.make_puppet_show()
        self.write("game/configs/game.json", {"window": {"width": 160, "height": 100}})
        with display() as name:
            shown = self.result("run", "game", "--ticks", 45, DISPLAY=name)
        self.assertEqual(
            shown["hash"], self.result("run", "game", "--headless", "--ticks", 45)["hash"]
        )

    def test_the_manual_s_examples_work(self):
        manual = (ROOT / "docs/animation.md").read_text()
        example, graph = re.findall(r"```json\n(.*?)```", manual, re.S)
        example = json.loads(example)
        example["actors"][0]["components"] |= KNIGHT | {"walker": {}}
        self.add_model(COURTYARD / "assets/models/knight.glb")
        self.write("game/scenes/main.json", example)
        self.write("game/assets/knight.graph.json", graph)
        self.write("game/scripts/walker.lua", re.search(r"```lua\n(.*?)```", manual, re.S)[1])
        self.assertEqual(
            self.actors("game", "--ticks", 60)["knight"]["components"]["walker"]["steps"], 4
        )

        self.write("game/assets/knight.graph.json", graph.replace('"to": "fall"', '"to": "fal"'))
        said = self.reprise("check", "game", status=2).stderr
        self.assertRegex(said, r'knight.graph.json:12:25: error RP0804: .*did you mean "fall"')

    def test_the_knight_s_file_is_what_its_tool_makes(self):
        tool = COURTYARD / "tools/make_character.py"
        subprocess.run([sys.executable, "-B", tool, self.folder / "knight.glb"], check=True)
        made = (self.folder / "knight.glb").read_bytes()
        self.assertTrue(made == (COURTYARD / "assets/models/knight.glb").read_bytes())

    @unittest.skipUnless(FOX.exists(), f"there is no {FOX}; set REPRISE_MODELS")
    def test_the_fox_walks_with_something_in_its_paw(self):
        self.add_model(FOX)
        parts = {"render": {"model": "asset://./models/Fox"}, "animation": {"clip": "Walk"}}
        fox = {"id": "fox", "transform": {"scale": [0.01] * 3}, "components": parts}
        held = {"id": "held", "parent_id": "fox", "parent_joint": "b_RightHand_08"}
        self.write("game/scenes/main.json", scene(fox, held))
        places = [
            self.actors("game", "--ticks", ticks)["held"]["world"]["position"]
            for ticks in (5, 26, 90)
        ]
        self.assertGreater(math.dist(places[0], places[1]), 0.2)
        self.assertLess(math.dist(places[0], places[2]), 0.001)  # Two loops take 85 ticks.
        self.assertTrue(all(x < 0 and 0 < y < 0.3 for x, y, _ in places), places)


if __name__ == "__main__":
    unittest.main()
