"""Models that others made, cooked and drawn by the program, against signatures of our pictures.

Each model is fitted into a tile of one picture, and its signature in pictures.json is the mean
colour of each cell of a coarse grid over that tile. With REPRISE_PICTURES set to a folder, the
pictures and their signatures are written there: look at the first before taking the second.
"""

import json
import os
import shutil
import struct
import unittest
import zlib
from pathlib import Path

from harness import ROOT, Case

MODELS = Path(os.environ.get("REPRISE_MODELS", ROOT.parent / "shared/data/models"))
SAMPLES = Path("/usr/share/assimp/models/glTF2")
EXPECTED = json.loads(Path(__file__).with_name("pictures.json").read_text())
COLUMNS, TILE, CELL = 8, 48, 12
TOLERANCE = 6


def predict(kind, left, above, corner):
    if kind < 4:
        return (0, left, above, (left + above) // 2)[kind]
    return min(left, above, corner, key=lambda near: abs(left + above - corner - near))


def read_rows(path):
    """Of a PNG file as the program writes it: RGBA, in one chunk."""
    data = path.read_bytes()
    size = 4 * struct.unpack(">I", data[16:20])[0]
    packed = zlib.decompressobj().decompress(data[data.index(b"IDAT") + 4 :])
    rows = [bytearray(size + 4)]
    for start in range(0, len(packed), size + 1):
        row, above = bytearray(4) + packed[start + 1 : start + 1 + size], rows[-1]
        for i in range(4, size + 4):
            row[i] = (row[i] + predict(packed[start], row[i - 4], above[i], above[i - 4])) & 255
        rows.append(row)
    return [row[4:] for row in rows[1:]]


def signature(rows, tile):
    left, top = tile % COLUMNS * TILE, tile // COLUMNS * TILE
    return bytes(
        sum(sum(row[4 * x + channel : 4 * (x + CELL) : 4]) for row in rows[y : y + CELL]) // CELL**2
        for y in range(top, top + TILE, CELL)
        for x in range(left, left + TILE, CELL)
        for channel in range(3)
    )


def actors_of_tile(tile, model, address):
    """A stand that turns and scales, and the model with its middle on that."""
    stand = {
        "position": [tile % COLUMNS + 0.5, -(tile // COLUMNS) - 0.5, 0],
        "rotation_euler": [20, -30, 0],
        "scale": [0.7 / model["size"]] * 3,
    }
    components = {"render": {"model": address, "casts_shadow": False}}
    if "clip" in model:
        components["animation"] = {"clip": model["clip"], "time": model["time"], "speed": 0}
    return [
        {"id": f"stand{tile}", "transform": stand},
        {
            "id": f"model{tile}",
            "parent_id": f"stand{tile}",
            "transform": {"position": [-value for value in model["middle"]]},
            "components": components,
        },
    ]


class Pictures(Case):
    def draw(self, folder, models):
        rows = -(-len(models) // COLUMNS)
        camera = {
            "id": "camera",
            "transform": {"position": [COLUMNS / 2, -rows / 2, 3]},
            "components": {"camera": {"camera_type": "orthographic", "ortho_size": rows}},
        }
        # Pale models would hardly differ from the sky.
        wall = {
            "id": "wall",
            "transform": {"position": [0, 0, -2], "scale": [100, 100, 1]},
            "components": {"render": {"mesh": "asset://./models/cube", "color": [0, 0, 0, 1]}},
        }
        actors = [camera, wall]
        for tile, model in enumerate(models):
            source, copy = folder / model["file"], self.folder / f"game/assets/{tile}"
            copy.mkdir(parents=True)
            for file in source.parent.iterdir():
                if file == source or (file.is_file() and file.suffix not in (".gltf", ".glb")):
                    shutil.copyfile(file, copy / file.name)
            actors += actors_of_tile(tile, model, f"asset://./{tile}/{source.stem}")
        window = {"width": COLUMNS * TILE, "height": rows * TILE}
        self.write(
            "game/configs/game.json", {"kind": "reprise.game", "version": 1, "window": window}
        )
        self.write(
            "game/scenes/main.json", {"kind": "reprise.scene", "version": 1, "actors": actors}
        )
        self.reprise("run", "game", "--headless", "--ticks", 1, "--screenshot", "all.png")
        return self.folder / "all.png"

    def check(self, name, folder):
        models = EXPECTED[name]
        picture = self.draw(folder, models)
        rows = read_rows(picture)
        shown = [signature(rows, tile) for tile in range(len(models))]
        if kept := os.environ.get("REPRISE_PICTURES"):
            shutil.copyfile(picture, Path(kept, f"{name}.png"))
            fresh = [
                model | {"cells": cells.hex()} for model, cells in zip(models, shown, strict=True)
            ]
            Path(kept, f"{name}.json").write_text(json.dumps(fresh))
        for model, cells in zip(models, shown, strict=True):
            with self.subTest(model["file"]):
                pairs = zip(cells, bytes.fromhex(model["cells"]), strict=True)
                self.assertLessEqual(max(abs(a - b) for a, b in pairs), TOLERANCE)

    @unittest.skipUnless(MODELS.exists(), f"there is no {MODELS}; set REPRISE_MODELS")
    def test_models_made_for_games(self):
        self.check("models", MODELS)

    @unittest.skipUnless(SAMPLES.exists(), f"there is no {SAMPLES}; install assimp-testmodels")
    def test_every_valid_gltf_sample_that_has_something_to_show(self):
        self.check("samples", SAMPLES)


if __name__ == "__main__":
    unittest.main()
