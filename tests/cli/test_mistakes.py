"""What a newcomer's mistakes are answered with."""

import unittest

from harness import Case

CART = {"kind": "reprise.prefab", "version": 1}
MISTAKES = """
    rp_world *world = cx->world;
    rp_entity me = cx->entity;
    if (self->count++ > 0) return;
    rp_motor_intent go = {.move = {1, 0, 0}, .jump = true};
    rp_motor_add_impulse(NULL, go.move);
    rp_camera_rig_snap(NULL);
    rp_camera_rig_update(NULL, (rp_look){0}, rp_transform_at(go.move), 1);
    if (rp_motor_step(NULL, go, true, 1).jumped || rp_motor_drive(NULL, world, me, go, 1).jumped ||
        rp_motor_drive_transform(NULL, world, me, go, true, 1).jumped ||
        rp_camera_rig_apply(NULL, world, me, me, (rp_look){0}, 1) != RP_BAD_INPUT ||
        rp_camera_rig_basis(NULL).forward.z != -1 || rp_camera_rig_aim(NULL).direction.z != -1) {
        __builtin_trap();
    }
    rp_iterator it = RP_EACH(world, RP_READ(rp_transform), RP_WITHOUT_TAG(world, "enmy"));
    if (rp_iterator_next(&it)) __builtin_trap();
    rp_actor_spawn(world, &(rp_actor_desc){.archetype = "cart"});
"""


class Mistakes(Case):
    def test_each_mistake_in_code_gives_one_error_and_fails_a_playtest(self):
        game = self.make_game(MISTAKES)
        self.write("game/prefabs/cart.json", CART | {"actors": [{"id": "cart"}]})
        self.write("game/tests/plays.json", {"ticks": 3})
        errors = self.reprise("test", game, status=1).stderr
        expected = [
            "RP0304: rp_motor_drive was given a null motor",
            "RP0304: rp_motor_drive_transform was given a null motor",
            "RP0304: rp_camera_rig_apply was given a null camera_rig",
            'RP0209: there is no tag "enmy"',
            "RP0203: .*spawn it with rp_prefab_spawn",
            "RP0404: expected no errors",
        ]
        lines = [line for line in errors.splitlines() if ": error RP" in line]
        self.assertEqual(len(lines), len(expected), errors)
        for line, pattern in zip(lines, expected, strict=True):
            self.assertRegex(line, pattern)

    def test_a_playtest_counts_a_swarm_and_may_expect_a_call_to_fail(self):
        game = self.make_game(
            "(void)self; RP_SWARM_SPAWN(cx->world, Spark, .position = {0, 0, 0});",
            "#define Spark_FIELDS(F) F(vec3, position, {0})\nRP_SWARM(Spark, .capacity = 9);",
        )
        arguments = {"actor": "nobody", "path": "counter.count", "value": 1}
        playtest = {
            "input": [{"tick": 1, "tool": "set_field", "arguments": arguments}],
            "failed_calls": 1,
            "expect": [{"tick": tick, "count": "spark", "equals": tick} for tick in (0, 5)],
        }
        self.write("game/tests/counts.json", playtest)
        self.reprise("test", game)

    def test_hints_for_prefabs_point_the_right_way(self):
        self.write("game/scenes/main.json", {"actors": [{"id": "post"}]})
        wheel = {"id": "wheel", "parent_id": "cart", "components": {"joint": {"other": "post"}}}
        self.write("game/prefabs/cart.json", CART | {"actors": [{"id": "cart"}, wheel]})
        errors = self.reprise("check", "game", status=2).stderr
        self.assertIn("a prefab can name only its own actors", errors)

        wheel["components"]["joint"]["other"] = "cart"
        self.write("game/prefabs/cart.json", CART | {"actors": [{"id": "cart"}, wheel]})
        instance = {"id": "a", "prefab": "cart", "overrides": {"wheel": {"joint": {}}}}
        self.write("game/scenes/main.json", {"actors": [instance]})
        self.assertIn('put it inside "components"', self.reprise("check", "game").stderr)


if __name__ == "__main__":
    unittest.main()
