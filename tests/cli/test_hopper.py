"""Every way of playing hopper to its flag ends in one hash. Labels: hashes"""

import json
import unittest

from harness import ROOT, Case

GAME = ROOT / "examples/hopper"
INPUT = GAME / "tests/play.jsonl"
PLAY = ("run", GAME, "--input", INPUT, "--headless")

# The same for every compiler and build type. It changes only with the game or the simulation.
TICKS = 1500
HASH = "e8b79aa347a3a284"


class Hopper(Case):
    def assert_the_end(self, result):
        self.assertEqual((result["tick"], result["hash"], result["faults"]), (TICKS, HASH, []))

    def test_in_ten_processes_with_no_compiler_and_with_another_processors_libm(self):
        for run in range(10):
            masked = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2"} if run % 2 else {}
            flags = ("--ticks", TICKS, "--threads", 1 + run % 3)
            self.assert_the_end(self.result(*PLAY, *flags, CC="/no/such/compiler", **masked))

    def test_it_is_clean_verifies_and_passes_its_playtest(self):
        self.assertNotIn("RP0", self.reprise("check", GAME).stderr)
        self.assert_the_end(self.result("verify", GAME, "--input", INPUT, "--ticks", TICKS))
        self.assertEqual(self.result("test", GAME)["passed"], 1)

    def test_from_a_save_made_in_the_air_in_slow_motion(self):
        self.result(*PLAY, "--ticks", 850, "--save", "a.save")
        self.assert_the_end(self.result(*PLAY, "--load", "a.save", "--ticks", TICKS - 850))

    def test_in_a_replay(self):
        self.result(*PLAY, "--ticks", TICKS, "--record", "a.rec")
        self.assert_the_end(self.result("replay", "a.rec", "--project", GAME, "--headless"))

    def branch(self, tick, ticks, *entries):
        """The level and the actors, if at `tick` the input turns to (tick, action, value)s."""
        played = [json.loads(line) for line in INPUT.read_text().splitlines()]
        added = [dict(zip(("tick", "action", "value"), entry, strict=True)) for entry in entries]
        self.write("input.json", [entry for entry in played if entry["tick"] < tick] + added)
        flags = ("--headless", "--input", "input.json", "--ticks", ticks, "--dump", "-")
        world = json.loads(self.reprise("run", GAME, *flags).stdout)
        return world["resources"]["level"], {actor["id"]: actor for actor in world["actors"]}

    def test_each_death_leads_to_the_last_lantern(self):
        deaths = {
            "slime": (250, 400, -2, [(250, "move", 1), (290, "move", 0)]),
            "spikes": (345, 480, -2, [(345, "move", 1), (400, "move", 0)]),
            "pit": (430, 600, 44.8, [(430, "move", 1), (460, "move", 0)]),
        }
        for cause, (tick, ticks, home, entries) in deaths.items():
            with self.subTest(cause):
                level, actors = self.branch(tick, ticks, *entries)
                self.assertEqual(level["deaths"], 1)
                self.assertAlmostEqual(actors["hero"]["transform"]["position"][0], home, 3)
                self.assertTrue(actors["hero/model"]["active"])

    def test_the_level_can_be_played_again(self):
        level, actors = self.branch(TICKS, TICKS + 10, (TICKS, "restart", 1))
        self.assertEqual((level["phase"], level["coins"]), ("Playing", 0))
        self.assertGreater(level["best"], 20)
        self.assertEqual(actors["hero"]["transform"]["position"][0], -2)
        self.assertTrue(actors["coin_1"]["active"] and actors["slime_2"]["active"])
        self.assertFalse(actors["checkpoint_2"]["components"]["checkpoint"]["is_lit"])


if __name__ == "__main__":
    unittest.main()
