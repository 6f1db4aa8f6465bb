"""Faceted solids, made by joining rings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from character.space import RIGHT, UP, Vec, cos, sin

Weights = dict[str, float]
"""How much each joint, by name, moves a point."""


@dataclass(frozen=True)
class Ring:
    centre: Vec
    width: float
    """The radius along X."""
    depth: float
    weights: Weights


@dataclass(frozen=True)
class Face:
    corners: list[tuple[Vec, Weights]]
    normal: Vec


@dataclass
class Figure:
    faces: dict[str, list[Face]] = field(default_factory=dict)
    """By material."""

    def loft(
        self,
        material: str,
        rings: Sequence[Ring],
        sides: int = 8,
        axis: Vec | None = UP,
        arc: float = 360,
    ) -> None:
        """Joins rings that follow each other along `axis`, or with none along their own path.

        An `arc` of less than a circle keeps only the front of an upright solid.
        """
        start = 90 - arc / 2 if arc < 360 else 90 - 180 / sides
        angles = [start + arc * side / sides for side in range(sides + 1)]
        loops = []
        for number, ring in enumerate(rings):
            path = rings[min(number + 1, len(rings) - 1)].centre - rings[max(number - 1, 0)].centre
            along = (axis or path).unit()
            u = (RIGHT if abs(along.x) < 0.9 else UP).across(along)
            v = along.cross(u)
            points = [u * (ring.width * cos(a)) + v * (ring.depth * sin(a)) for a in angles]
            loops.append([(ring.centre + point, ring.weights) for point in points])
        for low, high in pairwise(loops):
            for side in range(sides):
                self.add(material, [low[side], low[side + 1], high[side + 1], high[side]])

    def add(self, material: str, quad: list[tuple[Vec, Weights]]) -> None:
        normal = (quad[2][0] - quad[0][0]).cross(quad[3][0] - quad[1][0])
        corners = [c for i, c in enumerate(quad) if (c[0] - quad[i - 1][0]).length() > 1e-6]
        if len(corners) >= 3:
            self.faces.setdefault(material, []).append(Face(corners, normal.unit()))

    def lathe(
        self,
        material: str,
        joint: str,
        base: Vec,
        profile: Sequence[tuple[float, float]],
        sides: int = 8,
        axis: Vec = UP,
        squash: float = 1,
        arc: float = 360,
    ) -> None:
        """A rigid solid from heights along `axis` and their radii. `squash` scales its depth."""
        rings = [
            Ring(base + axis.unit() * height, radius, radius * squash, {joint: 1})
            for height, radius in profile
        ]
        self.loft(material, rings, sides, axis, arc)

    def ball(self, material: str, joint: str, centre: Vec, radii: Vec, sides: int = 8) -> None:
        bands = sides // 2 + 1
        angles = [180 * band / bands for band in range(bands + 1)]
        profile = [(-radii.y * cos(angle), radii.x * sin(angle)) for angle in angles]
        self.lathe(material, joint, centre, profile, sides, squash=radii.z / radii.x)
