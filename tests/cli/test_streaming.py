"""Layers, partitions and runtime geometry, as their manuals tell a user to use them."""

import json
import re
import time
import unittest

from harness import ROOT, Case

SCENE = {"kind": "reprise.scene", "version": 1}
PINNED = {"partition": {"pinned": True}}
CUBE = {"render": {"mesh": "asset://./models/cube"}}

# Does one thing now and then, so that no constant change hides one that went unnoticed.
IMP = """return { update = function(_, cx)
  local a, b = cx:find("post" .. cx:random_int(0, 11)), cx:find("post" .. cx:random_int(0, 11))
  local choice, place = cx:random_int(1, 40), vec3(cx:random_range(0, 60), 0, 5)
  if choice == 1 then cx:set_stream_focus(place)
  elseif choice == 2 then cx:load_layer("inn", { mode = "additive" })
  elseif choice == 3 and cx:chance(0.3) then cx:unload_layer("inn")
  elseif choice == 4 and cx:chance(0.05) then cx:load_layer("main")
  elseif choice == 5 and cx:chance(0.1) then cx:forget_changes()
  elseif not (a and cx:is_active(a)) then return
  elseif choice <= 8 then a.transform.position = place
  elseif choice == 9 then cx:set_parent(a, cx.entity)
  elseif choice == 10 and b and b ~= a and not cx:parent(b) then cx:set_parent(a, b)
  elseif choice <= 14 then cx:set_parent(a, nil)
  elseif choice == 15 and cx:chance(0.1) then cx:despawn(a)
  end
end }"""


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


def at(x, **transform):
    return {"transform": {"position": [x, 0, 5], **transform}}


