"""reprise verify, replay and diff."""

import json
import unittest

from harness import FALLING_BOX, Case

CALLS = "RP_UNCHECKED_DATA static int calls;"
JUMPER = 'self->count += rp_input_pressed(cx->input, "jump");'


class Verify(Case):
    def failure(self, game):
        return self.reprise("verify", game, "--ticks", 100, status=1).stderr

    def test_a_game_with_its_state_in_the_world_passes(self):
        game = self.make_game("self->count += rp_random_int(rp_context_random(cx), 0, 9);")
        self.assertEqual(
            self.result("verify", game, "--ticks", 100, "--seed", 5),
            self.result("run", game, "--headless", "--ticks", 100, "--seed", 5),
        )

    def test_a_mutable_static_is_named_by_tick_actor_and_field(self):
        game = self.make_game("if (cx->tick >= 30) { self->count = ++calls; }", CALLS)
        self.assertRegex(
            self.failure(game),
            r'at tick 31: .*static.*\n  actor "box" counter.count\n'
            r"    first time +1\n    second time +2\n",
        )

    def test_a_static_that_a_repeat_does_not_show_is_found_by_the_other_process(self):
        game = self.make_game("self->count = calls++ / 40;", CALLS)
        self.assertRegex(
            self.failure(game), r'tick 21: another process.*\n  actor "box" counter.count'
        )

    def test_a_write_through_a_const_pointer_is_found(self):
        game = self.make_game(
            "if (cx->tick == 9) { ((rp_camera *)RP_GET(cx->world, "
            'rp_actor_find(cx->world, "camera"), rp_camera))->fov = 10; }'
        )
        self.assertRegex(self.failure(game), r'tick 10: .*RP_EDIT.*\n  actor "camera" camera.fov')

    def test_a_nan_is_named_where_it_first_appears(self):
        fields = (
            "F(i32, count, 0) F(vec3, aim, {0}) F(array(f64, 3), odds, {0}) F(list(vec2), way, {0})"
        )
        cases = {
            'actor "box" counter.aim': "self->aim.z = nan;",
            'actor "box" counter.odds[2]': "self->odds[2] = nan;",
            'actor "box" counter.way[1]': "self->way = rp_list_make(cx->world, "
            "(rp_vec2[]){{0, 0}, {0, nan}}, 2, sizeof(rp_vec2));",
            "resource score.rate": "RP_EDIT_RESOURCE(cx->world, Score)->rate = nan;",
            "swarm mote[300].size": "RP_EDIT_COLUMN(motes, Mote, size)[300] = nan;",
        }
        choices = "".join(f"case {i}: {code} break;" for i, code in enumerate(cases.values(), 1))
        game = self.make_game(
            "float nan = (float)self->count / (float)self->count;"
            "rp_swarm *motes = RP_GET_SWARM(cx->world, Mote);"
            "rp_swarm_spawn_many(motes, NULL, cx->tick ? 0 : 400);"
            f'switch ((int)rp_input_value(cx->input, "jump")) {{ {choices} }}',
            "#define Score_FIELDS(F) F(f32, rate, 0)\nRP_RESOURCE(Score);\n"
            "#define Mote_FIELDS(F) F(f32, size, 0)\nRP_SWARM(Mote, .capacity = 400);",
            fields,
        )
        for number, place in enumerate(cases, 1):
            self.write("in.jsonl", json.dumps({"tick": 6, "action": "jump", "value": number}))
            said = self.reprise("verify", game, "--ticks", 9, "--input", "in.jsonl", status=1)
            self.assertIn(f"RP0405: a NaN first appears at tick 7, in {place};", said.stderr)
            self.assertEqual(said.stderr.count("error"), 1, said.stderr)

    def test_a_fault_fails_although_it_repeats(self):
        game = self.make_game("if (cx->tick == 4) { abort(); }", "#include <stdlib.h>")
        said = self.reprise("verify", game, "--ticks", 100, "--json", status=1)
        self.assertRegex(said.stderr, r"counter.c:5:.*RP0502")
        self.assertNotIn("RP0403", said.stderr)
        self.assertNotIn("Deterministic", said.stdout)
        result = json.loads(said.stdout.splitlines()[-1])
        self.assertEqual((result["tick"], len(result["faults"])), (5, 1))

    def test_a_nan_is_found_before_the_fault_that_it_leads_to(self):
        game = self.make_game(
            "if (cx->tick == 2) { self->x /= self->x; } assert(cx->tick < 8 || self->x == 0);",
            "#include <assert.h>",
            "F(f32, x, 0)",
        )
        self.assertRegex(self.failure(game), 'RP0405: .*tick 3, in actor "box" counter.x')

    def test_infinity_and_a_nan_in_presentation_state_pass(self):
        game = self.make_game(
            "self->far = RP_INFINITY; if (cx->tick == 2) {"
            "rp_component_add(cx->world, cx->entity, &Glow_type, &(Glow){RP_NAN}); }",
            "#define Glow_FIELDS(F) F(f32, level, 0)\nRP_COMPONENT(Glow, .presentation = true);",
            "F(f32, far, 0)",
        )
        self.assertEqual(self.reprise("verify", game, "--ticks", 5).stderr, "")


