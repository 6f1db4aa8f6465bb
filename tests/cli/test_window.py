"""A real window, with real keys."""

import re
import subprocess
import time
import unittest
from functools import partial

from harness import Case, display, environment

# It says on standard output when the player may go on, so that the test need not guess at times.
REPORTER = r"""
#include <stdio.h>
#include <reprise/reprise.h>
#define Reporter_FIELDS(F) F(i32, jumps, 0)
RP_COMPONENT(Reporter);
static void update(rp_context *cx, Reporter *self) {
    self->jumps += rp_input_pressed(cx->input, "jump");
}
static void frame(rp_frame_context *cx, const Reporter *self) {
    printf("%d %s\n", self->jumps, cx->rewinding ? "back" : "on");
    fflush(stdout);
}
RP_BEHAVIOUR(Reporter, .update = update, .frame = frame);
"""

CARDS = {"lifecycle": {"pause_when_unfocused": False}}
TELLS_OF_STATES = r"""
#include <stdio.h>
#include <reprise/reprise.h>
static void frame(rp_frame_context *cx) {
    static const char *const names[] = {"", "loading", "armed", "playing", "paused", "over"};
    printf("%s\n", names[rp_run_current_state(cx)]);
    fflush(stdout);
}
RP_GAME(.frame = frame);
"""


class Window(Case):
    def press(self, game, name, *keys, until):
        subprocess.run(["xdotool", *keys], env=environment(DISPLAY=name), check=True)
        deadline = time.monotonic() + 60
        while until and not re.match(until, line := game.stdout.readline()):
            self.assertTrue(line and time.monotonic() < deadline, until)

    def test_holding_a_key_takes_back_a_jump_and_the_recording_agrees(self):
        self.write("game/src/reporter.c", REPORTER)
        self.write("game/configs/game.json", {"window": {"width": 320, "height": 200}})
        self.write("game/configs/input.json", {"actions": {"jump": "key:space"}, "rewind": "key:r"})
        actors = [{"id": "a", "archetype": "camera", "components": {"reporter": {}}}]
        self.write(
            "game/scenes/main.json", {"kind": "reprise.scene", "version": 1, "actors": actors}
        )
        with display() as name:
            game = self.start("run", "game", "--record", "a.rec", "--save", "a.save", DISPLAY=name)
            press = partial(self.press, game, name)
            press("mousemove", "640", "400", until="0 on")
            press("key", "space", until="1 on")
            press("sleep", "0.5", "key", "space", until="2 on")
            press("keydown", "r", until="[01] back")
            press("keyup", "r", until=None)
            press("sleep", "0.3", "key", "Escape", until=None)
            self.finish(game)

        self.reprise("replay", "a.rec", "--headless", "--save", "b.save")
        self.reprise("diff", "a.save", "b.save")
        jumps = self.actors("game", "--load", "a.save", "--ticks", 0)["a"]["components"]["reporter"]
        self.assertLess(jumps["jumps"], 2)

    def test_a_restart_of_the_process_at_the_start_card_comes_back_to_it(self):
        self.write("game/configs/game.json", {"window": {"width": 320, "height": 200}} | CARDS)
        self.write("game/src/game.c", TELLS_OF_STATES)
        self.write("game/scenes/main.json", {"kind": "reprise.scene", "version": 1, "actors": []})
        with display() as name:
            game = self.start("run", "game", "--record", "a.rec", "--save", "a.save", DISPLAY=name)
            press = partial(self.press, game, name)
            press("mousemove", "640", "400", until="armed")
            press("key", "F9", until="loading")
            press("mousemove", "641", "400", until="armed")
            press("key", "Return", until="playing")
            game.terminate()
            self.finish(game)
        self.reprise("replay", "a.rec", "--headless", "--save", "b.save")
        self.reprise("diff", "a.save", "b.save")

    def test_with_no_display_it_says_what_to_do(self):
        self.reprise("new", "game")
        self.assertIn("--headless", self.reprise("run", "game", status=2).stderr)
        self.reprise("run", "game", "--ticks", 30, "--screenshot", "a.png")
        self.assertEqual((self.folder / "a.png").read_bytes()[:4], b"\x89PNG")


if __name__ == "__main__":
    unittest.main()