class Streaming(Case):
    def write_road(self, *actors, name="post"):
        posts = [{"id": f"post{i}", "name": name, **at(10 * i + 5)} for i in range(10)]
        partition = {"cell_size": [10, 0, 10], "load_radius": 1}
        self.write(
            "game/scenes/main.json", SCENE | {"partition": partition, "actors": [*actors, *posts]}
        )

    def test_a_script_uses_every_method(self):
        self.write(
            "game/scripts/pioneer.lua", (ROOT / "tests/cli/lua_api/scripts/pioneer.lua").read_text()
        )
        self.write("game/scenes/inn.json", SCENE | {"actors": [{"id": "host"}]})
        self.write_road({"id": "a", **PINNED, "components": {"pioneer": {}}})
        self.assertEqual(
            self.actors("game", "--ticks", 60)["a"]["components"]["pioneer"]["passed"], 8
        )
        self.assertNotIn("RP0", self.reprise("verify", "game", "--ticks", 60).stderr)

    def test_a_script_hears_of_a_replace_which_sets_the_environment_as_a_layer_does_not(self):
        self.write(
            "game/scripts/game.lua",
            """local function note(what)
                 return function(self, _, key, stage)
                   self.heard = self.heard .. (stage or what .. key) .. " "
                 end
               end
               return { game = true, fields = { heard = "" },
                 on_scene_will_unload = note "-", on_scene_loaded = note "=",
                 on_layer_stage = note "", on_layer_loaded = note "+", on_layer_failed = note "!",
                 tick = function(_, cx)
                   if cx.tick == 0 then cx:load_layer("dusk", { mode = "additive" }) end
                   if cx.tick == 20 then cx:load_layer("gone") end
                   if cx.tick == 30 then cx:load_layer("night") end
                 end }""",
        )
        for name, hour in (("main", 9), ("dusk", 18), ("night", 23)):
            environment = {"environment": {"atmosphere": {"time_of_day": hour}}}
            self.write(f"game/scenes/{name}.json", SCENE | environment | {"actors": [{"id": name}]})
        for ticks, hour, actors in ((30, 9, ["dusk", "main"]), (50, 23, ["night"])):
            run = self.reprise("run", "game", "--headless", "--ticks", ticks, "--dump", "-")
            world = json.loads(run.stdout)
            self.assertEqual(world["resources"]["atmosphere"]["time_of_day"], hour)
            self.assertEqual(sorted(actor["id"] for actor in world["actors"]), actors)
            self.assertRegex(run.stderr, r"gone\.json.*RP0002")
        stages = "entities assets gpu all"
        self.assertEqual(
            world["resources"]["game"]["heard"], f"{stages} +dusk !gone -night {stages} =night "
        )

    def test_check_lets_a_layer_name_an_actor_of_any_scene_but_no_other(self):
        self.write("game/scripts/ally.lua", "return { fields = { of = field.entity() } }")
        self.write("game/scenes/main.json", SCENE | {"actors": [{"id": "hero"}]})
        self.write("game/scenes/inn.json", SCENE | {"actors": [{"id": "host"}]})
        for name, status in (("hero", 0), ("host", 0), ("ghost", 2)):
            guest = {"id": "guest", "components": {"ally": {"of": name}}}
            self.write("game/scenes/room.json", SCENE | {"actors": [guest]})
            self.assertEqual(
                "RP0205" in self.reprise("check", "game", status=status).stderr, status == 2
            )

    def test_random_play_verifies(self):
        self.write("game/scripts/imp.lua", IMP)
        self.write_road({"id": "imp", **PINNED, "components": {"imp": {}}})
        self.write("game/scenes/inn.json", SCENE | {"actors": [{"id": "post10"}, {"id": "post11"}]})
        for seed in range(8):
            self.assertNotIn(
                "error", self.reprise("verify", "game", "--ticks", 1500, "--seed", seed).stderr
            )

    def test_the_report_names_what_may_pop_in(self):
        bridge = {"id": "bridge", **at(5, scale=[70, 1, 1]), "components": CUBE}
        self.write_road(
            bridge,
            {"id": "stone", **at(5), "components": CUBE},
            {"id": "camera", "archetype": "camera"},
        )
        report = self.result("cells", "game")
        self.assertEqual(report["cells"][0], {"grid": "default", "cell": [0, 0, 0], "actors": 4})
        self.assertEqual(
            [(each["id"], each["rings"], each["may_pop_in"]) for each in report["spanning"]],
            [("bridge", 3, True)],
        )
        self.assertIn('"bridge" by 3 rings: may pop in', self.reprise("cells", "game").stdout)
        said = self.reprise("check", "game").stderr
        self.assertRegex(said, r'main\.json:\d+:\d+: warning RP0216: .*"bridge"')
        self.assertRegex(said, r'warning RP0216: the camera "camera" is not pinned')

    def test_a_replay_names_the_cell_that_was_edited_and_a_save_gets_the_edit(self):
        camera = {"id": "camera", "archetype": "camera", **PINNED}
        self.write_road(camera)
        self.reprise(
            "run", "game", "--headless", "--ticks", 30, "--record", "a.rec", "--save", "a.save"
        )
        self.write_road(camera, {"id": "new", **at(-5)}, name="pole")
        said = self.reprise("replay", "a.rec", "--project", "game", "--headless", status=1).stderr
        self.assertRegex(said, r'RP0218: the layer "main//default/._0_0".* has been edited')
        actors = self.actors("game", "--load", "a.save", "--ticks", 30)
        self.assertEqual(set(actors), {"camera", "new", "post0", "post1"})

    def test_an_edit_reaches_the_loaded_cells_of_a_running_game(self):
        self.write(
            "game/scripts/herald.lua",
            'return { start = function(_, cx) print("here is " .. cx.entity.actor.id) end }',
        )
        camera = {"id": "camera", "archetype": "camera", **PINNED}
        first = {"id": "first", **at(5), "components": {"herald": {}}}
        self.write_road(camera, first)
        game = self.start(
            "run", "game", "--headless", "--watch", "--ticks", 1800, "--dump", "a.json"
        )
        self.assertIn("here is first", game.stdout.readline())
        self.write_road(camera, first | PINNED, first | {"id": "second", **at(-5)})
        self.assertIn("reloaded", game.stderr.readline())
        self.assertIn("here is second", game.stdout.readline())
        time.sleep(0.5)
        game.terminate()
        self.assertNotIn("here is", game.communicate()[0])
        actors = json.loads((self.folder / "a.json").read_text())["actors"]
        self.assertEqual(
            {actor["id"] for actor in actors}, {"camera", "first", "second", "post0", "post1"}
        )


