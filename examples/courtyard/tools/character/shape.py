"""The knight's skeleton and his shape at rest, in metres above the ground."""

from dataclasses import dataclass

from character.solids import Figure, Ring
from character.space import BACK, Vec, cos, sin

CENTRE = 0.85
"""The height of the model's origin: the middle of the game's capsule."""

SIDES = (("l", -1), ("r", 1))


@dataclass(frozen=True)
class Material:
    color: tuple[float, float, float]
    """In sRGB."""
    metallic: float = 0
    roughness: float = 0.85
    glow: float = 0


MATERIALS = {
    "steel": Material((0.82, 0.86, 0.92), 0.45, 0.35),
    "iron": Material((0.3, 0.33, 0.42), 0.3, 0.55),
    "brass": Material((0.95, 0.72, 0.28), 0.55, 0.35),
    "tunic": Material((0.17, 0.39, 0.88)),
    "red": Material((0.9, 0.2, 0.2), roughness=0.7),
    "cream": Material((0.98, 0.94, 0.84)),
    "leather": Material((0.5, 0.29, 0.16)),
    "shadow": Material((0.05, 0.05, 0.09), roughness=1),
    "eye": Material((1, 1, 1), glow=0.8),
}


def make_joints() -> dict[str, tuple[str | None, Vec]]:
    """Each joint's parent and place. None is turned at rest."""
    joints: dict[str, tuple[str | None, Vec]] = {
        "root": (None, Vec()),
        "hips": ("root", Vec(0, 0.68, 0)),
        "chest": ("hips", Vec(0, 0.82, 0)),
        "head": ("chest", Vec(0, 1.16, 0)),
        "plume": ("head", Vec(0, 1.78, 0.03)),
        "plume_tip": ("plume", Vec(0, 1.9, 0.3)),
        "shield": ("chest", Vec(0, 1.1, 0.25)),
        "mount": ("chest", Vec(0.52, 1.33, 0)),
    }
    for side, x in SIDES:
        joints[f"arm_{side}"] = ("chest", Vec(0.33 * x, 1.04, 0))
        joints[f"forearm_{side}"] = (f"arm_{side}", Vec(0.41 * x, 0.84, 0))
        joints[f"hand_{side}"] = (f"forearm_{side}", Vec(0.49 * x, 0.64, 0))
        joints[f"thigh_{side}"] = ("hips", Vec(0.15 * x, 0.64, 0))
        joints[f"shin_{side}"] = (f"thigh_{side}", Vec(0.15 * x, 0.38, 0))
        joints[f"foot_{side}"] = (f"shin_{side}", Vec(0.15 * x, 0.12, 0))
    return joints


JOINTS = make_joints()


def place(joint: str) -> Vec:
    return JOINTS[joint][1]


def add_helmet(figure: Figure) -> None:
    neck = place("head")

    def shell(material: str, profile: list[tuple[float, float]], sides: int, arc: float) -> None:
        figure.lathe(material, "head", neck, profile, sides, arc=arc)

    dome = [(0.04, 0.29), (0.2, 0.315), (0.37, 0.31), (0.48, 0.26), (0.56, 0.16), (0.6, 0)]
    shell("steel", [(0.02, 0), *dome], 14, 360)
    shell("steel", [(0.0, 0.2), (-0.01, 0.33), (0.02, 0.335), (0.08, 0.29)], 14, 360)
    shell("brass", [(0.355, 0.3), (0.36, 0.33), (0.41, 0.318), (0.42, 0.28)], 14, 360)
    shell("shadow", [(0.19, 0.325), (0.36, 0.321)], 8, 150)
    # The visor's lower half comes to a point.
    beak = [(0.03, 0.28, 0.3), (0.1, 0.325, 0.38), (0.2, 0.34, 0.42), (0.215, 0.3, 0.3)]
    rings = [Ring(neck + Vec(0, y, 0), width, depth, {"head": 1}) for y, width, depth in beak]
    figure.loft("steel", rings, 6, arc=180)
    for _, x in SIDES:
        eye = neck + Vec(0.1 * x, 0.285, -0.3)
        figure.ball("eye", "head", eye, Vec(0.036, 0.052, 0.02), 6)
        hinge = [(0.3, 0.07), (0.345, 0.065), (0.365, 0)]
        figure.lathe("brass", "head", neck + Vec(0, 0.21, 0), hinge, 8, Vec(x, 0, 0))
        for reach, front in ((0.06, -0.382), (0.13, -0.36)):
            vent = neck + Vec(reach * x, 0.14, front)
            figure.ball("shadow", "head", vent, Vec(0.013, 0.036, 0.012), 4)
    shell("brass", [(0.56, 0.085), (0.62, 0.05), (0.66, 0.065), (0.66, 0)], 8, 360)


