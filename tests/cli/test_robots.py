"""examples/balance, robots from Lua, observers, and a start with physics alone."""

import csv
import json
import shutil
import subprocess
import unittest

from harness import FALLING_BOX, REPRISE, ROOT, Case, display, environment

BALANCE = ROOT / "examples/balance"
PLAY = ("--input", BALANCE / "tests/play.jsonl", "--ticks", 200)


class Robots(Case):
    def test_the_trained_scooter_drives_through_the_crates_and_verifies(self):
        self.reprise("test", BALANCE)
        self.reprise("verify", BALANCE, *PLAY)

    def test_a_script_reaches_a_robot_by_its_names(self):
        game = shutil.copytree(BALANCE, self.folder / "game")
        shutil.copy(ROOT / "tests/cli/lua_api/scripts/mechanic.lua", game / "scripts")
        components = {"robot": {"model": "scooter.xml"}, "mechanic": {}}
        self.write("game/scenes/main.json", [{"id": "r", "components": components}])
        found = self.actors("game", "--ticks", 5)["r"]["components"]
        state = found["robot_state"]
        self.assertEqual(
            (state["controls"], found["mechanic"]["link"]), ([0.25, 0], "r/left_wheel")
        )
        self.assertAlmostEqual(found["mechanic"]["angle"], state["positions"][7], 5)
        self.assertAlmostEqual(found["mechanic"]["spin"], state["velocities"][6], 4)
        self.assertAlmostEqual(found["mechanic"]["up"], state["sensors"][2], 5)

    def test_a_save_keeps_its_pose_under_an_edited_model_and_a_replay_tells_what_changed(self):
        game = shutil.copytree(BALANCE, self.folder / "game")
        self.result("run", game, "--headless", *PLAY, "--save", "a.save", "--record", "a.rec")
        model = game / "robots/scooter.xml"
        model.write_text(model.read_text().replace('mass="3"', 'mass="3.5"'))
        places = [
            self.actors(game, "--load", "a.save", "--ticks", ticks)["scooter/body"]["world"][
                "position"
            ]
            for ticks in (0, 1)
        ]
        self.assertAlmostEqual(places[0][2], places[1][2], 1)
        self.assertLess(places[0][2], -1)
        said = self.reprise("replay", "a.rec", "--project", game, "--headless", status=1).stderr
        self.assertRegex(said, r"(?s)RP0406.*differs at tick 1,.*positions\[0\]\s+recorded")

    def test_an_export_carries_mujoco_and_ends_on_the_same_hash(self):
        self.reprise("export", BALANCE, "--out", "out")
        command = [self.folder / "out/balance", "--headless", *map(str, PLAY), "--json"]
        printed = subprocess.check_output(
            command, env=environment(LD_DEBUG="files", LD_DEBUG_OUTPUT=str(self.folder / "loaded"))
        )
        self.assertEqual(json.loads(printed), self.result("run", BALANCE, "--headless", *PLAY))
        loaded = next(self.folder.glob("loaded.*")).read_text()
        self.assertIn("out/lib/mujoco/libmujoco.so", loaded)
        self.assertTrue(list(self.folder.glob("out/lib/mujoco/licenses/libmujoco/*")))

    def test_a_game_with_no_robot_does_not_load_mujoco(self):
        scene = self.write("box.json", FALLING_BOX)
        run = self.reprise("run", scene, "--headless", "--ticks", 2, LD_DEBUG="files")
        self.assertIn("libJolt", run.stderr)
        self.assertNotIn("mujoco", run.stderr)


class Observing(Case):
    def read(self, name):
        with (self.folder / name).open(newline="") as file:
            return list(csv.reader(file))

    def test_a_replay_gives_the_table_of_its_run_and_observing_changes_no_hash(self):
        game = self.make_game("if (++self->count == 3) rp_entity_despawn(cx->world, cx->entity);")
        run = ("run", game, "--headless", "--ticks", 3)
        fields = ("--fields", "box:counter.count,box:physics.body_type,time.scale")
        observed = self.result(*run, "--record", "a.rec", "--observe", "a.csv", *fields)
        self.assertEqual(observed, self.result(*run))
        table = self.read("a.csv")
        self.assertEqual(table[0][2:], fields[1].split(","))
        self.assertEqual(
            [[row[0], *row[2:]] for row in table[1:]],
            [["1", "1", "2", "1"], ["2", "2", "2", "1"], ["3", "nan", "nan", "1"]],
        )
        self.reprise("replay", "a.rec", "--headless", "--observe", "b.csv", *fields)
        self.assertEqual(self.read("b.csv"), table)

    def test_a_wrong_field_is_an_error_and_writes_nothing(self):
        run = ("run", self.write("box.json", FALLING_BOX), "--headless", "--ticks", 3)
        said = self.reprise(*run, "--observe", "a.csv", "--fields", "box:physics.mas", status=2)
        self.assertIn('did you mean "mass"', said.stderr)
        self.assertFalse((self.folder / "a.csv").exists())
        self.reprise(*run, "--observe", "a.csv", status=2)


class Starts(Case):
    def test_with_physics_only_bodies_fall_and_no_code_runs_also_in_a_replay(self):
        game = self.make_game("self->count++;")
        box = self.actors(game, "--ticks", 30, "--physics-only", "--record", "a.rec")["box"]
        self.assertEqual(box["components"]["counter"]["count"], 0)
        self.assertLess(box["world"]["position"][1], 4)
        self.reprise("replay", "a.rec", "--headless")

    def test_with_no_pacing_a_window_plays_ten_minutes_in_far_less(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        self.write("game/configs/game.json", {"window": {"width": 64, "height": 64}})
        run = ("run", "game", "--ticks", "36000", "--json")
        with display() as name:
            printed = subprocess.check_output(
                [REPRISE, *run, "--no-pacing"],
                cwd=self.folder,
                env=environment(DISPLAY=name, XDG_DATA_HOME=str(self.folder)),
                timeout=300,
            )
        self.assertEqual(json.loads(printed), self.result(*run, "--headless"))


if __name__ == "__main__":
    unittest.main()