class TheManuals(Case):
    def test_a_door_opens_a_layer(self):
        self.write("game/scripts/door.lua", example("layers.md", "lua"))
        self.write("game/configs/input.json", {"actions": {"use": "key:e"}})
        self.write("game/scenes/main.json", [{"id": "door", "components": {"door": {}}}])
        self.write("game/scenes/inn.json", SCENE | {"actors": [{"id": "host"}]})
        self.write("in.json", [{"tick": 20, "action": "use", "value": 1}])
        for ticks in (20, 22):
            actors = self.actors("game", "--input", "in.json", "--ticks", ticks)
            self.assertEqual(
                actors["host"]["active"] and actors["door"]["components"]["door"]["is_open"],
                ticks == 22,
            )

    def test_a_partition_loads_its_grids(self):
        self.write("game/scenes/main.json", example("streaming.md", "json"))
        self.assertEqual(set(self.actors("game", "--ticks", 0)), {"camera"})
        self.assertEqual(set(self.actors("game", "--ticks", 10)), {"camera", "castle", "well"})
        self.assertEqual(len(self.actors("game/scenes/main.json", "--ticks", 0)), 3)

    def test_a_streamer_makes_up_land(self):
        self.write("game/scripts/land.lua", example("streamers.md", "lua"))
        body = {"body_type": "Kinematic", "velocity": [60, 0, 0]}
        self.write(
            "game/scenes/main.json", [{"id": "a", "components": {"land": {}, "physics": body}}]
        )
        actors = self.actors("game", "--ticks", 170)
        self.assertEqual(
            {name for name in actors if name.endswith("_0")}, {f"tile_{x}_0" for x in range(6, 14)}
        )

    def test_bodies_rest_on_a_height_field_and_on_a_builders_mesh_and_a_crash_is_a_fault(self):
        ask = """rp_entity floor = rp_actor_find(cx->world, "floor");
                 if (self->count++ == 0) {
                     rp_geometry_generate(cx->world, floor, "ramp", &(float){0}, sizeof(float));
                 }"""
        game = self.make_game(ask, example("geometry.md", "c"))
        scene = json.loads((self.folder / game / "scenes/main.json").read_text())
        scene["actors"][1]["components"]["physics"] = {"collider_shape": "Mesh"}
        scene["actors"].append(json.loads(example("geometry.md", "json")) | at(50))
        scene["actors"].append(
            {
                "id": "rock",
                "transform": {"position": [50, 5, 5]},
                "components": {"physics": {"body_type": "Dynamic"}},
            }
        )
        self.write("game/scenes/main.json", scene)
        actors = self.actors(game, "--ticks", 80)
        self.assertAlmostEqual(actors["box"]["world"]["position"][1], 0.5, delta=0.05)
        self.assertAlmostEqual(actors["rock"]["world"]["position"][1], 3, delta=0.2)

        source = self.folder / game / "src/counter.c"
        source.write_text(
            source.read_text().replace("*(const float *)input", "*(const float *)(size * 4)")
        )
        run = self.reprise(
            "run", game, "--headless", "--ticks", 20, "--record", "a.rec", "--json", status=1
        )
        self.assertRegex(run.stderr, r"RP05\d\d: .*ramp")
        again = self.reprise("replay", "a.rec", "--project", game, "--headless", "--json", status=1)
        self.assertEqual(json.loads(again.stdout)["hash"], json.loads(run.stdout)["hash"])


if __name__ == "__main__":
    unittest.main()
