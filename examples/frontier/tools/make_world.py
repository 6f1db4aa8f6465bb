"""Writes scenes/main.json: an island of 1 km, as one partitioned scene.

usage: make_world.py [FILE]
"""

import json
import math
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import quarry
from land import (
    CELL,
    CELLS_ACROSS,
    QUARRY_CELL,
    QUARRY_CENTRE,
    QUARRY_LEVEL,
    height,
    noise,
    scatter,
)

Actor = dict[str, object]

POINTS_ACROSS = 17
START = (32, 12)
PINNED = {"pinned": True}
ROOT = {
    "kind": "reprise.scene",
    "version": 1,
    "partition": {
        "cell_size": [CELL, 0, CELL],
        "load_radius": 2,
        "unload_padding": 1,
        "far_radius": 12,
        "grids": [{"name": "landmark", "cell_size": [256, 0, 256], "load_radius": 2}],
    },
    "resources": {"sky": {"horizon": [0.76, 0.86, 0.95], "haze_distance": 900}},
}


def brief(number: float) -> float:
    rounded = round(number, 1)
    return int(rounded) if rounded == int(rounded) else rounded


def place(position: Sequence[float], scale: Sequence[float] = (), yaw: float = 0) -> Actor:
    transform: Actor = {"position": [brief(part) for part in position]}
    if yaw:
        transform["rotation_euler"] = [0, round(yaw), 0]
    if scale:
        transform["scale"] = [brief(part) for part in scale]
    return {"transform": transform}


def on_ground(x: float, z: float, above: float = 0) -> tuple[float, float, float]:
    return (x, height(x, z) + above, z)


def pinned() -> Iterator[Actor]:
    explorer = {"explorer": {"camera": "camera"}}
    yield {
        "id": "explorer",
        "prefab": "explorer",
        "partition": PINNED,
        **place(on_ground(*START, 1)),
        "components": explorer,
    }
    camera = {"camera": {"near_plane": 0.3, "far_plane": 3000}}
    yield {
        "id": "camera",
        "archetype": "camera",
        "partition": PINNED,
        **place(on_ground(*START, 3)),
        "components": camera,
    }
    sun = {
        "transform": {"rotation_euler": [-38, 50, 0]},
        "components": {"light": {"shadow_distance": 90}},
    }
    yield {"id": "sun", "archetype": "light", "partition": PINNED, **sun}
    water = {
        "mesh": "asset://./models/plane",
        "color": [0.13, 0.42, 0.6],
        "roughness": 0.25,
        "casts_shadow": False,
    }
    yield {
        "id": "sea",
        "partition": PINNED,
        **place((0, -4.5, 0), (5000, 1, 5000)),
        "components": {"render": water},
    }


def tile(i: int, k: int) -> Actor:
    step = CELL / (POINTS_ACROSS - 1)
    span = range(-1, POINTS_ACROSS + 1)
    heights = [brief(height(i * CELL + x * step, k * CELL + z * step)) for z in span for x in span]
    middle = place(((i + 0.5) * CELL, 0, (k + 0.5) * CELL))
    return {
        "id": f"ground_{i}_{k}",
        "archetype": "ground",
        **middle,
        "components": {"height_field": {"heights": heights}},
    }


def growth(i: int, k: int) -> Iterator[Actor]:
    """Trees where there is forest, and here and there a boulder or a crystal."""
    for number in range(30):
        x, z = ((cell + scatter(i, k, number, axis)) * CELL for axis, cell in enumerate((i, k)))
        ground, size, yaw = (
            height(x, z),
            0.8 + 0.7 * scatter(i, k, number, 2),
            360 * scatter(i, k, number, 3),
        )
        name = f"{i}_{k}_{number}"
        if ground < 2 or max(abs(x - QUARRY_CENTRE[0]), abs(z - QUARRY_CENTRE[1])) < 50:
            continue
        if number == 0:
            yield {
                "id": f"crystal_{name}",
                "archetype": "crystal",
                **place((x, ground + 1.6, z), (1, 2, 1)),
            }
        elif number < 3:
            yield {
                "id": f"boulder_{name}",
                "archetype": "boulder",
                **place((x, ground, z), (4 * size, 3 * size, 3), yaw),
            }
        elif ground < 38 and noise(x / 90, z / 90, 8) > 0.45:
            kind = "pine" if ground > 15 else "oak"
            yield {
                "id": f"{kind}_{name}",
                "prefab": kind,
                **place((x, ground, z), (size,) * 3, yaw),
            }


