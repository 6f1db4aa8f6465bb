"""The height of the island at any point."""

import functools
import math

CELL = 64
CELLS_ACROSS = 16

# The quarry fills this cell, and the land is level around it.
QUARRY_CELL = (0, -1)
QUARRY_CENTRE = ((QUARRY_CELL[0] + 0.5) * CELL, (QUARRY_CELL[1] + 0.5) * CELL)
QUARRY_LEVEL = 8


@functools.cache
def scatter(*numbers: int) -> float:
    """From 0 to 1, and the same for the same numbers in any version of Python."""
    state = 0x9E3779B9
    for number in numbers:
        state = ((state ^ number) * 0x85EBCA6B) & 0xFFFFFFFF
        state = ((state ^ (state >> 15)) * 0xC2B2AE35) & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2**32


def smooth(t: float) -> float:
    t = min(max(t, 0.0), 1.0)
    return t * t * (3 - 2 * t)


def blend(a: float, b: float, t: float) -> float:
    return a + (b - a) * smooth(t)


def noise(x: float, z: float, seed: int) -> float:
    """From 0 to 1, with features about 1 across."""
    i, k = math.floor(x), math.floor(z)
    near = blend(scatter(seed, i, k), scatter(seed, i + 1, k), x - i)
    far = blend(scatter(seed, i, k + 1), scatter(seed, i + 1, k + 1), x - i)
    return blend(near, far, z - k)


def height(x: float, z: float) -> float:
    hills = (
        22 * noise(x / 150, z / 150, 1) + 7 * noise(x / 50, z / 50, 2) + noise(x / 14, z / 14, 3)
    )
    ridge = 1 - abs(2 * noise(x / 130, z / 130, 4) - 1)
    mountains = 62 * ridge * ridge * smooth((-z - 130) / 170)
    coast = math.sqrt(x * x + z * z) + 90 * noise(x / 110, z / 110, 5)
    land = blend(hills + mountains - 4, -12, (coast - 400) / 140)
    from_quarry = max(abs(x - QUARRY_CENTRE[0]), abs(z - QUARRY_CENTRE[1]))
    return blend(QUARRY_LEVEL, land, (from_quarry - 44) / 50)
