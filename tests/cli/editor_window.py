"""Drives the editor's real window with the mouse and the keys, and reads its trace."""

import json
import subprocess
import time

from harness import environment

PATIENCE = 120


class EditorWindow:
    """A place is a point, or the name of a widget in the trace."""

    def __init__(self, process, display, trace):
        self.process, self.display, self.trace = process, display, trace
        self.until(lambda state: True)
        self.act("mousemove", 640, 10)

    def read(self):
        return json.loads(self.trace.read_text()) if self.trace.exists() else None

    def until(self, holds):
        """The first state of which something holds."""
        deadline = time.monotonic() + PATIENCE
        while not ((state := self.read()) and holds(state)):
            if self.process.poll() is not None:
                raise AssertionError(f"the editor has ended: {self.process.communicate()}")
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain, at {state}")
            time.sleep(0.01)
        return state

    def send(self, *words):
        subprocess.run(
            ["xdotool", *map(str, words)], env=environment(DISPLAY=self.display), check=True
        )

    def act(self, *words):
        """Sends events, and gives the state a few frames after the editor has had them all."""
        self.send(*words)
        count = self.read()["echoes"]
        self.send("key", "Pause", "Pause")
        return self.until(lambda state: state["echoes"] >= count + 2)

    def point(self, place):
        return (
            self.until(lambda state: place in state["widgets"])["widgets"][place]
            if isinstance(place, str)
            else place
        )

    def click(self, place, button=1, holding=None):
        around = (["keydown", holding], ["keyup", holding]) if holding else ([], [])
        return self.act("mousemove", *self.point(place), *around[0], "click", button, *around[1])

    def clicks(self, *places):
        return [self.click(place) for place in places][-1]

    def hold(self, start, end, button=1):
        """Drags, and does not let go."""
        (x, y), (to_x, to_y) = self.point(start), self.point(end)
        self.act("mousemove", x, y, "mousedown", button)
        return [
            self.act("mousemove", x + (to_x - x) * i // 3, y + (to_y - y) * i // 3)
            for i in (1, 2, 3)
        ][-1]

    def drag(self, start, end, button=1):
        self.hold(start, end, button)
        return self.act("mouseup", button)

    def beside(self, place, right, down=0):
        x, y = self.point(place)
        return x + right, y + down

    def keys(self, *names):
        return self.act("key", *names)

    def enter(self, text, place=None):
        """Types over what a box has, and presses Enter."""
        if place:
            self.click(place)
        self.act("type", "--", text)
        return self.keys("Return")

    def scroll_to(self, name):
        """Turns the wheel over the right panel until it shows a widget."""
        for _ in range(40):
            if name in self.read()["widgets"]:
                break
            self.act("mousemove", *self.beside("tab:Inspector", 0, 300), "click", "--repeat", 2, 5)
        return name
