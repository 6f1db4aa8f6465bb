"""The voxel chunks of the quarry."""

import functools
import itertools

from land import CELL, QUARRY_CELL, QUARRY_CENTRE, QUARRY_LEVEL, noise, smooth

SIDE = 16
DEPTH = 12  # Of the floor, below the land around.
AIR, GRASS, EARTH, ROCK, GOLD = range(5)


@functools.cache
def surface(x: int, z: int) -> int:
    """A knoll in the middle, and level ground at the edges."""
    from_centre = max(abs(x + 0.5 - QUARRY_CENTRE[0]), abs(z + 0.5 - QUARRY_CENTRE[1]))
    return QUARRY_LEVEL + int((6 + 8 * noise(x / 11, z / 11, 6)) * smooth((26 - from_centre) / 20))


def block(x: int, y: int, z: int) -> int:
    depth = surface(x, z) - y
    is_inside = (x // CELL, z // CELL) == QUARRY_CELL and y >= QUARRY_LEVEL - DEPTH
    if depth <= 0 or not is_inside:
        return AIR
    if depth <= 3:
        return GRASS if depth == 1 else EARTH
    return GOLD if noise((x + y) / 3, (z - y) / 3, 7) > 0.88 else ROCK


def runs(corner: tuple[int, int, int]) -> list[int]:
    """A chunk with its border, as pairs of a count and a kind."""
    span = range(-1, SIDE + 1)
    kinds = (
        block(corner[0] + x, corner[1] + y, corner[2] + z) for y in span for z in span for x in span
    )
    pairs: list[int] = []
    for kind, run in itertools.groupby(kinds):
        count = len(list(run))
        pairs += [255, kind] * (count // 255) + ([count % 255, kind] if count % 255 else [])
    return pairs


def corners() -> list[tuple[int, int, int]]:
    across = range(0, CELL, SIDE)
    return [
        (QUARRY_CELL[0] * CELL + x, QUARRY_LEVEL - DEPTH + y, QUARRY_CELL[1] * CELL + z)
        for x, y, z in itertools.product(across, (0, SIDE), across)
    ]
