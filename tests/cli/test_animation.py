"""Animation through the program: real files, Lua, the manual and a window."""

import json
import math
import os
import re
import shutil
import statistics
import struct
import subprocess
import sys
import unittest
import zlib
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


def read_png(path):
    """The colours of a screenshot, by column and row."""
    data = path.read_bytes()
    width, height, _, color_type = struct.unpack(">IIBB", data[16:26])
    size = {2: 3, 6: 4}[color_type]
    stream = iter(zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :]))
    above = [0] * size * (width + 1)
    picture = {}
    for y in range(height):
        method, row = next(stream), [0] * size
        for i in range(size * width):
            left, up, corner = row[i], above[i + size], above[i]
            nearest = min(
                (abs(left + up - corner - v), n, v) for n, v in enumerate((left, up, corner))
            )
            row.append((next(stream) + (0, left, up, (left + up) // 2, nearest[2])[method]) % 256)
        picture |= {(x, y): row[size * (x + 1) :][:3] for x in range(width)}
        above = row
    return picture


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
        self.reprise("verify", "game", "--ticks", 50)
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
        said = self.reprise("check", "game").stderr
        self.assertRegex(said, r'knight.graph.json:12:25: \w+ RP0804: .*did you mean "fall"')

    def test_the_knight_s_file_is_what_its_tool_makes(self):
        tool = COURTYARD / "tools/make_character.py"
        subprocess.run([sys.executable, "-B", tool, self.folder / "knight.glb"], check=True)
        made = (self.folder / "knight.glb").read_bytes()
        self.assertTrue(made == (COURTYARD / "assets/models/knight.glb").read_bytes())

    @unittest.skipUnless(FOX.exists(), f"there is no {FOX}; set REPRISE_MODELS")
    def test_the_fox_walks_with_something_in_its_paw(self):
        self.add_model(FOX)
        parts = {"render": {"model": "asset://./models/Fox"}, "animation": {"clip": "Walk"}}
        side_on = {"scale": [0.01] * 3, "rotation_euler": [0, 90, 0]}
        fox = {"id": "fox", "transform": side_on, "components": parts}
        ball = {"render": {"mesh": "asset://./models/sphere", "color": [0, 0, 1], "emission": 1}}
        held = {"id": "held", "parent_id": "fox", "parent_joint": "b_RightHand_08"}
        held |= {"transform": {"scale": [12] * 3}, "components": ball}
        lens = {"camera": {"camera_type": "orthographic", "ortho_size": 1}}
        camera = {"id": "eye", "transform": {"position": [0, 0.4, 5]}, "components": lens}
        self.write("game/scenes/main.json", scene(camera, fox, held))
        self.write("game/configs/game.json", {"window": {"width": 200, "height": 100}})
        places = []
        for ticks in (5, 26, 90):
            actors = self.actors("game", "--ticks", ticks, "--screenshot", "fox.png")
            x, y, _ = actors["held"]["world"]["position"]
            places.append((100 + 100 * x, 90 - 100 * y))
            picture = read_png(self.folder / "fox.png")
            blue = [at for at, (r, g, b) in picture.items() if b > max(r, g) + 90]
            fur = [at for at, (r, _, b) in picture.items() if r > b + 20]
            middle = [statistics.mean(axis) + 0.5 for axis in zip(*blue, strict=True)]
            self.assertLess(math.dist(middle, places[-1]), 2)
            self.assertLess(min(math.dist(at, middle) for at in fur), 9)  # The leg reaches it.
            self.assertGreater(len(fur), 1500)
        self.assertGreater(math.dist(places[0], places[1]), 20)
        self.assertLess(math.dist(places[0], places[2]), 0.1)  # Two loops take 85 ticks.


if __name__ == "__main__":
    unittest.main()