def add_plume(figure: Figure) -> None:
    # Height, distance behind, thickness, and how much the tip's joint moves it.
    curl = [
        (-0.01, 0, 0.03, 0),
        (0.1, 0.02, 0.075, 0),
        (0.17, 0.13, 0.105, 0.1),
        (0.15, 0.28, 0.11, 0.5),
        (0.05, 0.41, 0.085, 0.9),
        (-0.08, 0.48, 0.05, 1),
        (-0.2, 0.55, 0, 1),
    ]
    for fan, size in ((0, 1), (-0.36, 0.76), (0.36, 0.76)):
        rings = [
            Ring(
                Vec(0, 1.79, 0) + Vec(fan * behind, height, behind) * size,
                thickness * size * 0.7,
                thickness * size,
                {"plume": 1 - tip, "plume_tip": tip},
            )
            for height, behind, thickness, tip in curl
        ]
        figure.loft("red", rings, 6, axis=None)


def add_body(figure: Figure) -> None:
    def ring(height: float, radius: float, chest: float) -> Ring:
        weights = {"hips": 1 - chest, "chest": chest}
        return Ring(Vec(0, height, 0), radius, radius * 0.84, weights)

    hem, belt = ring(0.56, 0.345, 0), ring(0.72, 0.285, 0)
    figure.loft("iron", [ring(0.58, 0, 0), ring(0.51, 0.36, 0)], 12)
    figure.loft("cream", [ring(0.51, 0.36, 0), hem], 12)
    trunk = [ring(0.84, 0.29, 0.6), ring(1, 0.315, 1), ring(1.11, 0.26, 1), ring(1.18, 0.1, 1)]
    figure.loft("tunic", [hem, belt, *trunk], 12)
    strap = [(0.685, 0.28), (0.69, 0.315), (0.775, 0.308), (0.78, 0.27)]
    figure.lathe("leather", "hips", Vec(), strap, 12, squash=0.84)
    buckle = [(0.24, 0.1), (0.275, 0.095), (0.285, 0.06), (0.27, 0.05), (0.27, 0)]
    figure.lathe("brass", "hips", Vec(0, 0.733, 0), buckle, 4, BACK * -1, 0.85)
    badge = [(0.2, 0.11), (0.262, 0.095), (0.285, 0)]
    figure.lathe("brass", "chest", Vec(0, 0.95, 0), badge, 6, BACK * -1)
    scarf = [(1.08, 0.22), (1.11, 0.275), (1.16, 0.26), (1.19, 0.17)]
    figure.lathe("red", "chest", Vec(), scarf, 10, squash=0.95)


def add_shield(figure: Figure) -> None:
    centre = Vec(0, 0.87, 0.27)

    def disc(material: str, profile: list[tuple[float, float]], sides: int = 14) -> None:
        figure.lathe(material, "shield", centre, profile, sides, BACK)

    disc("leather", [(0.02, 0), (0, 0.3)])
    disc("brass", [(0, 0.3), (0.015, 0.325), (0.055, 0.32), (0.06, 0.275)])
    disc("red", [(0.05, 0.28), (0.085, 0.185)])
    disc("cream", [(0.085, 0.185), (0.095, 0.145)])
    disc("red", [(0.095, 0.145), (0.105, 0.06)])
    disc("brass", [(0.09, 0.095), (0.135, 0.08), (0.165, 0.04), (0.17, 0)], 8)
    for angle in range(0, 360, 45):
        stud = centre + Vec(0.235 * cos(angle), 0.235 * sin(angle), 0)
        figure.lathe("steel", "shield", stud, [(0.06, 0.022), (0.09, 0)], 4, BACK)


