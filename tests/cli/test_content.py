"""Prefabs, tags and paths in a project, through the command line."""

import json
import unittest

from harness import FALLING_BOX, Case

GAME = """
#include <reprise/reprise.h>

RP_TAG(Enemy, "enemy");

#define Health_FIELDS(F) F(f32, hp, 10) F(i32, awakened, 0) F(entity, weapon, {0})
RP_COMPONENT(Health);

static void health_awake(rp_context *cx, Health *self) {
    self->awakened += rp_entity_equals(rp_actor_parent(cx->world, self->weapon), cx->entity);
}

static void health_update(rp_context *cx, Health *self) {
    if (self->hp <= 0) {
        rp_entity_despawn(cx->world, cx->entity);
    }
}

static void health_destroy(rp_context *cx, Health *self) {
    (void)self;
    rp_prefab_spawn(cx->world, "items/axe", &(rp_actor_desc){.name = "Drop", .tags = "loot"});
}
RP_BEHAVIOUR(Health, .awake = health_awake, .update = health_update, .on_destroy = health_destroy);

#define wither_ACCESS(A) A(WRITE, Health, health) A(WITH, Enemy, enemy)
RP_SYSTEM(wither) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.health[i].hp -= 1;
    }
}

#define Camp_FIELDS(F) F(u32, enemies, 0) F(u32, drops, 0)
RP_COMPONENT(Camp);

static void camp_update(rp_context *cx, Camp *self) {
    if (cx->tick % 10 == 0) {
        rp_entity orc = rp_prefab_spawn(cx->world, "orc", &(rp_actor_desc){
            .position = {(float)cx->tick, 3, 0},
            RP_OVERRIDES({"health.hp", RP_NUMBER(25)}, {"axe/head:physics.mass", RP_NUMBER(2)})});
        rp_entity head = rp_prefab_find_actor(cx->world, orc, "axe/head");
        rp_path_set(cx->world, head, "physics.body_type", RP_TEXT("Dynamic"));
    }
    self->enemies = (uint32_t)rp_actor_find_all_tagged(cx->world, "enemy", NULL, 0);
    self->drops = (uint32_t)rp_actor_find_all_named(cx->world, "Drop", NULL, 0);
}
RP_BEHAVIOUR(Camp, .update = camp_update);
"""

SWARM = """
#include <reprise/reprise.h>

#define Gnat_FIELDS(F) F(f32, age, 0)
RP_SWARM_DECLARE(Gnat);

static void gnat_update(rp_context *cx, rp_swarm *gnats, Gnat *self, uint32_t row) {
    (void)gnats, (void)row;
    self->age += cx->dt;
}
RP_SWARM_DEFINE(Gnat, gnat_update, .capacity = 10);

static void tick(rp_context *cx) {
    rp_swarm_spawn(RP_GET_SWARM(cx->world, Gnat), NULL);
}
RP_GAME(.tick = tick);
"""


def prefab(*actors):
    return {"kind": "reprise.prefab", "version": 1, "actors": actors}


