"""The game in lua_api/, which calls every method of cx, and `reprise annotate`."""

import json
import re
import shutil
import unittest

from harness import FALLING_BOX, ROOT, Case

GAME = ROOT / "tests/cli/lua_api"
PLAY = (GAME, "--input", GAME / "tests/input.jsonl")
ANNOTATIONS = ".reprise/lua/reprise.lua"


class TheGame(Case):
    def test_every_check_passes(self):
        run = self.reprise("run", *PLAY, "--headless", "--ticks", 60, "--dump", "-")
        self.assertNotRegex(run.stderr, r"RP\d{4}")
        world = json.loads(run.stdout)
        self.assertEqual(world["resources"]["game"], {"expected": 16, "passed": 16})
        actors = {actor["id"]: actor["components"] for actor in world["actors"]}
        self.assertEqual(
            actors["listener"]["listener"]["heard"],
            "damage7blunt@6 damage1sharp@8 ring@8 damage2blunt@11 beat@15 beat@30 ",
        )
        self.assertEqual(
            actors["walker"]["walker"], {"events": "jumped@40 released@42 ", "held": 2}
        )
        self.assertEqual(actors["walker"]["motor"]["velocity"][0], 4.5)
        self.assertEqual(actors["camera"]["camera_rig"]["yaw"], 30)
        self.assertEqual(actors["patient"]["health"]["hp"], 55)

    def test_it_calls_every_method(self):
        methods = set(re.findall(r"^- `cx:(\w+)\(", (ROOT / "docs/lua-api.md").read_text(), re.M))
        text = "".join(path.read_text() for path in GAME.glob("scripts/**/*.lua"))
        self.assertEqual(set(re.findall(r"\bcx:(\w+)", text)), methods)

    def test_a_script_scores_until_it_ends_the_run(self):
        self.write("game/scripts/run.lua", (GAME / "scripts/run.lua").read_text())
        self.write("game/scenes/main.json", [{"id": "a", "components": {"run": {}}}])
        result = self.result("run", "game", "--headless", "--ticks", 60, "--screenshot", "a.png")
        self.assertEqual((result["score"], result["faults"]), (50, []))

    def test_verify_passes(self):
        self.assertNotRegex(self.reprise("verify", *PLAY, "--ticks", 50).stderr, r"RP\d{4}")

    def test_a_save_in_the_middle_ends_on_the_same_hash(self):
        whole = self.result("run", GAME, "--headless", "--ticks", 40)
        for middle in (5, 9, 15):
            self.reprise("run", GAME, "--headless", "--ticks", middle, "--save", "middle.save")
            rest = ("--load", "middle.save", "--ticks", 40 - middle)
            self.assertEqual(self.result("run", GAME, "--headless", *rest), whole)

    def heal(self, amount):
        call = {"tick": 2, "tool": "heal", "arguments": {"target": "patient", "amount": amount}}
        script = self.write("in.jsonl", json.dumps(call))
        process = self.start(
            "run", self.copy(), "--headless", "--ticks", 3, "--input", script, "--dump", "-"
        )
        out, said = process.communicate()
        actors = json.loads(out)["actors"]
        patient = next(actor for actor in actors if actor["id"] == "patient")
        return patient["components"]["health"]["hp"], len(actors), said

    def copy(self):
        return shutil.copytree(GAME, self.folder / "game", dirs_exist_ok=True)

    def test_a_tool_that_fails_is_rolled_back(self):
        hp, count, _ = self.heal(1)
        self.assertEqual(hp, 51)
        for amount, reason in (
            (-1, "RP0306.*changed nothing: that would hurt, by 100%s"),
            (13, r"health.lua:\d+:1: error RP0503: unlucky"),
        ):
            *left, said = self.heal(amount)
            self.assertEqual(left, [50, count - 1])
            self.assertRegex(said, reason)

    def test_annotations_have_the_api_and_the_scripts(self):
        game = self.copy()
        self.reprise("annotate", game)
        text = (game / ANNOTATIONS).read_text()
        for part in (
            "function Context:add(entity, component, fields) end",
            "---@class walker.script: Script",
            "---@field update? fun(self: walker, cx: Context)",
            "---@field public note fun(self: walker, cx: Context, event?: any",
            "---@field public path (vec3)[]",
            '---@field public body_type "Static"|"Kinematic"|"Dynamic"',
            '---@alias SwarmName\n---| "pebble"\n---| "spark"\n',
            '---@alias TagName\n---| "boss"\n',
        ):
            self.assertIn(part, text)
        settings = json.loads((game / ".luarc.json").read_text())
        self.assertEqual(settings["workspace.library"], [".reprise/lua"])


class TheManual(Case):
    def test_its_examples_load(self):
        examples = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/lua-api.md").read_text(), re.S)
        for number, text in enumerate(examples):
            is_whole = re.search(r"^return {", text, re.M)
            script = text if is_whole else f"return {{ update = function(self, cx)\n{text} end }}"
            self.write(f"game/scripts/example_{number}.lua", script)
        self.write("game/scenes/main.json", FALLING_BOX)
        self.assertGreater(len(examples), 15)
        self.assertEqual(self.result("run", "game", "--headless", "--ticks", 2)["faults"], [])


class Annotating(Case):
    def test_components_of_c_are_there_and_settings_are_kept(self):
        game = self.make_game("", fields='F(f32, count, 0, .unit = "m", .doc = "One\\nline")')
        self.write("game/.luarc.json", "{}")
        self.reprise("annotate", game)
        self.assertIn(
            "---@class counter\n---@field public count number # One line (m)\n",
            (self.folder / game / ANNOTATIONS).read_text(),
        )
        self.assertEqual((self.folder / game / ".luarc.json").read_text(), "{}")

    def test_a_broken_project_and_a_lone_scene_get_none(self):
        scene = self.write("game/scenes/main.json", (GAME / "scenes/main.json").read_text())
        self.write("game/scripts/broken.lua", "return {")
        self.assertIn("RP0504", self.reprise("annotate", "game", status=2).stderr)
        self.assertIn("name a project folder", self.reprise("annotate", scene, status=2).stderr)
        self.assertFalse((self.folder / "game/.luarc.json").exists())


if __name__ == "__main__":
    unittest.main()
