"""reprise new, run, check and fmt."""

import json
import re
import signal
import unittest

from harness import FALLING_BOX, Case


class Usage(Case):
    def test_every_command_has_help(self):
        overview = self.reprise("--help").stdout
        for command in ("new", "run", "replay", "verify", "diff", "check", "fmt"):
            self.assertRegex(overview, rf"\n  {command} ")
            self.assertIn(f"usage: reprise {command} ", self.reprise(command, "--help").stdout)

    def test_mistakes_get_status_2_and_a_hint(self):
        self.write("a.json", FALLING_BOX)
        for arguments, hint in [
            (["rnu"], 'did you mean "run"'),
            (["run"], "something is missing"),
            (["run", "a.json", "b.json"], "too many"),
            (["run", "a.json", "--tick", "3"], 'did you mean "--ticks"'),
            (["run", "a.json", "--ticks", "-3"], "whole number"),
            (["run", "a.json", "--ticks=1e3"], "whole number"),
            (["run", "a.json", "--threads", "0"], "from 1 to 64"),
            (["run", "a.json", "--ticks", "--json"], "needs a value"),
            (["run", "a.json", "--headless"], "--ticks N"),
            (["run", "nowhere"], "no such project"),
            (["run", ".", "--ticks", "1"], "scenes/main.json does not exist"),
            (["run", "a.json", "--ticks", "1", "--dump", "./a.json"], "would be lost"),
            (["run", "a.json", "--ticks", "1", "--save", "no/a.save"], "No such file"),
            (["run", "a.json", "--ticks", "1", "--save", "-"], "only --dump"),
            (["run", "a.json", "--ticks", "1", "--record", "/dev/full"], "No space left"),
            (["verify", "a.json", "--input", "/dev/null"], "add --ticks N"),
            (["new", "a.json"], "is taken"),
        ]:
            with self.subTest(arguments):
                self.assertIn(hint, self.reprise(*arguments, status=2).stderr)


class Running(Case):
    def test_a_lone_scene_runs_and_dumps(self):
        self.write("a.json", FALLING_BOX)
        result = self.result("run", "a.json", "--headless", "--ticks", 200)
        self.assertRegex(result.pop("hash"), "^[0-9a-f]{16}$")
        self.assertEqual(result, {"tick": 200, "actors": 3, "faults": []})
        self.assertEqual(self.actors("a.json", "--ticks", 0)["box"]["world"]["position"], [0, 5, 0])
        height = self.actors("a.json", "--ticks", 200)["box"]["world"]["position"][1]
        self.assertAlmostEqual(height, 1, delta=0.03)

    def test_a_scene_as_people_save_it_gives_the_same_world(self):
        clean = self.write("a.json", FALLING_BOX).read_text()
        messy = clean.replace('"Dynamic"', '"DYNAMIC", // heavy\n').replace("20,", "2.0E+1,")
        messy = messy.replace("\n", "\r\n")
        expected = self.result("run", "a.json", "--headless", "--ticks", 50)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be"):
            (self.folder / "b c.json").write_bytes(messy.encode(encoding))
            result = self.result(
                "run", "b c.json", "--headless", "--ticks", 50, LC_ALL="de_DE.UTF-8"
            )
            self.assertEqual(result, expected)

    def test_all_the_errors_of_a_scene_come_at_once_with_their_places(self):
        self.write(
            "a.json",
            '{"kind": "reprise.scene", "version": 1, "actors": [\n'
            '{"id": "a", "parent_id": "nobody"},\n'
            '{"id": "a", "components": {"physics": {"mass": "heavy", "fricton": 1}}}]}',
        )
        lines = self.reprise("check", "a.json", status=2).stderr.splitlines()
        places = [re.match(r"a\.json:(\d+):\d+: (\w+) RP\d{4}: ", line).groups() for line in lines]
        self.assertEqual(places, [("2", "error"), ("3", "error"), ("3", "error"), ("3", "warning")])
        self.assertIn('"friction"', lines[-1])

    def test_input_applies_at_its_tick_also_after_a_load(self):
        game = self.make_game('self->count += rp_input_held(cx->input, "jump");')
        script = [(10, "jump", 1), (14, "jump", 0), (20, "jupm", 1)]
        lines = [json.dumps({"tick": t, "action": a, "value": v}) for t, a, v in script]
        self.write("in.jsonl", "\n".join(lines))
        play = (game, "--input", "in.jsonl")
        first = self.reprise("run", *play, "--headless", "--ticks", 12, "--save", "a.save")
        self.assertRegex(first.stderr, r'in.jsonl:3:\d+: warning RP0207: .* mean "jump"')
        box = self.actors(*play, "--load", "a.save", "--ticks", 30)["box"]
        self.assertEqual(box["components"]["counter"]["count"], 4)
        self.assertEqual(self.result("run", *play, "--headless")["tick"], 21)

    def test_a_save_opens_after_its_component_changed(self):
        game = self.make_game("self->count++;")
        self.reprise("run", game, "--headless", "--ticks", 7, "--save", "a.save")
        self.make_game("", fields='F(bool, fresh, true) F(f64, total, 0, .was = "count")')
        box = self.actors(game, "--load", "a.save", "--ticks", 0)["box"]
        self.assertEqual(box["components"]["counter"], {"fresh": True, "total": 7})

    def test_a_long_run_shows_progress_and_writes_its_files_when_interrupted(self):
        self.write("a.json", FALLING_BOX)
        files = ("--record", "a.rec", "--save", "a.save")
        process = self.start("run", "a.json", "--headless", "--ticks", 10**12, *files)
        self.assertRegex(process.stderr.readline(), r"^running tick \d+ of 1000000000000$")
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGTERM)
        self.finish(process, status=1)
        saved = self.result("run", "a.json", "--headless", "--load", "a.save", "--ticks", 0)
        self.assertEqual(
            self.result("replay", "a.rec", "--headless", "--seek", saved["tick"]), saved
        )

    def test_outputs_go_to_devices_and_never_over_the_project(self):
        game = self.make_game('printf("half a line");', "#include <stdio.h>")
        nowhere = ("--dump", "/dev/null", "--save", "/dev/null")
        self.assertEqual(self.result("run", game, "--ticks", 1, *nowhere)["tick"], 1)
        for path in ("game/src/counter.c", "game/configs/input.json"):
            failure = self.reprise("run", game, "--ticks", 1, "--dump", path, status=2)
            self.assertIn("would be lost", failure.stderr)

    def test_check_finds_what_only_the_built_in_components_know(self):
        camera = {"near_plane": 10, "far_plane": 1}
        body = {"body_type": "Dynamic", "mass": 0}
        render = {"mesh": "asset://./models/cueb", "material": "asset://./materials/cube"}
        actor = {"id": "a", "components": {"camera": camera, "physics": body, "render": render}}
        self.write("game/scenes/main.json", FALLING_BOX | {"actors": [actor]})
        self.write("game/configs/inputs.json", {})
        lines = self.reprise("check", "game", status=2).stderr.splitlines()
        endings = ["far_plane", "mass", 'models/cube"[?]$', "stand-in is used$", '"input.json"[?]$']
        for line, ending in zip(lines, endings, strict=True):
            self.assertRegex(line, ending)

    def test_an_actor_cut_out_of_a_scene_loads_without_its_parent(self):
        self.write("a.json", {"id": "sword", "archetype": "prop", "parent_id": "hero"})
        self.assertIsNone(self.actors("a.json", "--ticks", 1)["sword"]["parent_id"])

    def test_fmt_rewrites_once_and_can_only_check(self):
        path = self.write("a.json", FALLING_BOX | {"mine": [1.50, {"x": None}]})
        before = json.loads(path.read_text())
        self.reprise("fmt", "--check", "a.json", status=1)
        self.assertIn("a.json", self.reprise("fmt", "a.json").stdout)
        self.assertEqual(self.reprise("fmt", "a.json").stdout, "")
        self.assertEqual(json.loads(path.read_text()), before)


