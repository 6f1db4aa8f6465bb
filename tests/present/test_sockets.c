// What hangs from a joint is shown where that joint is drawn.
#include "present/motion.h"
#include "reprise/present.h"

#include "anim/puppet.h"

static rp_vec3 shown(stage s, rp_motion *motion, rp_entity actor, float alpha) {
    assert_ok(rp_motion_follow_joints(motion, s.world, alpha));
    const rp_transform *latest = RP_GET(s.world, actor, rp_world_transform);
    return rp_motion_moved(motion, actor) ? rp_motion_blend(motion, actor, latest, alpha).position
                                          : latest->position;
}

TEST(it_goes_along_the_arc_between_ticks_and_is_in_place_before_the_first) {
    stage s = stage_open(t, NULL);
    rp_entity sword =
        rp_actor_spawn(s.world, &(rp_actor_desc){.parent = s.actor, .parent_joint = "hand"});
    rp_entity tip =
        rp_actor_spawn(s.world, &(rp_actor_desc){.parent = sword, .position = {0, 0, -1}});
    assert_ok(rp_animation_play(s.world, s.actor, "swing", 0));
    rp_motion motion = {0};
    assert_ok(rp_world_update_transforms(s.world));
    assert_ok(rp_motion_cut(&motion, s.world));
    assert_at(shown(s, &motion, tip, 0.5f), 0, 1, -2);

    animation_of(s)->speed = 0;
    tick(s, 1);
    assert_ok(rp_motion_cut(&motion, s.world));
    animation_of(s)->speed = 30; // A quarter turn in a tick.
    RP_EDIT(s.world, s.actor, rp_transform)->position.x = 10;
    RP_EDIT(s.world, sword, rp_transform)->position.y = 2;
    tick(s, 1);
    assert_ok(rp_motion_step(&motion, s.world));
    assert_at(drawn(s, HAND, 0.5f), -HALF, 1, -HALF);
    assert_at(shown(s, &motion, sword, 0.5f), 5 - HALF, 2, -HALF);
    assert_at(shown(s, &motion, tip, 0.5f), 5 - 2 * HALF, 2, -2 * HALF);

    assert_ok(rp_actor_set_parent(s.world, sword, (rp_entity){0}, RP_KEEP_WORLD));
    tick(s, 1);
    assert_ok(rp_motion_step(&motion, s.world));
    assert_at(shown(s, &motion, tip, 0.5f), 8, 3, 0);
    rp_motion_free(&t->services.allocator, &motion);
    stage_close(s);
}

TEST_MAIN(TEST_CASE(it_goes_along_the_arc_between_ticks_and_is_in_place_before_the_first))
