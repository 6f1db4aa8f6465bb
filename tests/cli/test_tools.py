"""Tools in input scripts, the profiler's traces, domains and the game object."""

import json
import re
import unittest

from harness import Case

ADD = """
#define add_ARGUMENTS(F) %s
RP_TOOL(add, .doc = "Adds to a counter", .required = "to") {
    RP_EDIT(cx->world, arguments->to, Counter)->count += arguments->amount;
    return arguments->amount == 13 ? rp_tool_fail(cx, "that is unlucky") : RP_OK;
}
"""
ARGUMENTS = "F(entity, to, {0}) F(i32, amount, 1, .range = {0, 99})"


class Tools(Case):
    def script(self, *calls):
        lines = [{"tick": tick, "tool": "add", "arguments": given} for tick, given in calls]
        return self.write("in.jsonl", "\n".join(map(json.dumps, lines))).name

    def test_a_script_calls_them_and_its_recording_outlives_their_layout(self):
        game = self.make_game("self->count *= 2;", ADD % ARGUMENTS)
        script = self.script(
            (2, {"to": "box", "amount": 5}), (1, {"to": "box"}), (2, {"to": "box", "amount": 13})
        )
        run = self.reprise(
            "run", game, "--headless", "--input", script, "--record", "a.rec", "--dump", "a.json"
        )
        self.assertRegex(run.stderr, r"in.jsonl:3:\d+: error RP0306: .*that is unlucky")
        actors = json.loads((self.folder / "a.json").read_text())["actors"]
        (box,) = (actor for actor in actors if actor["id"] == "box")
        self.assertEqual(box["components"]["counter"]["count"], (1 * 2 + 5) * 2)
        self.reprise("verify", game, "--input", script, "--ticks", 6)

        changed = "F(f64, spare, 0) F(i64, amount, 1) F(entity, to, {0})"
        self.make_game("self->count *= 2;", ADD % changed)
        self.reprise("replay", "a.rec", "--project", game, "--headless")

    def test_mistakes_in_a_script_are_all_found_before_the_run(self):
        game = self.make_game("self->count++;", ADD % ARGUMENTS)
        script = self.script((900, {"to": "box", "amount": 100}), (901, {"amont": 1}))
        said = self.reprise("run", game, "--headless", "--input", script, status=2).stderr
        self.assertRegex(said, r'in.jsonl:1:\d+: error RP0104: tool "add": "amount"')
        self.assertRegex(said, r'in.jsonl:2:\d+: error .*did you mean "amount"')
        self.assertRegex(said, r'in.jsonl:2:\d+: error .*"to" is required')

        self.assertIn("add: Adds to a counter", self.reprise("tools", game).stdout)
        add, set_field = self.result("tools", game)["tools"]
        amount = {"name": "amount", "kind": "i32", "default": 1, "range": [0, 99]}
        self.assertEqual(add["arguments"][1], amount)
        self.assertEqual(set_field["arguments"][2]["kind"], "json")


class Profiles(Case):
    def trace(self, *arguments):
        result = self.result(*arguments, "--headless", "--profile", "trace.json")
        return result, json.loads((self.folder / "trace.json").read_text())["traceEvents"]

    def test_a_trace_has_the_games_zones_inside_the_ticks_and_changes_no_hash(self):
        game = self.make_game(
            'RP_ZONE(rp_context_profiler(cx), "\\"mine\\"");'
            'RP_ZONE_DETAILED(rp_context_profiler(cx), "mine", "finely"); self->count++;'
        )
        plain = self.result("run", game, "--headless", "--ticks", 5, "--record", "a.rec")
        result, events = self.trace("run", game, "--ticks", 5)
        self.assertEqual(result, plain)
        threads = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
        ticks = [event for event in events if event["name"] == "tick"]
        own = [event for event in events if event["name"] == '"mine"']
        self.assertEqual(len(ticks), 5)
        for tick, zone in zip(ticks, own, strict=True):
            self.assertEqual((zone["ph"], threads[zone["tid"]]), ("X", "main"))
            self.assertLessEqual(tick["ts"], zone["ts"])
            self.assertLessEqual(zone["ts"] + zone["dur"], tick["ts"] + tick["dur"] + 1e-6)
        self.assertNotIn("mine.finely", {event["name"] for event in events})

        result, events = self.trace("replay", "a.rec", "--profile-detail")
        self.assertEqual(result, plain)
        self.assertIn("mine.finely", {event["name"] for event in events})
        self.reprise("replay", "a.rec", "--headless", "--profile-detail", status=2)