class Recordings(Case):
    def record(self, name, jump_tick, ticks=400):
        self.write("in.jsonl", json.dumps({"tick": jump_tick, "action": "jump", "value": 1}))
        flags = ("--headless", "--input", "in.jsonl", "--record", name)
        return self.result("run", "game", "--ticks", ticks, *flags)

    def test_a_replay_ends_or_seeks_where_the_run_was(self):
        self.make_game(JUMPER)
        middle = self.record("short.rec", 50, ticks=333)
        end = self.record("a.rec", 50)
        replay = ("replay", "a.rec", "--project", "game", "--headless")
        self.assertEqual(self.result(*replay, "--threads", 3), end)
        self.assertEqual(self.result(*replay, "--seek", 333), middle)
        self.assertIn("0 to 400", self.reprise(*replay, "--seek", 401, status=2).stderr)

    def test_a_replay_on_other_code_says_where_and_why_it_diverged(self):
        self.make_game(JUMPER)
        self.record("a.rec", 50)
        self.make_game(JUMPER + JUMPER)
        self.assertIn("--project", self.reprise("replay", "a.rec", "--headless", status=2).stderr)
        failure = self.reprise("replay", "a.rec", "--project", "game", "--headless", status=1)
        self.assertRegex(failure.stderr, "a.rec: error RP0403: .* at tick 51, .*code")
        sought = self.reprise("replay", "a.rec", "--project", "game", "--headless", "--seek", 400)
        self.assertIn("before 400 are skipped unchecked", sought.stderr)

    def test_damaged_files_are_refused_by_name_and_a_cut_recording_plays(self):
        self.make_game(JUMPER)
        self.record("a.rec", 50)
        self.reprise("run", "game", "--ticks", 1, "--save", "a.save")
        recording = (self.folder / "a.rec").read_bytes()
        middle = len(recording) // 2
        (self.folder / "cut.rec").write_bytes(recording[:middle])
        (self.folder / "bad.rec").write_bytes(recording[:middle] + b"??" + recording[middle + 2 :])
        (self.folder / "cut.save").write_bytes((self.folder / "a.save").read_bytes()[:-1])
        self.assertIn(self.result("replay", "cut.rec", "--headless")["tick"], range(60, 400, 60))
        self.assertIn("--load", self.reprise("run", "a.save", "--ticks", 1, status=2).stderr)
        for name, command in [
            ("bad.rec", ["replay", "bad.rec"]),
            ("a.save", ["replay", "a.save"]),
            ("cut.save", ["run", "game", "--ticks", 1, "--load", "cut.save"]),
            ("a.rec", ["run", "game", "--ticks", 1, "--load", "a.rec"]),
            ("cut.save", ["diff", "a.save", "cut.save"]),
            ("bad.rec", ["diff", "bad.rec", "a.rec"]),
        ]:
            self.assertIn(f"{name}: error RP0400", self.reprise(*command, status=2).stderr)

    def test_diff_names_the_first_tick_actor_and_field_of_two_recordings(self):
        self.make_game(JUMPER)
        self.record("a.rec", 50)
        self.record("same.rec", 50)
        self.record("short.rec", 50, ticks=90)
        self.record("b.rec", 310)
        self.reprise("diff", "a.rec", "same.rec")
        self.assertIn("to tick 90", self.reprise("diff", "a.rec", "short.rec", status=1).stdout)
        difference = r'\n  actor "box" counter.count\n    a.rec  1\n    b.rec  0\n'
        found = self.reprise("diff", "a.rec", "b.rec", status=1).stdout
        self.assertRegex(found, "first differ at tick 51,.*" + difference)

        (self.folder / "game").rename(self.folder / "moved")
        found = self.reprise("diff", "a.rec", "b.rec", status=1).stdout
        self.assertRegex(found, "(?s)first differ at tick 51,.*At tick 300.*" + difference)

    def test_diff_compares_saves_with_no_project(self):
        self.write("a.json", FALLING_BOX)
        self.write("b.json", json.dumps(FALLING_BOX).replace("[0, 5, 0]", "[0, 5.5, 0]"))
        for name in "ab":
            self.reprise("run", f"{name}.json", "--ticks", 0, "--save", f"{name}.save")
        self.reprise("diff", "a.save", "a.save")
        self.assertEqual(
            self.reprise("diff", "a.save", "b.save", status=1).stdout,
            'The saves differ, at tick 0:\n  actor "box" transform.position\n'
            "    a.save  [0, 5, 0]\n    b.save  [0, 5.5, 0]\n",
        )


if __name__ == "__main__":
    unittest.main()