class GameCode(Case):
    def test_a_new_project_is_clean_plays_and_verifies(self):
        self.reprise("new", "my game")
        self.assertNotRegex(self.reprise("check", "my game").stderr, "warning|error")
        self.reprise("fmt", "--check", "my game/scenes/main.json")
        self.reprise("verify", "my game", "--input", "my game/tests/play.jsonl")

    def count(self):
        return self.actors("game", "--ticks", 1)["box"]["components"]["counter"]["count"]

    def objects(self):
        return {path: path.stat().st_ino for path in self.folder.glob("game/.reprise/*/*.o")}

    def test_code_is_compiled_again_exactly_when_something_it_includes_changed(self):
        self.write("common/step.h", "#define STEP 1\n")
        self.write("game/src/deeper/other.c", "int twice(int x) { return 2 * x; }\n")
        self.make_game(
            "self->count += twice(STEP);", '#include "../../common/step.h"\nint twice(int);'
        )
        self.assertEqual(self.count(), 2)
        built = self.objects()
        self.assertEqual(self.count(), 2)
        self.assertEqual(self.objects(), built)
        self.write("common/step.h", "#define STEP 2\n")
        self.assertEqual(self.count(), 4)
        self.assertEqual(len(self.objects().items() - built.items()), 1)
        self.assertEqual(len(self.objects()), len(built))

    def test_several_runs_may_build_at_once(self):
        game = self.make_game("self->count++;")
        runs = [self.start("run", game, "--headless", "--ticks", 5) for _ in range(4)]
        self.assertEqual(len({self.finish(run).stdout for run in runs}), 1)

    def test_code_that_does_not_build_or_load_is_bad_input(self):
        game = self.make_game("self->cuont++;")
        self.assertRegex(self.reprise("check", game, status=2).stderr, r"(?s)counter.c:5:.*RP0500")
        self.make_game("missing();", "void missing(void);")
        self.assertRegex(self.reprise("check", game, status=2).stderr, "RP0501: .*missing")
        self.assertIn("no-such-cc", self.reprise("check", game, status=2, CC="no-such-cc").stderr)

    def test_a_fault_fails_verify_and_the_tick_is_named(self):
        game = self.make_game("if (cx->tick == 170) { abort(); }", "#include <stdlib.h>")
        failure = self.reprise("verify", game, "--ticks", 200, status=1)
        self.assertRegex(failure.stderr, "counter.c:5:1: error RP0502: .* at tick 170")


if __name__ == "__main__":
    unittest.main()
