"""`reprise new --lang lua`, and docs/tutorial.md followed block by block in a real window."""

import queue
import re
import shlex
import subprocess
import threading
import unittest

from harness import ROOT, Case, display, environment

BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ reprise (.*)\n((?:[^$].*\n)*)", re.MULTILINE)

# Stands in for the reader's eyes, so that the test need not guess at times.
PROBE = """return {
  frame = function(self, cx)
    local height = cx:find("player").transform.position.y
    local level = height < 0.55 and "low" or height > 1 and "high" or "between"
    local state = cx.rewinding and "rewinding" or level
    print(("frame %d %s"):format(cx.tick, state))
  end,
}"""


class NewGame(Case):
    def test_it_is_clean_passes_its_playtest_and_verifies_with_no_compiler(self):
        def reprise(*arguments):
            return self.reprise(*arguments, CC="/no/such/compiler")

        reprise("new", "my game", "--lang", "lua")
        self.assertNotRegex(reprise("check", "my game").stderr, "warning|error")
        reprise("test", "my game")
        reprise("verify", "my game", "--input", "my game/tests/play.jsonl")
        game = self.folder / "my game"
        self.assertIn("---@class coin.script", (game / ".reprise/lua/reprise.lua").read_text())
        self.assertTrue((game / ".luarc.json").exists())

    def test_each_language_gets_only_its_own_code(self):
        for language, present, absent in (("c", "src", "scripts"), ("Lua", "scripts", "src")):
            self.reprise("new", language, "--lang", language)
            self.assertTrue((self.folder / language / present).exists())
            self.assertFalse((self.folder / language / absent).exists())
        self.assertIn("c or lua", self.reprise("new", "a", "--lang", "shared", status=2).stderr)
        self.assertFalse((self.folder / "a").exists())


class Tutorial(Case):
    def follow(self):
        """Does what the page's next block says."""
        kind, file, text = self.blocks.pop(0)
        if kind == "console":
            for command, shown in COMMAND.findall(text):
                self.run_command(shlex.split(command), shown)
            return
        path = self.folder / "my_game" / file
        if kind == "diff":
            lines = text.splitlines(keepends=True)
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            self.assertEqual(path.read_text().count(old), 1, old)
            text = path.read_text().replace(old, new)
        self.write(path, text)

    def run_command(self, arguments, shown):
        if arguments[0] == "run" and "--headless" not in arguments:
            self.open_window(arguments)
            return
        done = self.reprise(*arguments, status=1 if "error" in shown else 0)
        for line in shown.splitlines():
            self.assertIn(line, done.stdout + done.stderr)

    def open_window(self, arguments):
        scene = self.folder / "my_game/scenes/main.json"
        self.write(scene, scene.read_text().replace('"camera": {', '"probe": {}, "camera": {'))
        self.write("my_game/scripts/probe.lua", PROBE)
        self.write("my_game/configs/game.json", {"window": {"width": 160, "height": 100}})
        self.game = self.start(*arguments, DISPLAY=self.screen)
        self.lines = queue.Queue()
        self.said = []
        self.readers = [
            threading.Thread(target=self.read, args=(stream,), daemon=True)
            for stream in (self.game.stdout, self.game.stderr)
        ]
        for reader in self.readers:
            reader.start()
        self.wait_for("frame")
        self.xdotool("mousemove", "640", "400")

    def read(self, stream):
        with stream:
            for line in stream:
                self.lines.put(line)

    def wait_for(self, pattern):
        for _ in range(5000):
            self.said.append(self.lines.get(timeout=120))
            self.assertNotIn("error", self.said[-1])
            if found := re.match(pattern, self.said[-1]):
                return found
        return self.fail(f"no {pattern} in {[line for line in self.said if 'frame' not in line]}")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=environment(DISPLAY=self.screen), check=True)

    def press_space(self):
        """Gives the tick of the press, and the ball's height then."""
        self.xdotool("key", "space")
        found = self.wait_for(r"tick (\d+): pressed at a height of (.*)")
        return int(found[1]), float(found[2])

    def jump_twice(self):
        """Gives the ticks of a jump from the ground and of one in the air that followed it."""
        for _ in range(20):
            first, _ = self.press_space()
            self.wait_for(r"frame \d+ high")
            second, height = self.press_space()
            if height > 0.7:
                return first, second
            # A busy machine let the ball land.
            self.wait_for(r"frame \d+ high")
            self.wait_for(r"frame \d+ low")
        return self.fail("the ball never jumped in the air")

    def test_the_page_works_as_written(self):
        self.blocks = BLOCK.findall((ROOT / "docs/tutorial.md").read_text())
        with display() as self.screen:
            self.follow()  # The game is made and started.
            for _ in ("the action", "the script", "the scene"):
                self.follow()
                self.wait_for("reloaded at tick")

            first, second = self.jump_twice()
            self.xdotool("key", "F5", "keydown", "r")
            while int(self.wait_for(r"frame (\d+) rewinding")[1]) >= first:
                pass
            self.xdotool("keyup", "r")
            self.wait_for(r"frame \d+ (low|between|high)")

            self.follow()  # The fix.
            self.wait_for(f"tick {first}: pressed")
            self.wait_for(f"tick {second}: no ground")
            self.xdotool("key", "Escape")
            self.assertEqual(self.game.wait(timeout=120), 0)
        for reader in self.readers:
            reader.join()
        while self.blocks:
            self.follow()


if __name__ == "__main__":
    unittest.main()