def add_limb(figure: Figure, joints: list[str], radius: float) -> None:
    """A sleeve of mail from the third joint up to the first, which bends at the second."""
    upper, lower, end = joints
    top, middle, bottom = map(place, joints)
    rings = [
        Ring(bottom, radius * 0.8, radius * 0.8, {lower: 0.5, end: 0.5}),
        Ring(middle + (bottom - middle) * 0.3, radius * 0.9, radius * 0.9, {lower: 1}),
        Ring(middle, radius, radius, {lower: 0.5, upper: 0.5}),
        Ring(middle + (top - middle) * 0.3, radius, radius, {upper: 1}),
        Ring(top, radius * 1.1, radius * 1.1, {upper: 1}),
    ]
    figure.loft("iron", rings, 8, top - bottom)


def add_arm(figure: Figure, side: str, x: int) -> None:
    arm, forearm, hand = joints = [f"{part}_{side}" for part in ("arm", "forearm", "hand")]
    add_limb(figure, joints, 0.072)
    up = (place(arm) - place(hand)).unit()
    tilt = Vec(0.55 * x, 1, 0)
    pauldron = [(-0.03, 0.165), (0.04, 0.15), (0.1, 0.09), (0.12, 0)]
    figure.lathe("steel", "chest", place(arm), pauldron, 10, tilt)
    rim = [(-0.04, 0), (-0.06, 0.172), (-0.025, 0.177), (-0.02, 0.15)]
    figure.lathe("brass", "chest", place(arm), rim, 10, tilt)
    cuff = [(0.02, 0.07), (0.12, 0.11), (0.11, 0)]
    figure.lathe("steel", forearm, place(hand), cuff, 8, up)
    figure.ball("leather", hand, place(hand) - up * 0.03, Vec(0.098, 0.105, 0.105))
    thumb = place(hand) + Vec(-0.03 * x, -0.01, -0.09)
    figure.ball("leather", hand, thumb, Vec(0.042, 0.05, 0.045), 6)


def add_leg(figure: Figure, side: str) -> None:
    _, shin, foot = joints = [f"{part}_{side}" for part in ("thigh", "shin", "foot")]
    add_limb(figure, joints, 0.088)
    figure.ball("steel", shin, place(shin) + Vec(0, 0, -0.055), Vec(0.075, 0.08, 0.06), 6)
    shaft = [(-0.03, 0.09), (0.09, 0.098), (0.095, 0.118), (0.16, 0.128), (0.15, 0)]
    figure.lathe("leather", shin, place(foot), shaft)
    ground = Vec(place(foot).x, 0, 0)
    # From the toe to the heel: how far back, the half width and the half height.
    last = [(-0.26, 0, 0), (-0.25, 0.075, 0.045), (-0.16, 0.125, 0.085)]
    last += [(-0.02, 0.118, 0.095), (0.09, 0.1, 0.085), (0.13, 0.06, 0.05), (0.13, 0, 0)]
    rings = [
        Ring(ground + Vec(0, max(half, 0.045) * 0.93, z), width, half, {foot: 1})
        for z, width, half in last
    ]
    figure.loft("steel", rings[:3], 8, BACK)
    figure.loft("leather", rings[2:], 8, BACK)


def make_figure() -> Figure:
    figure = Figure()
    add_helmet(figure)
    add_plume(figure)
    add_body(figure)
    add_shield(figure)
    for side, x in SIDES:
        add_arm(figure, side, x)
        add_leg(figure, side)
    return figure
