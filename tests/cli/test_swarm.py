"""The swarm example keeps 100,000 mites alive, and repeats exactly. Labels: hashes"""

import json
import shutil
import unittest

from harness import ROOT, Case

GAME = ROOT / "examples/swarm"
PLAY = ("run", GAME, "--headless", "--input", GAME / "tests/play.jsonl")

# Its rain depends on a variable that is outside the world.
LEAKY = """
#include <reprise/reprise.h>
#define Drop_FIELDS(F) F(i32, height, 0)
RP_SWARM_DECLARE(Drop);
static void fall(rp_context *cx, rp_swarm *drops) {
    RP_UNCHECKED_DATA static int calls;
    rp_swarm_spawn_many(drops, NULL, cx->tick == 0 ? 500 : 0);
    RP_EDIT_COLUMN(drops, Drop, height)[321] = ++calls;
}
RP_SWARM_DEFINE(Drop, NULL, .capacity = 500, .integrate = fall);
"""


class Swarm(Case):
    def the_run(self, dump):
        return json.loads((self.folder / dump).read_text())["resources"]["run"]

    def test_a_run_ends_the_same_on_threads_and_from_a_save(self):
        whole = self.result(*PLAY, "--ticks", 400, "--threads", 1, "--dump", "end.json")
        self.result(*PLAY, "--ticks", 250, "--threads", 2, "--save", "a.save")
        resumed = self.result(*PLAY, "--ticks", 150, "--threads", 2, "--load", "a.save")
        self.assertEqual(resumed, whole)
        self.assertEqual((whole["tick"], whole["faults"]), (400, []))

        run = self.the_run("end.json")
        self.assertGreaterEqual(run["mites"], 100_000)
        swarms = json.loads((self.folder / "end.json").read_text())["swarms"]
        self.assertEqual(swarms["mite"]["count"], run["mites"])
        self.assertGreater(run["kills"], 200)
        self.assertGreater(sum(run["ranks"]), 0)

    def test_a_hero_who_falls_can_start_again(self):
        game = self.folder / "frail"
        shutil.copytree(GAME, game, ignore=shutil.ignore_patterns(".*"))
        path = game / "configs/archetypes.json"
        path.write_text(path.read_text().replace('"hero": {}', '"hero": {"full_health": 0.01}'))
        play = ("run", game, *PLAY[2:])
        self.result(*play, "--ticks", 300, "--save", "a.save", "--dump", "over.json")
        self.assertEqual(self.the_run("over.json")["stage"], "over")

        again = self.write("again.jsonl", '{"tick": 300, "action": "restart", "value": 1}')
        self.result(*play[:-1], again, "--load", "a.save", "--ticks", 2, "--dump", "again.json")
        run = self.the_run("again.json")
        self.assertEqual((run["stage"], run["kills"], run["mites"]), ("playing", 0, 100_000))

    def test_it_is_clean_and_verifies(self):
        self.assertEqual(self.reprise("check", GAME).stderr.count("RP0"), 0)
        self.reprise("fmt", "--check", GAME / "scenes/main.json")
        self.reprise("verify", GAME, "--ticks", 60)

    def test_verify_names_the_swarm_the_row_and_the_field(self):
        self.write("leaky/scenes/main.json", {"kind": "reprise.scene", "version": 1, "actors": []})
        self.write("leaky/src/rain.c", LEAKY)
        failed = self.reprise("verify", "leaky", "--ticks", 5, status=1)
        self.assertIn("swarm drop[321].height", failed.stdout + failed.stderr)


if __name__ == "__main__":
    unittest.main()
