"""`reprise edit` in a real window, with the mouse and the keys."""

import contextlib
import json
import unittest

from editor_window import EditorWindow
from harness import Case, display

SCENE = """{
  "kind": "reprise.scene",
  "version": 1,
  "actors": [
    {"id": "camera", "archetype": "camera", "transform": {"position": [0, 3, 9]}},
    // The only light.
    {"id": "sun", "archetype": "light", "transform": {"position": [-4, 5, 0]}},
    {
      "id": "floor",
      "transform": {"position": [0, -0.5, 0], "scale": [20, 1, 20]},
      "components": {"render": {"mesh": "asset://./models/cube"}, "physics": {}}
    },
    {
      "id": "box",
      "tags": ["gone"],
      "transform": {"position": [2, 0.5, 0]},
      "components": {"render": {"mesh": "asset://./models/cube"}, "counter": {}}
    }
  ]
}
"""

FIELDS = r"""F(i32, count, 0, .label = "Jumps") F(i32, secret, 0, .hidden = true) \
    F(i32, fixed, 7, .read_only = true) F(f32, speed, 1, .range = {0, 5}, .category = "Tuning") \
    F(entity, friend, {0}, .order = -1) F(i32, scratch, 0, .transient = true)"""

UPDATE = """
    self->count += rp_input_pressed(cx->input, "jump");
    if (self->count == 2 && self->scratch++ == 30) {
        *(volatile int *)(uintptr_t)(self->secret + 8) = 1;
    }
"""


