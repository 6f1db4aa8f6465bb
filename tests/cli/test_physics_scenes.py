"""Joints, meshes, parts, forces and 2D bodies, as scenes set them."""

import unittest

from harness import Case


def actor(name, position=(0, 0, 0), parent=None, **components):
    described = {"id": name, "transform": {"position": position}, "components": components}
    return described | ({"parent_id": parent} if parent else {})


def scene(*actors):
    return {"kind": "reprise.scene", "version": 1, "actors": actors}


DYNAMIC = {"body_type": "Dynamic"}
FLAT = {"points": [[-2, 0, -2], [-2, 0, 2], [2, 0, 2], [2, 0, -2]], "triangles": [0, 1, 2, 0, 2, 3]}
HINGE = {"joint_type": "Hinge", "other": "ground", "anchor": [-0.5, 0, 0]}
HERO = {"is_2d": True, "collider_shape": "Circle", "locked_rotation": "All", "is_continuous": True}

EVERYTHING = scene(
    actor("ground", physics={"collider_shape": "Mesh"}, collision_mesh=FLAT),
    actor("stool", (0, 2, 0), physics=DYNAMIC | {"collider_shape": "None"}),
    actor("leg", (0, -1, 0), "stool", collider={"box_size": [1, 1.5, 1]}),
    actor("flap", (9, 0, 0), physics=DYNAMIC, joint=HINGE | {"has_limits": True, "min_limit": -30}),
    actor("balloon", (18, 3, 0), physics=DYNAMIC, force={"force": [0, 9.81, 0]}),
    actor(
        "plane",
        (27, 0, 0),
        physics={"collider_shape": "Mesh"},
        render={"mesh": "asset://./models/plane"},
    ),
    actor("hero", (27, 2, 7), physics=DYNAMIC | HERO),
)


class Scenes(Case):
    def test_every_feature_can_be_set_in_a_scene_and_verifies(self):
        self.write("all.json", EVERYTHING)
        self.assertEqual(self.reprise("run", "all.json", "--headless", "--ticks", "2").stderr, "")
        actors = self.actors("all.json", "--ticks", "120")
        for name, height in [("stool", 1.75), ("flap", -0.25), ("balloon", 3), ("hero", 0.5)]:
            self.assertAlmostEqual(actors[name]["world"]["position"][1], height, delta=0.03)
        self.assertAlmostEqual(actors["flap"]["components"]["joint"]["position"], -30, delta=2)
        self.reprise("verify", "all.json", "--ticks", "120")

    def test_check_finds_a_joint_that_cannot_be_meant(self):
        for joint, status, hint in [
            ({"joint_type": "Slider", "axis": [0, 0, 0]}, 2, '"axis" that is not zero'),
            ({"has_limits": True, "min_limit": 1}, 2, "must not be above"),
            ({"max_limit": 1}, 0, 'without "has_limits"'),
        ]:
            self.write("bad.json", scene(actor("box", physics=DYNAMIC, joint=joint)))
            errors = self.reprise("check", "bad.json", status=status).stderr
            self.assertRegex(errors, rf"bad.json:\d+:\d+: \w+ RP0603: .*{hint}")


if __name__ == "__main__":
    unittest.main()
