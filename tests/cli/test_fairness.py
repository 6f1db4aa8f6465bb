"""`reprise replay --fair` tells a played game from one that was tampered with."""

import unittest

from harness import Case

EMPTY = {"kind": "reprise.scene", "version": 1, "actors": []}
LEVEL = """return {
  game = true,
  fields = { luck = 0.0 },
  launch = function(self, cx) self.luck = cx:random() end,
  start = function(_, cx) cx:load_layer("boss") end,
  tick = function(_, cx) cx:set_score(cx.tick) end,
}"""
FAIR = ("--project", "game", "--headless", "--fair")


class Fairness(Case):
    def setUp(self):
        super().setUp()
        self.write("game/scenes/main.json", EMPTY)
        self.write("game/scenes/boss.json", EMPTY | {"actors": [{"id": "boss"}]})
        self.write("game/scripts/level.lua", LEVEL)

    def record(self, *flags):
        self.reprise("run", "game", "--headless", "--ticks", 90, "--record", "a.rec", *flags)

    def test_an_honest_run_passes_and_what_launch_draws_does_not_depend_on_the_seed(self):
        self.record("--seed", 9, "--save", "9.save")
        self.assertEqual(self.result("replay", "a.rec", *FAIR)["score"], 89)
        self.reprise("replay", "a.rec", *FAIR, "--ticks", 5, status=2)
        self.record("--seed", 1, "--save", "1.save")
        self.assertNotIn("luck", self.reprise("diff", "1.save", "9.save", status=1).stdout)

    def test_another_start_an_edit_and_a_layer_that_is_held_back_are_refused(self):
        self.record("--save", "late.save")
        edit = {"tick": 1, "tool": "set_field", "arguments": {"path": "level.luck", "value": 1}}
        self.write("edit.jsonl", [edit])
        for flags, reason in (
            (("--load", "late.save"), "not that of a new game"),
            (("--domain", "client"), "not that of a new game"),
            (("--input", "edit.jsonl"), "set from outside"),
            (("--postpone", "--read-delay", 10000, "--speed", 20), "held back"),
        ):
            self.record(*flags)
            self.assertIn(reason, self.reprise("replay", "a.rec", *FAIR, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
