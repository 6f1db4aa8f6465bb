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

    def test_check_finds_colliders_and_joints_that_do_nothing(self):
        mesh = {"collider_shape": "Mesh"}
        for components, hint in [
            ({"physics": {"collider_box_size": [1, 0, 1]}}, "RP0600: .*size of 0"),
            ({"physics": {"collider_shape": "Sphere", "collider_radius": 0}}, "RP0600: .*of 0"),
            ({"physics": {}, "collider": {"shape": "Capsule", "radius": 0}}, "RP0600: .*of 0"),
            ({"physics": mesh, "collision_mesh": FLAT | {"triangles": [0, 1, 4]}}, ".*point 4"),
            ({"collision_mesh": FLAT, "physics": {}}, "RP0600: .*no effect"),
            ({"joint": {}, "physics": {}}, "RP0603: .*moves nothing"),
        ]:
            self.write("bad.json", scene(actor("box", **components)))
            errors = self.reprise("check", "bad.json").stderr
            self.assertRegex(errors, rf"bad.json:\d+:\d+: warning {hint}")
        fine = scene(
            actor("sprite", physics={"is_2d": True, "collider_box_size": [1, 1, 0]}),
            actor("both", physics={}, collider={"shape": "Mesh"}, collision_mesh=FLAT),
            actor("post", physics={}, joint={"other": "door"}),
            actor("door", physics=DYNAMIC),
        )
        self.write("fine.json", fine)
        self.assertEqual(self.reprise("check", "fine.json").stderr, "")

    def settle(self, ticks, *actors):
        self.write("it.json", scene(*actors))
        self.assertEqual(self.reprise("run", "it.json", "--headless", "--ticks", 2).stderr, "")
        self.reprise("verify", "it.json", "--ticks", ticks)
        return self.actors("it.json", "--ticks", ticks)

    def test_flat_2d_polygons_rest_on_each_other(self):
        square = {"points": [[-1, 0, 0], [1, 0, 0], [1, 1, 0], [-1, 1, 0]]}
        halves = square | {"triangles": [0, 1, 2, 0, 3, 2]}
        for shape in ["Convex", "Mesh"]:
            flat = {"is_2d": True, "collider_shape": shape}
            actors = self.settle(
                180,
                actor("ground", physics=flat, collision_mesh=halves),
                actor("crate", (0, 2, 0), physics=flat | DYNAMIC, collision_mesh=halves),
                actor("ball", (0, 4, 0), physics=DYNAMIC | HERO),
            )
            self.assertAlmostEqual(actors["crate"]["world"]["position"][1], 1, delta=0.03)
            self.assertAlmostEqual(actors["ball"]["world"]["position"][1], 2.5, delta=0.05)

    def test_the_gem_is_an_octahedron_as_a_hull_and_as_a_mesh(self):
        gem = {"mesh": "asset://./models/gem"}
        actors = self.settle(
            300,
            actor("ground", physics={"collider_shape": "Mesh"}, collision_mesh=FLAT),
            actor(
                "gem",
                (0, 1, 0),
                physics=DYNAMIC | {"collider_shape": "Convex", "angular_velocity": [1, 0, 2]},
                render=gem,
            ),
            actor("spike", (9, 0, 0), physics={"collider_shape": "Mesh"}, render=gem),
            actor("lid", (9, 1.1, 0), physics=DYNAMIC | {"locked_rotation": "All"}),
        )
        self.assertAlmostEqual(actors["gem"]["world"]["position"][1], 0.5 / 3**0.5, delta=0.025)
        self.assertAlmostEqual(actors["lid"]["world"]["position"][1], 1, delta=0.025)

    def test_a_ball_rolls_straight_over_the_inner_edge_of_a_ramp(self):
        ramp = FLAT | {"points": [[0, 0, 0], [0, 0, 4], [6, 2, 4], [6, 2, 0]]}
        actors = self.settle(
            120,
            actor("ramp", physics={"collider_shape": "Mesh"}, collision_mesh=ramp),
            actor("ball", (5, 4, 2), physics=DYNAMIC | {"collider_shape": "Sphere"}),
        )
        self.assertAlmostEqual(
            actors["ball"]["components"]["physics"]["velocity"][2], 0, delta=0.005
        )

    def test_a_dynamic_lift_carries_a_character(self):
        game = self.make_game(
            "(void)self; rp_motor_drive(RP_EDIT(cx->world, cx->entity, rp_motor), cx->world,"
            "cx->entity, (rp_motor_intent){0}, cx->dt);"
        )
        lift = DYNAMIC | {"mass": 100, "collider_box_size": [3, 0.4, 3]}
        slider = {"joint_type": "Slider", "axis": [0, 1, 0], "motor": "Velocity"}
        cases = [(1.202, 1), (2.5, 1), (1.202, 5), (2.5, 5), (1.202, -1)]
        actors = []
        for i, (height, speed) in enumerate(cases):
            joint = slider | {"target_velocity": speed}
            actors.append(actor(f"lift{i}", (5 * i, 0, 0), physics=lift, joint=joint))
            actors.append(actor(f"hero{i}", (5 * i, height, 0), character={}, motor={}, counter={}))
        self.write("game/scenes/main.json", scene(*actors))
        self.reprise("verify", game, "--ticks", 60)
        ended = self.actors(game, "--ticks", 240)
        for i, (_, speed) in enumerate(cases):
            risen = ended[f"lift{i}"]["components"]["joint"]["position"]
            self.assertAlmostEqual(risen, 4 * speed, delta=0.03 * abs(speed))
            feet = ended[f"hero{i}"]["world"]["position"][1] - 1
            self.assertAlmostEqual(feet, risen + 0.2, delta=0.01)


if __name__ == "__main__":
    unittest.main()