def diggings() -> Iterator[Actor]:
    for number, corner in enumerate(quarry.corners()):
        blocks = {"voxel_chunk": {"runs": quarry.runs(corner)}}
        yield {"id": f"chunk_{number}", "archetype": "chunk", **place(corner), "components": blocks}
    x, z = QUARRY_CENTRE
    floor, wall = QUARRY_LEVEL - quarry.DEPTH, quarry.DEPTH - 0.2
    yield {"id": "bedrock", "archetype": "stone", **place((x, floor - 1, z), (CELL, 2, CELL))}
    for number, (across, along) in enumerate(((1, 0), (-1, 0), (0, 1), (0, -1))):
        size = (2 if across else CELL, wall, 2 if along else CELL)
        yield {
            "id": f"wall_{number}",
            "archetype": "stone",
            "parent_id": "quarry",
            **place((33 * across, wall / 2, 33 * along), size),
        }
    yield {"id": "quarry", **place((x, floor, z))}
    yield {
        "id": "first_crystal",
        "archetype": "crystal",
        **place(on_ground(START[0], START[1] - 7, 1.4), (1, 2, 1)),
    }
    for number in range(3):
        yield {
            "id": f"crate_{number}",
            "archetype": "crate",
            **place(on_ground(START[0] + 4 + 1.3 * number, START[1] - 5, 0.5)),
        }


Stone = tuple[Sequence[float], Sequence[float], float]


def landmark(name: str, x: float, z: float, stones: Sequence[Stone], top: float) -> Iterator[Actor]:
    """Its root is on the coarse grid, and its stones and its beacon go with that."""
    yield {"id": name, "partition": {"grid": "landmark"}, **place(on_ground(x, z))}
    for number, (position, size, yaw) in enumerate(stones):
        yield {
            "id": f"{name}_{number}",
            "archetype": "stone",
            "parent_id": name,
            **place(position, size, yaw),
        }
    yield {"id": f"{name}_beacon", "prefab": "beacon", "parent_id": name, **place((0, top, 0))}


def landmarks() -> Iterator[Actor]:
    tower = [((0, 12 * i + 2, 0), (14 - 2 * i, 12, 14 - 2 * i), 45.0 * i) for i in range(5)]
    yield from landmark("tower", 150, -190, tower, 56)
    turns = [math.radians(36 * i) for i in range(10)]
    circle = [
        ((16 * math.sin(turn), 3, 16 * math.cos(turn)), (4, 16, 2), math.degrees(turn))
        for turn in turns
    ]
    yield from landmark("circle", -190, 110, circle, 0)
    arch: list[Stone] = [((side, 12, 0), (6, 40, 8), 0) for side in (-16, 16)]
    yield from landmark("arch", -110, -170, [*arch, ((0, 35, 0), (46, 6, 9), 0)], 38)
    steps = [((0, 5 * i, 0), (54 - 9 * i, 5, 54 - 9 * i), 20.0) for i in range(6)]
    yield from landmark("pyramid", 230, 170, steps, 27.5)


def actors() -> Iterator[Actor]:
    yield from pinned()
    yield from landmarks()
    yield from diggings()
    cells = range(-CELLS_ACROSS // 2, CELLS_ACROSS // 2)
    for i in cells:
        for k in cells:
            if (i, k) != QUARRY_CELL:
                yield tile(i, k)
                yield from growth(i, k)


def main() -> None:
    path = (
        Path(sys.argv[1])
        if len(sys.argv) > 1
        else Path(__file__).parent.parent / "scenes/main.json"
    )
    keys = [f"  {json.dumps(key)}: {json.dumps(value)},\n" for key, value in ROOT.items()]
    lines = ",\n".join("    " + json.dumps(actor, separators=(",", ":")) for actor in actors())
    path.write_text("{\n" + "".join(keys) + f'  "actors": [\n{lines}\n  ]\n}}\n', encoding="utf-8")


if __name__ == "__main__":
    main()
