"""What an earlier release stored still opens, and its game code still runs. Labels: hashes"""

import json
import re
import shutil
import unittest

from harness import ROOT, Case

SIMULATION_OF_THE_FILES = 1
PLAY = ("--input", "game/tests/play.jsonl", "--ticks", 40)


class Release01(Case):
    def setUp(self):
        super().setUp()
        leave = shutil.ignore_patterns(".reprise")
        shutil.copytree(ROOT / "tests/formats/0.1", self.folder, ignore=leave, dirs_exist_ok=True)
        self.stored = json.loads((self.folder / "40.json").read_text())
        header = (ROOT / "include/reprise/base.h").read_text()
        self.is_same_simulation = bool(
            re.search(rf"RP_SIMULATION_VERSION {SIMULATION_OF_THE_FILES}\b", header)
        )

    def dump(self, *command):
        done = self.reprise(*command, "--headless", "--dump", "-")
        self.assertNotRegex(done.stderr, r"RP\d{4}")
        return json.loads(done.stdout)

    def assert_holds(self, found, stored, path="dump"):
        """A later release may have more keys, and must have all of these with their values."""
        if isinstance(stored, dict):
            for key, value in stored.items():
                self.assert_holds(found[key], value, f"{path}.{key}")
        elif isinstance(stored, list):
            self.assertEqual(len(found), len(stored), path)
            for index, value in enumerate(stored):
                self.assert_holds(found[index], value, f"{path}[{index}]")
        else:
            self.assertEqual(found, stored, path)

    def test_the_save_and_the_recording_open_whole_on_the_project_and_on_its_packs(self):
        for project in ("game", "packs"):
            loaded = self.dump("run", project, "--load", "40.save", "--ticks", 0)
            self.assert_holds(loaded, self.stored)
            sought = self.dump("replay", "40.rec", "--project", project, "--seek", 40)
            self.assert_holds(sought, self.stored)
            self.reprise("run", project, "--load", "40.save", "--ticks", 10, "--headless")

    def test_the_scene_and_the_packs_play_alike(self):
        played = self.dump("run", "game", *PLAY)
        self.assertEqual(self.dump("run", "packs", *PLAY), played)
        crate = next(actor for actor in played["actors"] if actor["id"] == "crate")
        self.assertEqual((crate["uid"], crate["tags"]), (str(2**64 - 1), ["prize"]))
        self.assertEqual(crate["components"]["keeper"]["pushes"], 41)

    def test_recordings_of_each_version_play_and_on_the_same_simulation_keep_their_hashes(self):
        for name, ticks in (("40", 40), ("box-1", 10), ("box-2", 10), ("box-3", 10)):
            project = ("--project", "game") if name == "40" else ()
            how = () if self.is_same_simulation else ("--seek", ticks)
            played = self.result("replay", f"{name}.rec", *project, *how, "--headless")
            self.assertEqual(played["tick"], ticks)

    def test_the_module_builds_with_no_warning_and_every_part_of_it_acts(self):
        play = ("module", "--input", "module/tests/play.jsonl", "--ticks", 60)
        done = self.reprise("run", *play, "--headless", "--json")
        self.assertEqual((done.stderr, json.loads(done.stdout)["score"]), ("", 12))
        actors = self.actors(*play)
        counts = {"speed": 2, "gifts": 7, "jumps": 1, "steps": 120, "rings": 3, "sparks": 1}
        seen = {"has_landed": True, "saw_floor": True, "word": "hello"}
        self.assert_holds(actors["box"]["components"]["walker"], counts | seen)
        self.assert_holds(actors["pet"]["components"], {"age": {"ticks": 60}, "tame": {}})


if __name__ == "__main__":
    unittest.main()
