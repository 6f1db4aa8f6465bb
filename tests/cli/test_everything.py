"""One scene that uses every gameplay feature at once repeats exactly. Labels: hashes"""

import json
import re
import shutil
import unittest

from harness import ROOT, Case

TICKS = 420
HASH = "4171c1f0cdc21b2d"
PLAY = ("game", "--input", "game/tests/play.jsonl")


class Everything(Case):
    def setUp(self):
        super().setUp()
        source = ROOT / "tests/cli/everything"
        shutil.copytree(source, self.folder / "game", ignore=shutil.ignore_patterns(".reprise"))
        for asset in ("models/knight.glb", "sounds/step_1.ogg"):
            shutil.copy(ROOT / "examples/courtyard/assets" / asset, self.folder / "game/assets")

    def test_verify_passes_with_nothing_to_say(self):
        self.assertNotRegex(self.reprise("verify", *PLAY, "--ticks", TICKS).stderr, r"RP\d{4}")

    def test_every_feature_is_really_used(self):
        header = (self.folder / "game/src/everything.h").read_text()
        features = re.findall(r"F\(u32, (\w+), 0\)", header)
        self.assertGreater(len(features), 30)
        failing_call = {"tick": 90, "tool": "summon", "arguments": {"fails": True}}
        script = (self.folder / "game/tests/play.jsonl").read_text().splitlines()
        playtest = {
            "kind": "reprise.playtest",
            "version": 1,
            "input": [*map(json.loads, script), failing_call],
            "ticks": TICKS,
            "twice": True,
            "failed_calls": 1,
            "hash": HASH,  # The failed call left no trace.
            "expect": [{"path": f"used.{feature}", "greater": 0} for feature in features],
        }
        self.write("game/tests/all.json", playtest)
        self.reprise("test", "game")

    def test_a_save_a_replay_and_a_picture_end_on_the_same_hash(self):
        run = ("run", *PLAY, "--headless")
        for tick in (61, 146, 170):  # With mail on its way, frozen, and in slow motion.
            self.reprise(*run, "--ticks", tick, "--save", "middle.save")
            resumed = self.result(*run, "--load", "middle.save", "--ticks", TICKS - tick)
            self.assertEqual(resumed["hash"], HASH, tick)
        recorded = self.result(*run, "--ticks", TICKS, "--record", "a.rec", "--screenshot", "a.png")
        self.assertEqual(recorded["hash"], HASH)
        replayed = self.result("replay", "a.rec", "--project", "game", "--headless", "--threads", 8)
        self.assertEqual(replayed["hash"], HASH)


if __name__ == "__main__":
    unittest.main()
