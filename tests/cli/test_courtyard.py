"""Every way of playing 3,000 ticks of courtyard ends in one hash. Labels: hashes"""

import json
import unittest

from harness import ROOT, Case, display

GAME = ROOT / "examples/courtyard"
PLAY = ("run", GAME, "--input", GAME / "tests/play.jsonl")

# The same for every compiler and build type. It changes only with the game or the simulation.
HASH = "869e15ffd3b42152"


class Courtyard(Case):
    def assert_the_end(self, result):
        self.assertEqual((result["tick"], result["hash"], result["faults"]), (3000, HASH, []))

    def test_on_1_2_and_8_threads(self):
        for threads in (1, 2, 8):
            self.assert_the_end(
                self.result(*PLAY, "--headless", "--ticks", 3000, "--threads", threads)
            )

    def test_when_libm_takes_the_paths_of_another_processor(self):
        masked = "glibc.cpu.hwcaps=-FMA,-AVX2"
        self.assert_the_end(
            self.result(*PLAY, "--headless", "--ticks", 3000, GLIBC_TUNABLES=masked)
        )

    def test_in_a_window_and_in_its_replay(self):
        with display() as name:
            self.assert_the_end(
                self.result(
                    *PLAY, "--ticks", 3000, "--speed", 20, "--record", "a.rec", DISPLAY=name
                )
            )
        self.assert_the_end(self.result("replay", "a.rec", "--project", GAME, "--headless"))
        sought = self.result(
            "replay", "a.rec", "--project", GAME, "--headless", "--seek", 2000, "--ticks", 1000
        )
        self.assert_the_end(sought)

    def test_from_a_save_in_a_new_process(self):
        self.result(*PLAY, "--headless", "--ticks", 1000, "--save", "a.save")
        self.assert_the_end(self.result(*PLAY, "--headless", "--load", "a.save", "--ticks", 2000))

    def state(self, ticks, *entries):
        """The round and the knight, after input given as (tick, action, value)."""
        keys = ("tick", "action", "value")
        self.write("input.json", [dict(zip(keys, entry, strict=True)) for entry in entries])
        return self.dump("run", GAME, "--input", "input.json", "--ticks", ticks)

    def dump(self, *arguments):
        world = json.loads(self.reprise(*arguments, "--headless", "--dump", "-").stdout)
        knight = next(actor for actor in world["actors"] if actor.get("id") == "knight")
        return world["resources"]["round"], knight

    def test_the_script_clears_a_wave(self):
        round_, _ = self.dump(*PLAY, "--ticks", 3000)
        self.assertGreater(round_["wave"], 1)

    def test_the_ferry_carries_the_knight_and_leaving_the_castle_sends_him_home(self):
        board = [(5, "move_x", 1), (36, "move_x", 0), (40, "move_y", -1), (52, "move_y", 0)]
        _, knight = self.state(230, *board)
        self.assertEqual(knight["components"]["character"]["ground"], "ferry")
        self.assertGreater(knight["transform"]["position"][0], 11)
        jumps = [(tick + up, "jump", 1 - up) for tick in (245, 265) for up in (0, 1)]
        _, knight = self.state(400, *board, (230, "move_x", 1), *jumps, (285, "move_x", 0))
        self.assertEqual(knight["components"]["character"]["ground"], "bastion")

    def test_a_round_ends_with_its_score(self):
        shots = [(5, "look_x", -1), (8, "look_x", 0), (20, "fire", 1), (200, "fire", 0)]
        over, knight = self.state(3800, *shots)
        self.assertEqual((over["phase"], knight["components"]["cannon"]["balls"]), ("over", 0))
        result = self.result("run", GAME, "--input", "input.json", "--ticks", 3800, "--headless")
        self.assertEqual((result["over"], result["score"]), (True, over["score"]))

    def test_the_knight_is_animated_by_what_he_does(self):
        _, standing = self.state(30)
        _, jumping = self.state(30, (20, "jump", 1))
        states = [knight["components"]["animation"]["state"] for knight in (standing, jumping)]
        self.assertEqual(states, ["idle", "jump"])

    def test_it_is_clean_and_verifies(self):
        self.assertEqual(self.reprise("check", GAME).stderr.count("RP0"), 0)
        self.reprise("fmt", "--check", GAME / "scenes/main.json")
        self.assert_the_end(self.result("verify", *PLAY[1:], "--ticks", 3000))


if __name__ == "__main__":
    unittest.main()
