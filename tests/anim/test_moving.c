// Root motion, sockets, and all of animation repeating exactly. Labels: hashes
#include "anim/puppet.h"
#include "reprise/prefab.h"

#define ROOTED "'root_motion': {'joint': 'hips', 'turns': true}"

static const char *const rooted =
    "{" ROOTED ", 'parameters': {'pace': 0, 'turn': 'trigger'}, 'states': {"
    " 'move': {'blend': 'pace', 'smoothing': 0, 'clips': [{'clip': 'walk', 'at': 0}, {'clip': "
    "'run', 'at': 1}]},"
    " 'corner': {'clip': 'corner', 'loops': false}},"
    " 'transitions': [{'from': '*', 'to': 'corner', 'when': {'turn': true}}, {'from': 'corner', "
    "'to': 'move'}],"
    " 'events': {'walk': [{'name': 'w', 'time': 0.5}], 'run': [{'name': 'r', 'time': 0.25}]}}";

static rp_vec3 place_of(stage s, rp_entity actor) {
    rp_transform now = rp_actor_world_transform(s.world, actor);
    assert_ok(rp_world_update_transforms(s.world));
    assert_memory_equal(&now, RP_GET(s.world, actor, rp_world_transform), sizeof now);
    return now.position;
}

static rp_entity hang(stage s, rp_entity parent, const char *joint, rp_vec3 offset) {
    return rp_actor_spawn(
        s.world, &(rp_actor_desc){.parent = parent, .parent_joint = joint, .position = offset});
}

TEST(root_motion_moves_the_actor_the_script_or_the_pose) {
    for (int mode = 0; mode < 3; mode++) {
        stage s = stage_open(t, rooted);
        animation_of(s)->root_motion = mode;
        tick(s, 90);
        assert_at(place_of(s, s.actor), 0, 0, mode == RP_ROOT_MOTION_TRANSFORM ? -2.5 : 0);
        assert_at(drawn(s, HIPS, 1), 0, 1.5, mode == RP_ROOT_MOTION_OFF ? -0.5 : 0);
        tick(s, 1);
        assert_at(animation_of(s)->root_velocity, 0, 0, mode == RP_ROOT_MOTION_OFF ? 0 : -3);
        assert_ok(rp_time_set_scale(s.world, 0));
        tick(s, 1);
        assert_at(animation_of(s)->root_velocity, 0, 0, 0);
        stage_close(s);
    }
}

TEST(root_motion_follows_the_actor_s_rotation_and_scale_and_may_rise) {
    stage s = stage_open(t, "{'root_motion': {'joint': 'hips', 'rises': true}}");
    *RP_EDIT(s.world, s.actor, rp_transform) =
        (rp_transform){V(1, 0, 0), rp_quat_from_euler(V(0, 90, 0)), V(2, 2, 2)};
    assert_ok(rp_animation_play(s.world, s.actor, "walk", 0));
    tick(s, 30);
    assert_at(place_of(s, s.actor), 0, 1, 0);
    assert_at(drawn(s, HIPS, 1), 0, 1, 0);
    assert_at(rp_vec3_scale(animation_of(s)->root_move, 30), -1, 1, 0);
    set_graph(s, "{'root_motion': {'joint': 'hips'}}");
    animation_of(s)->speed = -150;
    tick(s, 1);
    assert_at(place_of(s, s.actor), 9, 1, 0);
    stage_close(s);
}

TEST(root_motion_is_the_same_in_steps_of_any_size_and_backwards) {
    const float speeds[] = {1, 7, 35, 210};
    for (size_t i = 0; i < RP_COUNT(speeds); i++) {
        stage s = stage_open(t, "{" ROOTED "}");
        assert_ok(rp_animation_play(s.world, s.actor, "corner", 0));
        animation_of(s)->speed = speeds[i];
        tick(s,
             (int)(210 / speeds[i])); // Round all four sides of a square, short of the last turn.
        assert_at(place_of(s, s.actor), 0, 0, 0);
        assert_at(rp_quat_forward(RP_GET(s.world, s.actor, rp_transform)->rotation), 1, 0, 0);
        assert_at(drawn(s, HAND, 1), 0, 1, -1);
        animation_of(s)->speed = -30;
        tick(s, 3);
        assert_at(place_of(s, s.actor), -1, 0, -1);
        stage_close(s);
    }
}

