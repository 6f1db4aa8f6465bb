"""Vectors and rotations. Right-handed, +Y up, forward -Z, with angles in degrees."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        x, y, z = other
        return Vec(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def across(self, axis: Vec) -> Vec:
        """The nearest direction at right angles to `axis`."""
        return (self - axis * self.dot(axis)).unit()


RIGHT, UP, BACK = Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


@dataclass(frozen=True)
class Turn:
    """A quaternion."""

    axis: Vec = Vec()
    w: float = 1

    def __iter__(self) -> Iterator[float]:
        return iter((*self.axis, self.w))

    def __mul__(self, other: Turn) -> Turn:
        axis = other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis)
        return Turn(axis, self.w * other.w - self.axis.dot(other.axis))

    def __call__(self, point: Vec) -> Vec:
        return (self * Turn(point, 0) * self.inverse()).axis

    def inverse(self) -> Turn:
        return Turn(self.axis * -1, self.w)


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def euler(angles: Vec) -> Turn:
    """From pitch, yaw and roll, as in a scene."""
    pitch, yaw, roll = (
        Turn(axis * sin(angle / 2), cos(angle / 2))
        for axis, angle in zip((RIGHT, UP, BACK), angles, strict=True)
    )
    return yaw * pitch * roll


def between(start: Vec, end: Vec) -> Turn:
    """The shortest turn from one direction to another."""
    half = (start.unit() + end.unit()).unit()
    return Turn(start.unit().cross(half), start.unit().dot(half))
