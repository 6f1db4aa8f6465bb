"""The knight's movements."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from character.posing import Pose
from character.space import Vec, cos, sin


@dataclass(frozen=True)
class Clip:
    seconds: float
    keys: int
    pose: Callable[[float], Pose]
    """For a part of the clip, from 0 to 1."""


def ease(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)


def keyed(*poses: tuple[float, Pose]) -> Clip:
    """A clip that eases from each pose to the next. Each has its time in seconds."""
    seconds = poses[-1][0]

    def pose(part: float) -> Pose:
        result = poses[0][1]
        for (start, _), (end, target) in pairwise(poses):
            result = result.towards(target, ease((part * seconds - start) / (end - start)))
        return result

    return Clip(seconds, round(seconds * 40) + 1, pose)


def idle(part: float) -> Pose:
    breath, sway = 720 * part, 360 * part
    glance = ease(part * 8 - 1.5) - 1.7 * ease(part * 7 - 3.2) + 0.7 * ease(part * 7 - 5.5)
    return Pose(
        shift=Vec(0.015 * sin(sway), -0.03 + 0.013 * sin(breath), 0),
        hips=Vec(0, 0, -1.5 * sin(sway)),
        chest=Vec(1.5 * sin(breath - 40), 4 * glance, 2 * sin(sway)),
        head=Vec(2 * sin(breath - 80), 26 * glance, 4 * glance),
        plume=Vec(4 * sin(breath - 130), 0, 3 * sin(sway - 60)),
        plume_tip=Vec(7 * sin(breath - 190), 8 * sin(sway - 120), 0),
        hand=Vec(-0.47, 0.67 + 0.01 * sin(breath - 90), -0.05 + 0.02 * sin(sway)),
    )


@dataclass(frozen=True)
class Gait:
    """The left foot lands at the start, and the right one half way."""

    seconds: float
    speed: float
    """In m/s. At this speed a planted foot does not slide."""
    planted: float
    """The part of the loop that a foot spends on the ground."""
    lift: float
    crouch: float
    bounce: float
    vigour: float

    def foot(self, part: float, x: float) -> tuple[Vec, Vec]:
        part %= 1
        reach = self.speed * self.seconds * self.planted / 2
        if part < self.planted:
            share = part / self.planted
            z, height = reach * (2 * share - 1), 0.0
            pitch = 18 * (1 - ease(share * 3)) - 35 * ease(share * 2.5 - 1.5)
        else:
            share = (part - self.planted) / (1 - self.planted)
            z = reach * cos(180 * share) + 0.13 * self.vigour * sin(360 * share)
            height = self.lift * sin(180 * share**0.8)
            pitch = -35 + 53 * ease(share) - 50 * self.vigour * sin(360 * share) * (1 - share)
        height += max(-0.22 * sin(max(pitch, -35)), 0.08 * sin(pitch))  # Onto the toe, or the heel.
        return Vec(0.15 * x, 0.12 + height, z + 0.02), Vec(pitch, -5 * x, 0)

    def pose(self, part: float) -> Pose:
        stride, step, vigour = 360 * part, 720 * part, self.vigour
        rise = -cos(step - 360 * self.planted * vigour)
        swing = cos(stride + 20 * vigour)
        left, left_turn = self.foot(part, -1)
        right, right_turn = self.foot(part + 0.5, 1)
        return Pose(
            shift=Vec(-0.025 * (1 - vigour / 2) * sin(stride), self.bounce * rise - self.crouch, 0),
            hips=Vec(-2 - 8 * vigour, -10 * swing, -3 * sin(stride)),
            chest=Vec(-5 * vigour + 2 * sin(step), 18 * swing, 4.5 * sin(stride)),
            head=Vec(-5 * vigour + 2.5 * sin(step - 60), 2 * swing, 2.5 * sin(stride - 40)),
            plume=Vec(10 * vigour - (5 + 5 * vigour) * sin(step - 100), 0, 6 * sin(stride - 90)),
            plume_tip=Vec(-38 * vigour - 16 * sin(step - 170), 14 * sin(stride - 150), 0),
            shield=Vec(-3 - (2 + 4 * vigour) * (1 + sin(step - 140)), 0, 4 * sin(stride - 70)),
            hand=Vec(
                -0.47,
                0.68 + vigour * (0.16 - 0.08 * swing),
                -0.05 + (0.16 + 0.1 * vigour) * swing,
            ),
            left=left,
            right=right,
            left_turn=left_turn,
            right_turn=right_turn,
        )

    def clip(self) -> Clip:
        return Clip(self.seconds, 33, self.pose)


STAND = Pose()
CROUCH = Pose(
    shift=Vec(0, -0.2, 0.05),
    hips=Vec(-10, 0, 0),
    chest=Vec(-10, 0, 0),
    head=Vec(-14, 0, 0),
    plume=Vec(18, 0, 0),
    plume_tip=Vec(22, 0, 0),
    hand=Vec(-0.6, 0.78, -0.12),
)
LEAP = Pose(
    shift=Vec(0, 0.03, 0),
    hips=Vec(2, -8, 0),
    chest=Vec(6, 0, -5),
    head=Vec(12, 0, 0),
    plume=Vec(24, 0, 0),
    plume_tip=Vec(22, 0, 0),
    hand=Vec(-0.56, 1.36, -0.14),
    left=Vec(-0.16, 0.18, 0.2),
    right=Vec(0.17, 0.4, -0.2),
    left_turn=Vec(-60, 5, 0),
    right_turn=Vec(-8, -8, 0),
)
SOAR = replace(LEAP, plume=Vec(), plume_tip=Vec(-10, 0, 0), left=Vec(-0.17, 0.3, 0.26))


def fall(part: float) -> Pose:
    turn = 360 * part
    return Pose(
        shift=Vec(0, 0, 0),
        hips=Vec(-3, 0, 0),
        chest=Vec(0, 4 * sin(turn), -3),
        head=Vec(-12, 0, 3 * sin(turn)),
        plume=Vec(-22 + 5 * sin(2 * turn), 0, 4 * sin(turn)),
        plume_tip=Vec(-50 + 12 * sin(2 * turn - 90), 0, 0),
        shield=Vec(-16 + 3 * sin(2 * turn), 0, 0),
        hand=Vec(-0.69, 1.2 + 0.07 * sin(turn), 0.09 * cos(turn)),
        left=Vec(-0.22, 0.24 + 0.04 * cos(turn), 0.11 * sin(turn)),
        right=Vec(0.22, 0.24 - 0.04 * cos(turn), -0.11 * sin(turn)),
        left_turn=Vec(-25 - 12 * sin(turn), 14, 0),
        right_turn=Vec(-25 + 12 * sin(turn), -14, 0),
    )


WIND_UP = Pose(
    shift=Vec(-0.05, -0.07, 0),
    hips=Vec(-10, -14, 0),
    chest=Vec(-4, 6, 0),
    head=Vec(-10, 0, 0),
    hand=Vec(-0.5, 0.85, -0.3),
    right=Vec(0.2, 0.36, 0.34),
    right_turn=Vec(-75, -8, 0),
)
BOOT = Pose(
    shift=Vec(-0.04, -0.02, -0.13),
    hips=Vec(24, 22, 0),
    chest=Vec(-8, -22, 0),
    head=Vec(2, 0, 0),
    plume=Vec(-20, 0, 0),
    plume_tip=Vec(-35, 0, 0),
    shield=Vec(-14, 0, 0),
    hand=Vec(-0.68, 1.05, 0.2),
    right=Vec(0.12, 0.76, -0.7),
    right_turn=Vec(78, 0, 0),
)
FOLLOW_THROUGH = replace(
    BOOT, plume=Vec(16, 0, 0), plume_tip=Vec(20, 0, 0), right=Vec(0.12, 0.8, -0.64)
)
RECOIL = Pose(
    shift=Vec(0, -0.07, 0.08),
    hips=Vec(5, -7, 0),
    chest=Vec(8, -10, 0),
    head=Vec(9, 8, 9),
    plume=Vec(-24, 0, 0),
    plume_tip=Vec(-35, 0, 0),
    shield=Vec(-12, 0, 0),
    hand=Vec(-0.62, 0.92, -0.22),
)
SETTLE = Pose(chest=Vec(-3, 2, 0), head=Vec(-4, 0, 0), plume=Vec(12, 0, 0), plume_tip=Vec(16, 0, 0))
REBOUND = Pose(shift=Vec(0, -0.01, 0), plume=Vec(-10, 0, 0), plume_tip=Vec(-16, 0, 0))

CLIPS = {
    "idle": Clip(4.8, 73, idle),
    "walk": Gait(0.64, 1.6, 0.52, lift=0.09, crouch=0.042, bounce=0.022, vigour=0).clip(),
    "run": Gait(0.48, 7, 0.2, lift=0.27, crouch=0.055, bounce=0.05, vigour=1).clip(),
    "jump": keyed((0, STAND.towards(CROUCH, 0.4)), (0.12, LEAP), (0.4, SOAR)),
    "fall": Clip(0.5, 17, fall),
    "land": keyed((0, STAND), (0.07, CROUCH), (0.24, REBOUND), (0.36, STAND)),
    "kick": keyed(
        (0, STAND), (0.05, WIND_UP), (0.125, BOOT), (0.25, FOLLOW_THROUGH), (0.45, STAND)
    ),
    "fire": keyed((0, STAND), (0.05, RECOIL), (0.25, SETTLE), (0.4, STAND)),
}
