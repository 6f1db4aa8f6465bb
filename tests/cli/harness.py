"""What the tests of the reprise program share."""

import contextlib
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
REPRISE = os.environ.get("REPRISE", str(ROOT / "build/reprise"))

FALLING_BOX = {
    "kind": "reprise.scene",
    "version": 1,
    "actors": [
        {"id": "camera", "archetype": "camera", "transform": {"position": [0, 2, 8]}},
        {"id": "floor", "components": {"physics": {"collider_box_size": [20, 1, 20]}}},
        {
            "id": "box",
            "transform": {"position": [0, 5, 0]},
            "components": {"physics": {"body_type": "Dynamic"}},
        },
    ],
}


def environment(**changes):
    """This process's environment, with no speakers, and no display unless one is given."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "CC")
    kept = {key: value for key, value in os.environ.items() if key not in hidden}
    return kept | {"ALSOFT_DRIVERS": "null"} | changes


@contextlib.contextmanager
def display():
    """An X server of our own, for as long as the block lasts. Gives its name."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


class Case(unittest.TestCase):
    """Each test works in a folder of its own, whose name would trip a shell or a format string."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="reprise тест $x %s #'")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = contents if isinstance(contents, str) else json.dumps(contents, indent=1)
        path.write_text(text, encoding="utf-8")
        return path

    def start(self, *arguments, **variables):
        process = subprocess.Popen(
            [REPRISE, *map(str, arguments)],
            cwd=self.folder,
            env=environment(**{"XDG_DATA_HOME": str(self.folder / ".data")} | variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=500)
        self.assertEqual(process.returncode, status, f"{process.args}\n{out}{err}")
        return subprocess.CompletedProcess(process.args, status, out, err)

    def reprise(self, *arguments, status=0, **variables):
        return self.finish(self.start(*arguments, **variables), status)

    def result(self, *arguments, **variables):
        """The closing line of a command that must succeed."""
        return json.loads(self.reprise(*arguments, "--json", **variables).stdout.splitlines()[-1])

    def actors(self, *arguments):
        """The actors, by id, at the end of a headless run."""
        dump = self.reprise("run", *arguments, "--headless", "--dump", "-").stdout
        return {actor["id"]: actor for actor in json.loads(dump)["actors"]}

    def make_game(self, update, before="", fields="F(i32, count, 0)"):
        """A project in which the box has a `counter` with this update hook."""
        scene = json.loads(json.dumps(FALLING_BOX))
        scene["actors"][2]["components"]["counter"] = {}
        self.write("game/scenes/main.json", scene)
        self.write("game/configs/input.json", {"actions": {"jump": "key:space"}})
        self.write(
            "game/src/counter.c",
            f"#include <reprise/reprise.h>\n"
            f"#define Counter_FIELDS(F) {fields}\n"
            f"RP_COMPONENT(Counter);\n"
            f"{before}\n"
            f"static void update(rp_context *cx, Counter *self) {{ {update} }}\n"
            f"RP_BEHAVIOUR(Counter, .update = update);\n",
        )
        return "game"