TEST(root_motion_is_blended_as_the_pose_is) {
    stage s = stage_open(t, rooted);
    assert_ok(rp_animation_set(s.world, s.actor, "pace", 0.5f));
    tick(s, 90); // Two loops of 0.75 s and 2.5 m.
    assert_at(place_of(s, s.actor), 0, 0, -5);
    assert_ok(rp_animation_play(s.world, s.actor, "run", 0));
    assert_ok(rp_animation_play(s.world, s.actor, "ten", 1));
    tick(s, 30);
    assert_at(animation_of(s)->root_velocity, 0, 0, -3);
    stage_close(s);
}

TEST(a_socket_carries_an_actor_and_its_descendants) {
    stage s = stage_open(t, NULL);
    RP_EDIT(s.world, s.actor, rp_transform)->position = V(10, 0, 0);
    rp_entity sword = hang(s, s.actor, "hand", V(0, 0, -1));
    rp_entity tip = hang(s, sword, NULL, V(0, 0.5, -1));
    assert_ok(rp_animation_play_once(s.world, s.actor, "swing", 0));
    tick(s, 30);
    assert_at(place_of(s, sword), 8, 1, 0);
    assert_at(place_of(s, tip), 7, 1.5, 0);
    rp_vec3 hand = drawn(s, HAND, 0.25f);
    assert_at(rp_pose_of_socket(s.world, sword, 0.25f).position, hand.x, hand.y, hand.z);
    RP_EDIT(s.world, s.actor, rp_transform)->position.y = 1;
    assert_at(place_of(s, tip), 7, 2.5, 0);
    assert_ok(rp_actor_set_world_transform(s.world, sword, rp_transform_at(V(9, 3, 0))));
    assert_at(RP_GET(s.world, sword, rp_transform)->position, 0, 1, 0);

    assert_ok(rp_time_set_scale(s.world, 0));
    animation_of(s)->time = 1;
    tick(s, 1);
    assert_at(place_of(s, sword), 10, 3, 1);
    stage_close(s);
}

TEST(a_rider_s_own_sockets_follow_whichever_was_hung_first) {
    stage s = stage_open(t, NULL);
    rp_entity rider = add_puppet(s, "rider", false);
    rp_entity lamp = hang(s, rider, "hand", V(0, 0, 0));
    assert_ok(rp_actor_attach_to_joint(s.world, rider, s.actor, "hand", RP_KEEP_LOCAL));
    assert_ok(rp_animation_play(s.world, s.actor, "swing", 0));
    tick(s, 30);
    assert_at(place_of(s, lamp), -2, 2, 0);
    assert_ok(rp_entity_despawn(s.world, rider));
    tick(s, 1);
    assert_false(rp_entity_is_alive(s.world, lamp));
    stage_close(s);
}

#define Grabber_FIELDS(F) F(entity, item, {0}) F(vec3, seen, {0, 0, 0})
RP_COMPONENT(Grabber);

static void grab(rp_context *cx, Grabber *self) {
    self->seen = RP_GET(cx->world, self->item, rp_world_transform)->position;
    assert_ok(rp_actor_set_parent(cx->world, self->item, cx->entity, RP_KEEP_WORLD));
    assert_string_equal(rp_actor_parent_joint(cx->world, self->item), "");
    assert_ok(rp_actor_attach_to_joint(cx->world, self->item, cx->entity, "hips", RP_KEEP_WORLD));
    assert_at(rp_actor_world_transform(cx->world, self->item).position, 0, 1, -1);
}
RP_BEHAVIOUR(Grabber, .start = grab);