class Domains(Case):
    def test_a_side_runs_without_the_others_actors_and_replays_so(self):
        game = self.make_game("self->count++;")
        actors = [
            {"id": side, "domain": side, "components": {"counter": {}}}
            for side in ("client", "server", "both")
        ]
        self.write("game/scenes/main.json", {"kind": "reprise.scene", "actors": actors})
        ran = self.actors(game, "--ticks", 3, "--domain", "server", "--record", "a.rec")
        counts = {id: actor["components"]["counter"]["count"] for id, actor in ran.items()}
        self.assertEqual(counts, {"client": 0, "server": 3, "both": 3})
        self.reprise("replay", "a.rec", "--headless")
        self.reprise("verify", game, "--ticks", 3, "--domain", "client")
        self.reprise("run", game, "--ticks", 3, "--domain", "moon", status=2)


GAME = """
#include <stdio.h>
static void launch(rp_world *world) {
    printf("launch:%zu ", rp_actor_count(world));
    rp_archetype_define(world, "counted", &RP_VALUE(Counter, .count = 40), 1);
}
static void attach(rp_world *world) { printf("attach:%zu ", rp_actor_count(world)); }
static void tick(rp_context *cx) { printf("tick:%d ", (int)cx->tick); }
static void detach(rp_world *world) { printf("detach:%zu ", rp_actor_count(world)); }
static void terminate(rp_world *world) { printf("terminate:%zu ", rp_actor_count(world)); }
RP_GAME(.launch = launch, .on_world_attach = attach, .tick = tick, .on_world_detach = detach,
        .terminate = terminate);
"""


class GameObject(Case):
    def hooks(self, *arguments):
        *printed, last = self.reprise(*arguments, "--json").stdout.splitlines()
        self.assertEqual(json.loads(last)["actors"], 1)
        return re.findall(r"\w+:\d", " ".join(printed))

    def test_its_hooks_surround_a_run_a_load_a_replay_and_a_verification(self):
        game = self.make_game("self->count++;", GAME)
        actors = [{"id": "a", "archetype": "counted"}]
        self.write("game/scenes/main.json", {"kind": "reprise.scene", "actors": actors})
        before, after = ["launch:0", "attach:1"], ["detach:1", "terminate:1"]
        whole = [*before, "tick:0", "tick:1", *after]
        files = ["--record", "a.rec", "--save", "a.save"]
        self.assertEqual(self.hooks("run", game, "--headless", "--ticks", 2, *files), whole)
        self.assertEqual(self.hooks("replay", "a.rec", "--headless"), whole)
        sought = self.hooks("replay", "a.rec", "--headless", "--seek", 1)
        self.assertEqual(sought, [*before, "tick:0", *after])
        loaded = self.hooks("run", game, "--headless", "--load", "a.save", "--ticks", 1)
        self.assertEqual(loaded, [*before, "tick:2", *after])
        verified = self.hooks("verify", game, "--ticks", 1)
        self.assertEqual(verified, [*before, "tick:0", "tick:0", *after])
        expect = [{"actor": "a", "path": "counter.count", "equals": 42}]
        self.write("game/tests/a.json", {"ticks": 2, "expect": expect})
        self.reprise("test", game)


if __name__ == "__main__":
    unittest.main()