class Content(Case):
    def write_tags(self, *tags):
        catalogue = {"kind": "reprise.gameplay_tags", "version": 1, "tags": tags}
        self.write("game/configs/gameplay_tags.json", catalogue)

    def assert_rules_differ(self):
        """A replay finds its project by itself only while the rules are those it recorded."""
        self.assertIn("--project", self.reprise("replay", "a.rec", "--headless", status=2).stderr)

    def make_camp(self):
        self.write("game/src/camp.c", GAME)
        self.write_tags("enemy", "loot", "metal")
        head = {"id": "head", "parent_id": "haft", "tags": ["metal"], "components": {"physics": {}}}
        self.write("game/prefabs/items/axe.json", prefab({"id": "haft"}, head))
        body = {"id": "body", "tags": ["enemy"], "components": {"health": {"weapon": "axe"}}}
        axe = {"id": "axe", "prefab": "items/axe", "parent_id": "body"}
        self.write("game/prefabs/orc.json", prefab(body, axe))
        actors = [
            {"id": "camp", "components": {"camp": {}}},
            {"id": "tame", "prefab": "orc", "removed_tags": ["enemy"], "tags": ["metal", "loot"]},
        ]
        self.write("game/scenes/main.json", FALLING_BOX | {"actors": actors})

    def test_a_game_that_spawns_prefabs_repeats_from_checkpoints_and_saves(self):
        self.make_camp()
        self.assertIn("the code, 2 prefabs, 1 scene", self.reprise("check", "game").stdout)
        run = ("run", "game", "--headless", "--ticks")
        whole = self.result(*run, 80, "--record", "a.rec")
        self.assertEqual(self.result("verify", "game", "--ticks", 80), whole)
        self.reprise(*run, 41, "--save", "a.save")
        self.assertEqual(self.result(*run, 39, "--load", "a.save"), whole)

        actors = self.actors("game", "--ticks", 41)
        self.assertEqual(actors["camp"]["components"]["camp"], {"enemies": 3, "drops": 2})
        tame = actors["tame"]
        self.assertEqual((tame["prefab"], tame["tags"]), ("orc", ["loot", "metal"]))
        health = {"hp": 10, "awakened": 1, "weapon": "tame/axe"}
        self.assertEqual(tame["components"], {"health": health})
        self.assertEqual(actors["tame/axe/head"]["parent_id"], "tame/axe")

        self.assertIn("axe/head", self.actors("game", "--ticks", 0, "--scene", "prefabs/orc.json"))

        # What is not used changes the rules, and no state.
        self.reprise("replay", "a.rec", "--headless")
        self.write_tags("metal", "added", {"id": "loot", "label": "Loot"}, "enemy")
        self.assertEqual(self.result(*run, 39, "--load", "a.save"), whole)
        self.assert_rules_differ()

        self.write_tags({"id": "foe", "was": "enemy"}, "loot")
        failure = self.reprise("check", "game", status=2).stderr
        self.assertRegex(failure, r'gameplay_tags.json: error RP0209: .*"enemy".*mean "foe"')

    def test_an_unused_prefab_changes_the_rules_but_not_the_state(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        run = ("run", "game", "--headless", "--ticks", 90)
        before = self.result(*run)
        path = self.write("game/prefabs/box.json", prefab(FALLING_BOX["actors"][2]))
        self.assertEqual(self.result(*run, "--record", "a.rec"), before)
        self.reprise("replay", "a.rec", "--headless")
        path.rename(path.with_name("crate.json"))
        self.assert_rules_differ()
        path.with_name("crate.json").unlink()
        self.write(path, prefab({"id": "box"}))
        self.assert_rules_differ()

    def test_check_finds_errors_in_prefabs_that_no_scene_uses(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        self.write("game/prefabs/a.json", '{"actors": [\n {"id": "a", "prefab": "deep/b"}]}')
        self.write("game/prefabs/deep/b.json", '{"actors": [\n {"id": "b", "prefab": "a"}]}')
        self.write("game/prefabs/cut.json", '{"actors": [')
        failure = self.reprise("check", "game", status=2).stderr
        self.assertRegex(failure, r'deep/b.json:2:24: error RP0211: .*"a" -> "deep/b" -> "a"')
        self.assertRegex(failure, r"cut.json:1:\d+: error RP0101")

    def test_fmt_keeps_all_of_a_prefab(self):
        overrides = {"z": {"name": "Z", "mine": 1.50}, "a": {"active": False}}
        original = prefab({"overrides": overrides, "prefab": "other", "id": "root"})
        path = self.write("a.json", "// The boss\n" + json.dumps(original))
        self.reprise("fmt", "--check", path, status=1)
        self.reprise("fmt", path)
        self.reprise("fmt", "--check", path)
        comment, text = path.read_text().split("\n", 1)
        self.assertEqual(comment, "// The boss")
        self.assertEqual(json.loads(text), json.loads(json.dumps(original)))
        self.assertEqual(list(json.loads(text)["actors"][0]), ["id", "prefab", "overrides"])

    def test_the_dump_counts_the_members_of_swarms(self):
        self.write("game/scenes/main.json", FALLING_BOX)
        run = ("run", "game", "--headless", "--ticks", 3, "--dump", "-")
        self.assertNotIn("swarms", json.loads(self.reprise(*run).stdout))
        self.write("game/src/gnats.c", SWARM)
        self.assertEqual(json.loads(self.reprise(*run).stdout)["swarms"], {"gnat": {"count": 3}})


if __name__ == "__main__":
    unittest.main()