TEST(hooks_see_sockets_in_place_from_the_first_and_change_them_at_once) {
    stage s = stage_open(t, NULL);
    assert_ok(rp_sim_add_behaviour(s.sim, &Grabber_behaviour));
    rp_entity item = hang(s, s.actor, "hand", V(0, 0, 0));
    RP_ADD(s.world, s.actor, Grabber)->item = item;
    tick(s, 1);
    assert_at(RP_GET(s.world, s.actor, Grabber)->seen, 0, 1, -1);
    assert_string_equal(rp_actor_parent_joint(s.world, item), "hips");
    assert_at(place_of(s, item), 0, 1, -1);
    assert_ok(rp_actor_set_parent(s.world, item, s.actor, RP_KEEP_LOCAL));
    tick(s, 1);
    assert_at(place_of(s, item), 0, 0, 2);
    stage_close(s);
}

TEST(a_socket_outlasts_a_change_of_model_and_waits_at_the_origin) {
    stage s = stage_open(t, NULL);
    const rp_model_node giant[] = {
        {"hand", RP_NO_INDEX, {{0, 5, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{{0}}}}};
    add_model(s, "asset://./models/giant", giant, 1, NULL, 0);
    rp_entity sword = hang(s, s.actor, "hand", V(1, 0, 0));
    rp_entity typo = hang(s, s.actor, "hnad", V(1, 0, 0));
    assert_ok(RP_REMOVE(s.world, s.actor, rp_animation));
    RP_EDIT(s.world, s.actor, Render)->model = (rp_asset){0};
    tick(s, 1);
    assert_at(place_of(s, sword), 1, 0, 0);
    assert_int_equal(t->diagnostic_count, 0);
    RP_EDIT(s.world, s.actor, Render)->model = rp_asset_make(s.world, "asset://./models/giant");
    tick(s, 5);
    assert_at(place_of(s, sword), 1, 5, 0);
    assert_at(place_of(s, typo), 1, 0, 0);
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_JOINT).message, "did you mean \"hand\"?");
    assert_int_equal(t->diagnostic_count, 0);
    RP_EDIT(s.world, s.actor, Render)->model = rp_asset_make(s.world, MODEL);
    tick(s, 1);
    assert_at(place_of(s, sword), 1, 1, -1);
    stage_close(s);
}

TEST(a_prefab_keeps_its_sockets) {
    stage s = stage_open(t, NULL);
    hang(s, s.actor, "hand", V(0, 0, 0));
    assert_ok(rp_prefab_define(s.world, "armed", s.actor));
    rp_entity copy = rp_prefab_spawn(s.world, "armed", &(rp_actor_desc){.position = {4, 0, 0}});
    tick(s, 1);
    assert_at(place_of(s, rp_actor_first_child(s.world, copy)), 4, 1, -1);
    stage_close(s);
}

#define Whim_FIELDS(F) F(entity, item, {0})
RP_COMPONENT(Whim);

static void act_on_whims(rp_context *cx, Whim *self) {
    rp_random *random = rp_context_random(cx);
    float share = rp_random_range(random, 0, 1);
    int whim = (int)rp_random_range(random, 0, 60);
    if (whim < 4) {
        assert_ok(rp_animation_set(cx->world, cx->entity, "pace", share));
    } else if (whim == 4) {
        assert_ok(rp_animation_trigger(cx->world, cx->entity, "turn"));
    } else if (whim == 5) {
        assert_ok(rp_animation_play_once(cx->world, cx->entity, "swing", share));
    } else if (whim == 6) {
        RP_EDIT(cx->world, cx->entity, rp_animation)->speed = share * 5 - 1;
    } else if (whim == 7) {
        assert_ok(rp_actor_set_parent(cx->world, self->item, (rp_entity){0}, RP_KEEP_WORLD));
    } else if (whim < 10) {
        assert_ok(
            rp_actor_attach_to_joint(cx->world, self->item, cx->entity, "hand", RP_KEEP_WORLD));
    }
}
RP_BEHAVIOUR(Whim, .update = act_on_whims);

