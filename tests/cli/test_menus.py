"""The examples of docs/menus.md."""

import json
import re
import subprocess
import unittest

from harness import ROOT, Case, display, environment

PAGE = (ROOT / "docs/menus.md").read_text()
LUA = re.findall(r"```lua\n(return.*?)```", PAGE, re.S)
C = re.findall(r"```c\n(#include.*?)```", PAGE, re.S)

# It prints a line in every frame, so that the test need not guess at times. A tick must have
# seen the new speed, since a recording has a call only once the next tick has run.
REPORTER = r"""
#include <stdio.h>
#define Reporter_FIELDS(F) F(bool, is_fast, false)
RP_COMPONENT(Reporter);
static void look(rp_context *cx, Reporter *self) {
    self->is_fast = RP_GET_RESOURCE(cx->world, Rules)->speed == 2;
}
static void report(rp_frame_context *cx, const Reporter *self) {
    bool is_fast = self->is_fast;
    printf("%s %s\n", rp_ui_is_open(cx, "main") ? "open" : "shut", is_fast ? "fast" : "slow");
    fflush(stdout);
}
RP_BEHAVIOUR(Reporter, .update = look, .frame = report);
"""


class Examples(Case):
    def write_game(self, *components):
        self.write("game/configs/game.json", {"window": {"width": 320, "height": 180}})
        actors = [{"id": "a", "archetype": "camera", "components": dict.fromkeys(components, {})}]
        scene = {"kind": "reprise.scene", "version": 1, "actors": actors}
        self.write("game/scenes/main.json", scene)

    def test_those_in_lua_run(self):
        self.write_game("counter")
        self.write("game/" + re.search(r"This is `(scripts/\w+\.lua)`", PAGE)[1], LUA[0])
        self.write("game/scripts/counter.lua", LUA[1])
        run = self.reprise("run", "game", "--headless", "--ticks", 1, "--screenshot", "a.png")
        self.assertNotRegex(run.stderr, r"RP\d{4}")

    def test_a_second_game_object_in_lua_is_explained_in_lua_s_words(self):
        self.reprise("new", "game", "--lang", "lua")
        self.write("game/scripts/game.lua", LUA[0])
        self.assertIn("one script with game = true", self.reprise("check", "game", status=2).stderr)

    def test_a_real_mouse_works_the_one_in_c_and_the_recording_replays(self):
        self.write_game("reporter")
        self.write("game/src/game.c", C[0] + REPORTER)
        with display() as name:
            game = self.start("run", "game", "--record", "a.rec", DISPLAY=name)

            def do(words, until):
                command = ["xdotool", *words.split()]
                subprocess.run(command, env=environment(DISPLAY=name), check=True)
                lines = (game.stdout.readline() for _ in range(5000))
                self.assertTrue(not until or any(until in line for line in lines), until)

            do("mousemove 490 480", until="shut")
            do("key Escape", until="open")
            do("mousemove 640 407 mousedown 1 mousemove 750 420 mouseup 1", until="open fast")
            do("sleep 0.2 key Down Right Return", until=None)
            self.finish(game)
        replay = self.reprise("replay", "a.rec", "--project", "game", "--headless", "--dump", "-")
        self.assertEqual(json.loads(replay.stdout)["resources"]["rules"]["speed"], 2)


if __name__ == "__main__":
    unittest.main()