class Editor(Case):
    def setUp(self):
        super().setUp()
        self.make_game(UPDATE, fields=FIELDS)
        self.scene = self.write("game/scenes/main.json", SCENE)
        self.write("game/configs/gameplay_tags.json", {"tags": ["loot"]})
        self.write("game/configs/render.json", {"preset": "low"})
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.display = stack.enter_context(display())

    def edit(self, *arguments):
        trace = self.folder / "trace.json"
        trace.unlink(missing_ok=True)
        process = self.start("edit", "game", "--trace", trace, *arguments, DISPLAY=self.display)
        return EditorWindow(process, self.display, trace)

    def quit(self, window):
        window.send("key", "ctrl+q")
        return self.finish(window.process)

    def saved(self, window):
        """The actors in the scene's file after saving, by id."""
        self.assertFalse(window.keys("ctrl+s")["modified"])
        lines = self.scene.read_text().splitlines()
        scene = json.loads("".join(line for line in lines if not line.strip().startswith("//")))
        return {actor["id"]: actor for actor in scene["actors"]}

    def config(self, name):
        return json.loads((self.folder / f"game/configs/{name}.json").read_text())

    def test_add_drag_undo_play_scrub_stop_and_save(self):
        window = self.edit()
        added = window.clicks("button:Add actor", "item:Cube")
        self.assertEqual((added["actors"], added["selected"]), (5, ["cube"]))

        dragged = window.drag("handle:y", window.beside("handle:y", 0, -60))
        self.assertGreater(dragged["position"][1], added["position"][1] + 1)
        self.assertEqual(dragged["position"][::2], added["position"][::2])
        self.assertEqual(dragged["steps"], 2)
        self.assertEqual(window.keys("ctrl+z")["hash"], added["hash"])
        self.assertEqual(window.keys("ctrl+y")["hash"], dragged["hash"])
        edited = window.clicks("choice:Body type", "line:Dynamic")

        window.click("button:Play")
        window.until(lambda state: state["tick"] > 90)
        landed = window.keys("F5")
        self.assertAlmostEqual(landed["position"][1], 0.5, delta=0.05)
        window.drag("timeline:last", "timeline:first")
        first = window.until(lambda state: not state["seeking"])
        self.assertEqual((first["tick"], first["position"]), (0, dragged["position"]))
        window.click("timeline:last")
        self.assertEqual(window.until(lambda state: not state["seeking"])["hash"], landed["hash"])

        stopped = window.click("button:Stop")
        self.assertEqual((stopped["play"], stopped["hash"]), ("stopped", edited["hash"]))
        self.assertEqual(self.scene.read_text(), SCENE)
        cube = self.saved(window)["cube"]
        self.assertEqual(cube["transform"]["position"], dragged["position"])
        self.assertEqual(cube["components"]["physics"], {"body_type": "Dynamic"})
        self.assertIn("// The only light.", self.scene.read_text())
        self.assertEqual(window.read()["errors"], 0)
        self.quit(window)

    def test_the_viewport_and_the_hierarchy_arrange_actors(self):
        window = self.edit()
        self.assertEqual(window.click("icon:sun")["selected"], ["sun"])
        before = window.click("actor:box")
        box = window.point("handle:centre")
        window.keys("Escape")
        self.assertEqual(window.click(box)["selected"], ["box"])

        window.hold("handle:x", window.beside("handle:x", 50))
        window.keys("Escape")
        cancelled = window.act("mouseup", 1)
        self.assertEqual((cancelled["hash"], cancelled["steps"]), (before["hash"], 0))
        window.keys("y")
        x = window.drag("handle:x", window.beside("handle:x", 47))["position"][0]
        self.assertEqual((x > 2, x % 0.5), (True, 0))
        window.keys("r")
        window.drag("handle:y", window.beside("handle:y", 0, -70))
        window.keys("e")
        window.drag("handle:y", window.beside("handle:y", 70))

        window.drag("actor:sun", "actor:box")
        self.assertEqual(window.click("actor:box")["steps"], 4)
        self.assertEqual(window.click("actor:floor", holding="ctrl")["selected"], ["box", "floor"])
        self.assertEqual(window.keys("ctrl+c", "ctrl+v")["actors"], 7)
        self.assertEqual(window.keys("Delete")["actors"], 4)
        window.click("actor:box", button=3)
        window.click("item:Make prefab…")
        window.enter("lamp")
        self.assertEqual(
            window.drag("prefab:lamp", window.beside("panel:viewport", -90, 90))["actors"], 6
        )
        window.enter("is:prefab", "search:Search actors")
        self.assertEqual(window.keys("ctrl+a")["selected"], ["box", "lamp"])

        actors = self.saved(window)
        self.assertEqual((actors["box"]["prefab"], actors["lamp"]["prefab"]), ("lamp", "lamp"))
        self.quit(window)
        played = self.actors("game", "--ticks", 0)
        self.assertEqual(played["box/sun"]["parent_id"], "box")
        self.assertGreater(played["box"]["transform"]["scale"][1], 1.5)
        self.assertNotEqual(played["box"]["transform"]["rotation"][1], 0)

    def test_the_inspector_follows_the_options_of_fields(self):
        window = self.edit()
        widgets = window.click("actor:box")["widgets"]
        self.assertEqual({"label:Secret", "label:Scratch", "label:Count"} & set(widgets), set())
        self.assertLess(widgets["label:Friend"][1], widgets["label:Jumps"][1])
        self.assertEqual(window.drag("number:Fixed", window.beside("number:Fixed", 40))["steps"], 0)
        self.assertEqual(window.drag("number:Jumps", window.beside("number:Jumps", 60))["steps"], 1)
        window.enter("99", "number:Speed")
        self.assertNotIn("number:Speed", window.click("fold:Tuning")["widgets"])
        window.click("choice:Friend")
        window.enter("sun")
        window.clicks("switch:Visible", "dismiss:gone", "button:Add tag", "line:loot")
        window.drag("model:models/gem", "choice:Mesh")
        window.click("button:Add component")
        window.enter("character")
        # What is typed goes to the actor that it was typed for.
        window.keys("F2")
        window.act("type", '100% "##" %s')
        window.click("actor:sun")

        actors = self.saved(window)
        box = actors["box"]
        self.assertEqual((box["name"], box["tags"]), ('100% "##" %s', ["loot"]))
        self.assertNotIn("name", actors["sun"])
        self.assertGreater(box["components"]["counter"].pop("count"), 5)
        gem = "asset://./models/gem"
        self.assertEqual(
            box["components"],
            {
                "render": {"mesh": gem, "is_visible": False},
                "counter": {"speed": 5, "friend": "sun"},
                "character": {},
            },
        )
        self.quit(window)

    def test_what_is_typed_goes_to_its_own_box_and_its_own_actors(self):
        window = self.edit()
        window.click("actor:box")
        window.enter("Crate", "text:Name")
        self.assertEqual(window.enter("crate", "text:Id")["selected"], ["crate"])
        window.click("x:Position")
        window.act("type", "1,5")
        window.click("actor:sun", button=3)
        window.keys("Escape")
        window.click("actor:crate", holding="ctrl")
        window.click("y:Position")
        aligned = window.keys("Return")
        window.hold("z:Position", window.beside("z:Position", -40))
        window.keys("Escape")
        self.assertEqual(window.act("mouseup", 1)["hash"], aligned["hash"])

        actors = self.saved(window)
        self.assertEqual(actors["crate"]["name"], "Crate")
        self.assertEqual(actors["crate"]["transform"]["position"], [1.5, 0.5, 0])
        self.assertEqual(actors["sun"]["transform"]["position"], [-4, 0.5, 0])
        self.quit(window)

    def test_the_other_panels_edit_the_sky_the_partition_and_the_project(self):
        window = self.edit()
        window.clicks("tab:Environment", "choice:Source", "line:Atmosphere")
        window.clicks("tab:Partition", "switch:Stream cells", "button:Add grid")
        self.assertEqual(window.click("line:floor")["selected"], ["floor"])
        window.click("tab:Inspector")
        window.click(window.scroll_to("switch:Always loaded"))
        self.assertEqual(self.saved(window)["floor"]["partition"], {"pinned": True})
        self.assertRegex(self.scene.read_text(), r'(?s)"source": "atmosphere".*"name": "grid_1"')

        window.click("tab:Project")
        window.enter("30", "tick_rate:Tick rate")
        window.enter("enemy", "new tag:New tag")
        window.clicks("Remove tag:loot", "fold:Input", "bind:jump")
        window.enter("gamepad:south")
        self.assertEqual(self.config("game"), {"tick_rate": 30})
        self.assertEqual(self.config("gameplay_tags"), {"tags": ["enemy"]})
        self.assertEqual(self.config("input")["actions"]["jump"], ["key:space", "gamepad:south"])
        self.assertEqual(window.keys("ctrl+z")["errors"], 0)
        self.assertEqual(self.config("input")["actions"]["jump"], "key:space")
        window.click("tab:Profiler")
        window.point("zone:panels")
        self.quit(window)

    def test_the_timeline_finds_a_change_and_a_fault_and_opens_a_recording(self):
        window = self.edit()
        window.click("actor:box")
        window.keys("ctrl+p")
        window.until(lambda state: state["tick"] > 20)
        jumped = window.keys("space")["tick"]
        window.until(lambda state: state["tick"] > jumped + 20)
        jumped = window.keys("space")["tick"]
        window.until(lambda state: state["tick"] > jumped + 40)
        end = window.keys("F5")
        self.assertEqual(end["errors"], 1)

        def arrive(*places):
            window.clicks(*places)
            return window.until(lambda state: not state["seeking"])

        fault = arrive("button:To the fault before")["tick"]
        self.assertEqual(arrive("Plot:Jumps", "button:To its last change")["tick"], fault - 29)
        self.assertLess(arrive("button:To its last change")["tick"], fault - 45)
        window.click("button:Recorded input")
        again = window.until(lambda state: state["paused"] and state["tick"] == end["tick"])
        self.assertEqual(again["hash"], end["hash"])
        window.click("button:Save…")
        window.enter("bug")

        arrive("button:To the start", "button:New input")
        window.until(lambda state: state["tick"] > end["tick"])
        self.assertEqual(window.keys("F5")["errors"], again["errors"])
        self.quit(window)

        window = self.edit("--recording", "game/bug.rec")
        self.assertEqual(window.until(lambda state: state["last_tick"])["last_tick"], end["tick"])
        self.assertEqual(arrive("button:To the end")["hash"], end["hash"])
        self.quit(window)

    def test_unsaved_work_is_asked_about_recovered_and_not_saved_over_a_newer_file(self):
        window = self.edit()
        window.click("actor:box")
        changed = window.keys("ctrl+d")
        window.keys("ctrl+q")
        self.assertTrue(window.click("button:Cancel")["modified"])
        window.process.kill()
        window.process.communicate()

        window = self.edit()
        self.assertEqual(window.click("button:Recover")["actors"], changed["actors"])
        theirs = SCENE.replace("only", "best")
        self.scene.write_text(theirs)
        window.point("button:Keep mine")
        window.keys("ctrl+s")
        window.click("button:Cancel")
        self.assertEqual(self.scene.read_text(), theirs)
        window.keys("ctrl+q")
        window.click("button:Save")
        window.send("mousemove", *window.point("button:Overwrite"), "sleep", 0.3, "click", 1)
        self.finish(window.process)
        self.assertEqual(len(self.actors("game", "--ticks", 0)), 5)

    def test_it_says_so_when_there_is_no_display_or_no_project(self):
        self.assertIn("no display", self.reprise("edit", "game", status=2).stderr)
        failure = self.reprise("edit", "nothing", status=2, DISPLAY=self.display)
        self.assertIn("nothing: error", failure.stderr)


if __name__ == "__main__":
    unittest.main()
