"""Writing the knight as a binary glTF file."""

import json
import struct
from collections.abc import Iterable, Sequence
from typing import Any

from character.clips import CLIPS, Clip
from character.posing import Skeleton
from character.shape import CENTRE, JOINTS, MATERIALS, Material, make_figure, place
from character.solids import Face, Weights
from character.space import Vec

Json = dict[str, Any]
NUMBERS = {name: number for number, name in enumerate(JOINTS)}
ORIGIN = Vec(0, CENTRE, 0)


def tidy(values: Iterable[float]) -> list[float]:
    """Drops the last digits, in which one machine's sine differs from another's."""
    return [round(value, 5) + 0.0 for value in values]


class Buffer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def add(self, code: str, rows: Sequence[Sequence[float]], **more: Any) -> int:
        """Stores rows of numbers of one of struct's types, and gives their accessor's number."""
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed + bytes(-len(packed) % 4)
        self.accessors.append(
            {
                "bufferView": len(self.views) - 1,
                "componentType": {"B": 5121, "H": 5123, "f": 5126}[code],
                "count": len(rows),
                "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])],
                **more,
            }
        )
        return len(self.accessors) - 1

    def add_bounded(self, rows: Sequence[Sequence[float]]) -> int:
        stored = [
            struct.unpack(f"<{len(row)}f", struct.pack(f"<{len(row)}f", *row)) for row in rows
        ]
        columns = list(zip(*stored, strict=True))
        return self.add("f", rows, min=list(map(min, columns)), max=list(map(max, columns)))


def influences(weights: Weights) -> tuple[list[int], list[int]]:
    """Four joints, and their weights in 255ths."""
    used = {NUMBERS[joint]: round(weight * 255) for joint, weight in weights.items() if weight}
    used[min(used)] += 255 - sum(used.values())
    unused = [0] * (4 - len(used))
    return [*used, *unused], [*used.values(), *unused]


def primitive(buffer: Buffer, material: int, faces: list[Face]) -> Json:
    corners: list[tuple[Vec, Vec, Weights]] = []
    indices: list[list[int]] = []
    for face in faces:
        first = len(corners)
        corners += [(point, face.normal, weights) for point, weights in face.corners]
        for third in range(first + 2, len(corners)):
            indices += [[first], [third - 1], [third]]
    bound = [influences(weights) for _, _, weights in corners]
    return {
        "attributes": {
            "POSITION": buffer.add_bounded([tidy(point - ORIGIN) for point, _, _ in corners]),
            "NORMAL": buffer.add("f", [tidy(normal) for _, normal, _ in corners]),
            "JOINTS_0": buffer.add("B", [joints for joints, _ in bound]),
            "WEIGHTS_0": buffer.add("B", [weights for _, weights in bound], normalized=True),
        },
        "indices": buffer.add("H", indices),
        "material": material,
    }


def describe_material(name: str, material: Material) -> Json:
    linear = [((channel + 0.055) / 1.055) ** 2.4 for channel in material.color]
    return {
        "name": name,
        "pbrMetallicRoughness": {
            "baseColorFactor": tidy([*linear, 1]),
            "metallicFactor": material.metallic,
            "roughnessFactor": material.roughness,
        },
        "emissiveFactor": tidy(channel * material.glow for channel in linear),
    }


def offset(joint: str) -> list[float]:
    parent = JOINTS[joint][0]
    return tidy(place(joint) - (place(parent) if parent else ORIGIN))


def node(joint: str) -> Json:
    children = [NUMBERS[name] for name, (parent, _) in JOINTS.items() if parent == joint]
    return {"name": joint, "translation": offset(joint)} | (
        {"children": children} if children else {}
    )


def skin(buffer: Buffer) -> Json:
    unturned = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
    binds = [tidy([*unturned, *(ORIGIN - place(joint)), 1]) for joint in JOINTS]
    return {"joints": list(NUMBERS.values()), "inverseBindMatrices": buffer.add("f", binds)}


def animation(buffer: Buffer, name: str, clip: Clip) -> Json:
    parts = [key / (clip.keys - 1) for key in range(clip.keys)]
    skeletons = [Skeleton(clip.pose(part)) for part in parts]
    times = buffer.add_bounded([tidy([part * clip.seconds]) for part in parts])
    samplers: list[Json] = []
    channels: list[Json] = []
    for joint in list(JOINTS)[1:]:
        for which, (path, rest) in enumerate(
            (("translation", offset(joint)), ("rotation", [0, 0, 0, 1]))
        ):
            values = [tidy(skeleton.local(joint)[which]) for skeleton in skeletons]
            if any(value != rest for value in values):
                target = {"node": NUMBERS[joint], "path": path}
                channels.append({"sampler": len(samplers), "target": target})
                samplers.append({"input": times, "output": buffer.add("f", values)})
    return {"name": name, "samplers": samplers, "channels": channels}


def make_file() -> bytes:
    buffer = Buffer()
    faces = make_figure().faces
    document = {
        "asset": {"version": "2.0", "generator": "make_character.py"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(node, JOINTS), {"name": "knight", "mesh": 0, "skin": 0}],
        "materials": [describe_material(*item) for item in MATERIALS.items()],
        "meshes": [
            {"primitives": [primitive(buffer, i, faces[name]) for i, name in enumerate(MATERIALS)]}
        ],
        "skins": [skin(buffer)],
        "animations": [animation(buffer, *item) for item in CLIPS.items()],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": len(buffer.data)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(buffer.data), b"BIN") + buffer.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
