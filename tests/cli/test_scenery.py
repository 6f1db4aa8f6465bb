"""The environment and the placeables, from scenes and from Lua."""

import json
import re
import unittest

from harness import ROOT, Case

SCENE = {
    "kind": "reprise.scene",
    "version": 1,
    "environment": {"atmosphere": {"sun_light_id": "sun"}},
    "actors": [
        {"id": "sun", "archetype": "light", "components": {"weather": {}}},
        {"id": "sparks", "active": False, "components": {"particles": {"lifetime": 0.25}}},
    ],
}


class Scenery(Case):
    def test_a_script_brings_on_the_night_and_makes_a_burst(self):
        script = ROOT / "tests/cli/lua_api/scripts/weather.lua"
        self.write("game/scripts/weather.lua", script.read_text())
        self.write("game/scenes/main.json", SCENE)
        actors = self.actors("game", "--ticks", 5)
        self.assertEqual(len(actors), 3)
        sun = actors["sun"]["components"]
        # At midsummer and 45° north, it is 68.4° up at noon and 21.6° down at midnight.
        self.assertAlmostEqual(sun["weather"]["day"], 0.93, places=2)
        self.assertAlmostEqual(sun["weather"]["night"], -0.368, places=2)
        self.assertAlmostEqual(sun["weather"]["moon"], 0.368, places=2)
        self.assertEqual(sun["light"]["intensity"], 0)
        self.assertEqual(set(self.actors("game", "--ticks", 20)), {"sun", "sparks"})
        self.reprise("verify", "game", "--ticks", 20)

    def test_check_reads_the_environment_of_every_scene(self):
        self.write("game/scenes/main.json", SCENE | {"actors": SCENE["actors"][:1]})
        wrong = {"environment": {"atmosphere": {"time_of_day": 25}}, "actors": []}
        self.write("game/scenes/other.json", SCENE | wrong)
        said = self.reprise("check", "game", status=2).stderr
        self.assertRegex(said, r'other\.json:6:\d+: error RP\d{4}: "time_of_day"')

    def test_the_manual_s_examples_load(self):
        manual = (ROOT / "docs/scenery.md").read_text()
        scene, fire = map(json.loads, re.findall(r"```json\n(.*?)```", manual, re.S))
        scene["actors"].append(fire)
        del scene["environment"]["skybox"]
        self.assertNotRegex(self.reprise("check", self.write("a.json", scene)).stderr, r"RP\d{4}")


if __name__ == "__main__":
    unittest.main()