static stage open_crowd(test *t, int count) {
    stage s = stage_open(t, rooted);
    assert_ok(rp_sim_add_behaviour(s.sim, &Whim_behaviour));
    for (int i = 0; i < count; i++) {
        rp_entity puppet = i ? add_puppet(s, NULL, true) : s.actor;
        rp_entity item = hang(s, puppet, "hand", V(0, 0, -1));
        RP_ADD(s.world, puppet, Whim)->item = item;
    }
    return s;
}

// What is derived from the world and left out of its hash: the pose, and world transforms.
typedef struct sight {
    rp_vec3 hand, item;
} sight;

static sight look(stage s) {
    rp_entity item = RP_GET(s.world, s.actor, Whim)->item;
    return (sight){drawn(s, HAND, 0.5f), RP_GET(s.world, item, rp_world_transform)->position};
}

TEST(it_all_repeats_from_any_moment_and_ends_on_the_committed_hash) {
    stage s = open_crowd(t, 12);
    for (int round = 0; round < 12; round++) {
        rp_checkpoint *middle = rp_world_checkpoint(s.world);
        assert_ok(rp_world_save(s.world, test_path(t, "middle.save")));
        sight before = look(s);
        tick(s, 23);
        uint64_t hash = rp_world_hash(s.world);

        stage other = open_crowd(t, 0);
        assert_ok(rp_world_load(other.world, test_path(t, "middle.save")));
        assert_ok(rp_world_restore(s.world, middle));
        rp_checkpoint_destroy(middle);
        for (int i = 0; i < 2; i++) {
            stage again = i ? other : s;
            sight now = look(again);
            assert_memory_equal(&now, &before, sizeof now);
            tick(again, 23);
            assert_true(rp_world_hash(again.world) == hash);
        }
        stage_close(other);
    }
    assert_int_equal(rp_world_hash(s.world), 0xa0f6f20dd8cef834u);
    stage_close(s);
}

TEST(a_steady_tick_allocates_nothing) {
    stage s = stage_open(t, rooted);
    assert_ok(RP_REMOVE(s.world, s.actor, Listener));
    hang(s, s.actor, "hand", V(0, 0, 0));
    assert_ok(rp_animation_set(s.world, s.actor, "pace", 1));
    tick(s, 60);
    long before = t->allocations;
    for (int i = 0; i < 100; i++) {
        assert_ok(rp_animation_set(s.world, s.actor, "pace", 1 - (float)i / 300));
        tick(s, 1);
        drawn(s, HAND, 0.5f);
    }
    assert_int_equal(t->allocations, before);
    stage_close(s);
}

TEST_MAIN(TEST_CASE(root_motion_moves_the_actor_the_script_or_the_pose),
          TEST_CASE(root_motion_follows_the_actor_s_rotation_and_scale_and_may_rise),
          TEST_CASE(root_motion_is_the_same_in_steps_of_any_size_and_backwards),
          TEST_CASE(root_motion_is_blended_as_the_pose_is),
          TEST_CASE(a_socket_carries_an_actor_and_its_descendants),
          TEST_CASE(a_rider_s_own_sockets_follow_whichever_was_hung_first),
          TEST_CASE(hooks_see_sockets_in_place_from_the_first_and_change_them_at_once),
          TEST_CASE(a_socket_outlasts_a_change_of_model_and_waits_at_the_origin),
          TEST_CASE(a_prefab_keeps_its_sockets),
          TEST_CASE(it_all_repeats_from_any_moment_and_ends_on_the_committed_hash),
          TEST_CASE(a_steady_tick_allocates_nothing))
