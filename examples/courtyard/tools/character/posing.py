"""Turning a pose, which says where the hands and feet are, into the turns of joints."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields

from character.shape import JOINTS, place
from character.space import Turn, Vec, between, euler

GRIP = Vec(0, -0.24, -0.3)
"""Where the right hand holds the cannon, from its mount."""


@dataclass(frozen=True)
class Pose:
    """Turns are pitch, yaw and roll. By default he stands."""

    shift: Vec = Vec(0, -0.025, 0)
    """Of the hips."""
    hips: Vec = Vec()
    chest: Vec = Vec()
    head: Vec = Vec()
    """Like the feet's turns, this is not relative to the body."""
    plume: Vec = Vec()
    plume_tip: Vec = Vec()
    shield: Vec = Vec()
    hand: Vec = Vec(-0.47, 0.67, -0.05)
    """The left one, as if the chest were at rest."""
    left: Vec = Vec(-0.18, 0.12, -0.03)
    """The ankle."""
    right: Vec = Vec(0.18, 0.12, 0.03)
    left_turn: Vec = Vec(0, 12, 0)
    right_turn: Vec = Vec(0, -12, 0)

    def towards(self, other: Pose, share: float) -> Pose:
        pairs = ((getattr(self, key.name), getattr(other, key.name)) for key in fields(self))
        return Pose(*(start + (end - start) * share for start, end in pairs))


class Skeleton:
    """Where a pose puts each joint in the model, and how it turns it."""

    def __init__(self, pose: Pose) -> None:
        self.places = {"root": Vec()}
        self.turns = {"root": Turn()}
        self.put("hips", euler(pose.hips), pose.shift)
        chest = self.bend("chest", pose.chest)
        self.put("head", euler(pose.head))
        self.bend("plume", pose.plume)
        self.bend("plume_tip", pose.plume_tip)
        self.bend("shield", pose.shield)
        self.put("mount", Turn())  # It stays level, for the game to aim.
        hands = {
            "l": (self.places["chest"] + chest(pose.hand - place("chest")), Vec(-0.5, 0, 1)),
            "r": (self.places["mount"] + GRIP, Vec(0.6, -1, 0.2)),
        }
        for side, (hand, elbow) in hands.items():
            self.reach(f"arm_{side}", f"forearm_{side}", f"hand_{side}", hand, chest(elbow))
            self.bend(f"hand_{side}", Vec())
        feet = {"l": (pose.left, pose.left_turn), "r": (pose.right, pose.right_turn)}
        for side, (ankle, turn) in feet.items():
            knee = euler(Vec(0, turn.y, 0))(Vec(0, 0, -1))
            self.reach(f"thigh_{side}", f"shin_{side}", f"foot_{side}", ankle, knee, True)
            self.put(f"foot_{side}", euler(turn))

    def put(self, joint: str, turn: Turn, shift: Vec | None = None) -> None:
        parent = JOINTS[joint][0] or joint
        offset = self.turns[parent](place(joint) - place(parent))
        self.places[joint] = self.places[parent] + offset + (shift or Vec())
        self.turns[joint] = turn

    def bend(self, joint: str, angles: Vec) -> Turn:
        self.put(joint, self.turns[JOINTS[joint][0] or joint] * euler(angles))
        return self.turns[joint]

    def aim(self, joint: str, child: str, target: Vec) -> None:
        turn = self.bend(joint, Vec())
        rest = turn(place(child) - place(joint))
        self.turns[joint] = between(rest, target - self.places[joint]) * turn

    def reach(
        self, upper: str, lower: str, end: str, target: Vec, bulge: Vec, is_leg: bool = False
    ) -> None:
        """Bends a limb of two equal bones towards `bulge`, so that it ends at `target`."""
        self.bend(upper, Vec())
        span = target - self.places[upper]
        bone = (place(lower) - place(upper)).length()
        half = min(span.length() / 2, bone * 0.999)
        # A knee that is raised in front points up.
        out = (bulge + Vec(0, -span.z * 3, 0) if is_leg else bulge).across(span.unit())
        middle = self.places[upper] + span.unit() * half + out * math.sqrt(bone**2 - half**2)
        self.aim(upper, lower, middle)
        self.aim(lower, end, target)

    def local(self, joint: str) -> tuple[Vec, Turn]:
        """A joint's place and turn in its parent."""
        parent = JOINTS[joint][0] or joint
        back = self.turns[parent].inverse()
        return back(self.places[joint] - self.places[parent]), back * self.turns[joint]
