"""An expedition over the streamed island ends in one hash, whatever the disk. Labels: hashes"""

import json
import subprocess
import sys
import unittest

from harness import ROOT, Case, display

GAME = ROOT / "examples/frontier"
INPUT = GAME / "tests/play.jsonl"
PLAY = ("run", GAME, "--input", INPUT, "--headless")

# The same for every compiler and build type. It changes only with the game or the simulation.
TICKS = 800
HASH = "96b054d1b53169e2"


class Frontier(Case):
    def assert_the_end(self, result):
        self.assertEqual((result["tick"], result["hash"], result["faults"]), (TICKS, HASH, []))

    def test_on_any_number_of_threads_and_any_disk(self):
        self.assert_the_end(self.result(*PLAY, "--ticks", TICKS, "--threads", 1))
        self.assert_the_end(self.result(*PLAY, "--ticks", TICKS, "--threads", 4, "--read-delay", 2))

    def test_it_is_clean_verifies_and_passes_its_playtest(self):
        self.assertNotIn("RP0", self.reprise("check", GAME).stderr)
        self.assert_the_end(self.result("verify", GAME, "--input", INPUT, "--ticks", TICKS))
        self.assertEqual(self.result("test", GAME)["passed"], 1)

    def test_the_hole_is_still_there_after_a_save_made_far_from_it(self):
        def quarry(*flags):
            actors = self.actors(GAME, "--input", INPUT, *flags)
            self.assertEqual("first_crystal" in actors, flags == ("--ticks", 20))
            return [actors[f"chunk_{i}"]["components"]["voxel_chunk"] for i in range(32)]

        dug = quarry("--ticks", 245)
        self.assertNotEqual(quarry("--ticks", 20), dug)
        self.assertNotIn(
            "chunk_0", self.actors(GAME, "--input", INPUT, "--ticks", 700, "--save", "a.save")
        )
        self.assertEqual(quarry("--load", "a.save", "--ticks", 100), dug)
        self.assert_the_end(self.result(*PLAY, "--load", "a.save", "--ticks", 100))

    def test_a_flight_with_postponed_cells_replays_with_no_delay_and_from_packs(self):
        slow = ("--read-delay", 300, "--postpone", "--record", "a.rec")
        flown = self.result(*PLAY, "--ticks", 450, *slow)
        self.assertNotEqual(flown, self.result(*PLAY, "--ticks", 450))
        self.reprise("cook", GAME, "--out", "packs")
        for project, *flags in ((GAME,), ("packs",), (GAME, "--seek", 400, "--ticks", 50)):
            self.assertEqual(
                self.result("replay", "a.rec", "--project", project, "--headless", *flags), flown
            )

    def test_in_a_window(self):
        with display() as name:
            shown = self.result("run", GAME, "--input", INPUT, "--ticks", 30, DISPLAY=name)
        self.assertEqual(shown, self.result(*PLAY, "--ticks", 30))

    def test_the_scene_is_what_its_program_writes(self):
        subprocess.run(
            [sys.executable, "-B", GAME / "tools/make_world.py", self.folder / "a.json"], check=True
        )
        written, kept = self.folder / "a.json", GAME / "scenes/main.json"
        self.assertTrue(json.loads(written.read_text()) == json.loads(kept.read_text()))


if __name__ == "__main__":
    unittest.main()
