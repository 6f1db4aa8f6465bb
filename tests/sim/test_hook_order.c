// The exact order of every hook, as docs/simulation.md states it.
#include "reprise/domain.h"
#include "sim/stage.h"

typedef void reaction(rp_context *cx, const char *call);
static reaction *react;
static bool logs_updates;

static void note(rp_context *cx, const char *hook) {
    char call[64];
    snprintf(call, sizeof call, "%s:%s", hook, id_of(cx->world, cx->entity));
    if (logs_updates || !strstr(hook, "update")) {
        log_add("%s ", call);
    }
    if (react) {
        react(cx, call);
    }
}

#define Probe_FIELDS(F) F(u8, value, 0) F(u32, after_padding, 0)
RP_COMPONENT(Probe);
RP_EMPTY_MESSAGE(Ping);
RP_EMPTY_MESSAGE(Alarm);

#define LOGGING(hook) \
    static void probe_##hook(rp_context *cx, Probe *self) { \
        (void)self; \
        note(cx, #hook); \
    }
#define LOGGING_EVENT(hook, Event, label) \
    static void probe_##hook(rp_context *cx, Probe *self, const Event *event) { \
        (void)self; \
        (void)event; \
        note(cx, label); \
    }
LOGGING(awake)
LOGGING(on_enable)
LOGGING(start)
LOGGING(fixed_update)
LOGGING(update)
LOGGING(late_update)
LOGGING(on_disable)
LOGGING(on_destroy)
LOGGING_EVENT(on_collision, rp_collision, "on_collision")
LOGGING_EVENT(on_collision_exit, rp_collision, "on_collision_exit")
LOGGING_EVENT(on_animation_event, rp_animation_event, rp_string_text(cx->world, event->name))
LOGGING_EVENT(on_message, rp_message, event->type->name)

static void probe_on_changed(rp_context *cx, Probe *self, const Probe *before) {
    log_add("%d>%d:", before->value, self->value);
    note(cx, "on_changed");
}

RP_BEHAVIOUR(Probe, .awake = probe_awake, .on_enable = probe_on_enable, .start = probe_start,
             .fixed_update = probe_fixed_update, .update = probe_update,
             .late_update = probe_late_update, .on_collision = probe_on_collision,
             .on_collision_exit = probe_on_collision_exit,
             .on_animation_event = probe_on_animation_event, .on_message = probe_on_message,
             .on_changed = probe_on_changed, .on_disable = probe_on_disable,
             .on_destroy = probe_on_destroy);

#define IN_GROUP(T, GROUP, label) \
    RP_MARKER(T); \
    static void T##_update(rp_context *cx, T *self) { \
        (void)self; \
        note(cx, label); \
    } \
    RP_BEHAVIOUR(T, .update = T##_update, .group = (GROUP))
IN_GROUP(Before, RP_GROUP_PRE_PHYSICS, "pre_physics");
IN_GROUP(After, RP_GROUP_POST_PHYSICS, "post_physics");
IN_GROUP(Last, RP_GROUP_POST_UPDATE, "post_update");

RP_MODULE(probes);

static rp_sim *make_sim(test *t) {
    react = NULL;
    logs_updates = false;
    return sim_of(t, &probes_module);
}

// root has the children a and b, and a has the child a1. All have started.
static rp_sim *make_family(test *t) {
    rp_sim *sim = make_sim(t);
    const char *ids[][2] = {{"root", NULL}, {"a", "root"}, {"a1", "a"}, {"b", "root"}};
    for (size_t i = 0; i < RP_COUNT(ids); i++) {
        spawn(rp_sim_world(sim), ids[i][0], ids[i][1], RP_DEFAULT(Probe));
    }
    assert_string_equal(run_thrice(t, sim, &probes_module, 1),
                        "awake:root awake:a awake:a1 awake:b "
                        "on_enable:root on_enable:a on_enable:a1 on_enable:b "
                        "start:root start:a start:a1 start:b ");
    return sim;
}

#define FIND(id) rp_actor_find(world, id)
#define NEXT_TICK(expected) assert_string_equal(run_thrice(t, sim, &probes_module, 1), expected)

static rp_status collide(void *user, float dt) {
    (void)dt;
    rp_entity a = rp_actor_find(rp_sim_world(user), "a");
    log_add("physics ");
    assert_ok(rp_sim_queue_collision(user, a, &(rp_collision){0}));
    return rp_sim_queue_collision_exit(user, a, &(rp_collision){0});
}

static void do_nothing(void *user) {
    (void)user;
}

static void do_everything(rp_context *cx, const char *call) {
    if (strcmp(call, "update:a") == 0) {
        RP_SEND(cx, cx->entity, Ping);
        RP_AFTER(cx, 0, Alarm);
        RP_SEND(cx, cx->entity, rp_animation_event, .name = rp_string_make(cx->world, "footstep"));
        RP_EDIT(cx->world, cx->entity, Probe)->value = 7;
    } else if (strcmp(call, "on_changed:a") == 0) {
        rp_entity_despawn(cx->world, cx->entity);
    }
}

static void game_start(rp_context *cx) {
    log_add("game_start:%d ", rp_entity_equals(cx->entity, RP_THE_GAME));
}

static void game_tick(rp_context *cx) {
    (void)cx;
    log_add("game_tick ");
}

TEST(one_tick_calls_every_hook_in_order) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_sim_add_game(sim, &(rp_game){.start = game_start, .tick = game_tick}));
    assert_ok(rp_sim_extend(
        sim, (rp_sim_extension){.name = "", .step = collide, .destroy = do_nothing, .user = sim}));
    rp_entity a = spawn(world, "a", NULL, RP_DEFAULT(Probe));
    RP_ADD(world, a, Before);
    RP_ADD(world, a, After);
    RP_ADD(world, a, Last);
    react = do_everything;
    logs_updates = true;
    assert_string_equal(run(sim, 1),
                        "awake:a on_enable:a start:a game_start:1 pre_physics:a physics "
                        "on_collision:a on_collision_exit:a post_physics:a fixed_update:a update:a "
                        "footstep:a post_update:a late_update:a game_tick alarm:a ping:a "
                        "0>7:on_changed:a on_disable:a on_destroy:a ");
    assert_string_equal(run(sim, 1), "physics game_tick ");
    rp_sim_destroy(sim);
}

TEST(spawning_disabling_reparenting_and_despawning) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);

    assert_ok(rp_actor_set_active(world, FIND("b"), false));
    NEXT_TICK("on_disable:b ");
    assert_ok(rp_actor_set_active(world, FIND("root"), false));
    NEXT_TICK("on_disable:a1 on_disable:a on_disable:root ");

    spawn(world, "late", "a", RP_DEFAULT(Probe));
    NEXT_TICK("awake:late ");
    NEXT_TICK("");
    assert_ok(rp_actor_set_parent(world, FIND("a"), (rp_entity){0}, RP_KEEP_WORLD));
    NEXT_TICK("on_enable:a on_enable:a1 on_enable:late start:late ");

    assert_ok(rp_actor_set_active(world, FIND("root"), true));
    NEXT_TICK("on_enable:root "); // b is still off by its own switch.
    assert_ok(rp_actor_set_parent(world, FIND("a"), FIND("root"), RP_KEEP_LOCAL));
    NEXT_TICK("");
    assert_ok(rp_actor_set_parent(world, FIND("late"), FIND("b"), RP_KEEP_LOCAL));
    NEXT_TICK("on_disable:late ");

    assert_ok(rp_entity_despawn(world, FIND("root")));
    NEXT_TICK("on_disable:a1 on_disable:a on_disable:root "
              "on_destroy:late on_destroy:b on_destroy:a1 on_destroy:a on_destroy:root ");
    assert_int_equal(rp_world_entity_count(world), 0);
    rp_sim_destroy(sim);
}

static void switch_a_on(rp_context *cx, const char *call) {
    if (strcmp(call, "fixed_update:b") == 0) {
        rp_actor_set_active(cx->world, rp_actor_find(cx->world, "a"), true);
    }
}

TEST(an_actor_that_is_switched_on_gets_no_hook_before_on_enable) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    spawn(world, "a", NULL, RP_DEFAULT(Probe));
    spawn(world, "b", NULL, RP_DEFAULT(Probe));
    run(sim, 1);
    logs_updates = true;
    rp_actor_set_active(world, FIND("a"), false);
    NEXT_TICK("fixed_update:b update:b late_update:b on_disable:a ");
    react = switch_a_on;
    NEXT_TICK("fixed_update:b update:b late_update:b ");
    NEXT_TICK("on_enable:a fixed_update:b fixed_update:a update:b update:a late_update:b "
              "late_update:a ");
    rp_sim_destroy(sim);
}

TEST(switching_off_and_on_within_a_tick_calls_nothing) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    rp_actor_set_active(world, FIND("root"), false);
    rp_actor_set_active(world, FIND("root"), true);
    NEXT_TICK("");
    rp_sim_destroy(sim);
}

static void switch_self_off(rp_context *cx, const char *call) {
    if (strcmp(call, "on_enable:a") == 0) {
        rp_actor_set_active(cx->world, cx->entity, false);
    }
}

TEST(an_actor_that_switches_itself_off_in_on_enable_starts_later) {
    rp_sim *sim = make_sim(t);
    rp_world *world = rp_sim_world(sim);
    spawn(world, "a", NULL, RP_DEFAULT(Probe));
    react = switch_self_off;
    NEXT_TICK("awake:a on_enable:a on_disable:a ");
    react = NULL;
    rp_actor_set_active(world, FIND("a"), true);
    NEXT_TICK("on_enable:a start:a ");
    rp_sim_destroy(sim);
}

static void fight_the_switch(rp_context *cx, const char *call) {
    if (strcmp(call, "on_disable:b") == 0 || strcmp(call, "on_enable:b") == 0) {
        rp_actor_set_active(cx->world, cx->entity, call[3] == 'd');
    }
}

TEST(hooks_that_undo_each_other_alternate_and_the_tick_ends) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    react = fight_the_switch;
    rp_actor_set_active(world, FIND("b"), false);
    NEXT_TICK("on_disable:b ");
    NEXT_TICK("on_enable:b on_disable:b ");
    rp_sim_destroy(sim);
}

TEST(a_removed_component_is_disabled_only_if_it_was_enabled) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    rp_actor_set_active(world, FIND("b"), false);
    run(sim, 1);
    RP_REMOVE(world, FIND("a"), Probe);
    RP_REMOVE(world, FIND("b"), Probe);
    RP_ADD(world, FIND("b"), Probe);
    rp_actor_set_active(world, FIND("b"), true);
    NEXT_TICK("on_disable:a on_destroy:a on_destroy:b ");
    NEXT_TICK("awake:b on_enable:b start:b ");
    rp_sim_destroy(sim);
}

TEST(on_changed_follows_values_and_not_writes) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    RP_EDIT(world, FIND("a"), Probe)->value = 0;
    ((char *)RP_EDIT(world, FIND("b"), Probe))[1] = 1; // Padding.
    NEXT_TICK("");
    RP_EDIT(world, FIND("a"), Probe)->value = 1;
    RP_EDIT(world, FIND("a"), Probe)->value = 2;
    NEXT_TICK("0>2:on_changed:a ");
    NEXT_TICK("");

    rp_actor_set_active(world, FIND("b"), false);
    RP_EDIT(world, FIND("b"), Probe)->value = 3;
    NEXT_TICK("on_disable:b ");
    rp_actor_set_active(world, FIND("b"), true);
    NEXT_TICK("on_enable:b 0>3:on_changed:b ");
    rp_sim_destroy(sim);
}

static void hide_a1_for_a_moment(rp_context *cx, const char *call) {
    if (strcmp(call, "on_changed:a") == 0 || strcmp(call, "on_changed:b") == 0) {
        rp_actor_set_active(cx->world, rp_actor_find(cx->world, "a1"), call[11] == 'b');
    }
}

TEST(a_change_that_cannot_be_told_at_once_is_told_in_the_next_tick) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    RP_ADD(world, FIND("a1"), After); // Each is then in a table of its own, in this order.
    RP_ADD(world, FIND("a"), Before);
    RP_ADD(world, FIND("a"), After);
    run(sim, 1);
    RP_EDIT(world, FIND("a"), Probe)->value = 1;
    RP_EDIT(world, FIND("a1"), Probe)->value = 2;
    RP_EDIT(world, FIND("b"), Probe)->value = 3;
    react = hide_a1_for_a_moment;
    assert_contains(run(sim, 1), "0>1:on_changed:a 0>3:on_changed:b ");
    assert_contains(run(sim, 1), "0>2:on_changed:a1");
    rp_sim_destroy(sim);
}

TEST(the_purge_takes_the_switched_off_then_the_removed_then_the_despawned) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    rp_entity_despawn(world, FIND("a"));
    RP_REMOVE(world, FIND("root"), Probe);
    rp_actor_set_active(world, FIND("b"), false);
    NEXT_TICK("on_disable:b on_disable:root on_destroy:root "
              "on_disable:a1 on_disable:a on_destroy:a1 on_destroy:a ");
    rp_sim_destroy(sim);
}

TEST(a_domain_gates_where_an_actor_is_active) {
    rp_sim *sim = make_family(t);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_actor_set_domain(world, FIND("a"), RP_DOMAIN_CLIENT));
    assert_ok(rp_actor_set_domain(world, FIND("b"), RP_DOMAIN_SERVER));
    NEXT_TICK("");
    assert_ok(rp_world_set_domain(world, RP_DOMAIN_SERVER));
    NEXT_TICK("on_disable:a1 on_disable:a ");
    assert_ok(rp_world_set_domain(world, RP_DOMAIN_CLIENT));
    NEXT_TICK("on_enable:a on_enable:a1 on_disable:b ");
    assert_false(rp_actor_is_active(
        world, rp_actor_spawn(world, &(rp_actor_desc){.domain = RP_DOMAIN_SERVER})));
    assert_int_equal(rp_world_set_domain(world, (rp_domain)7), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    rp_sim_destroy(sim);
}

#define TRIES_TO_SPAWN(hook) \
    static void hook(rp_world *world) { \
        log_add(#hook ":%d ", !rp_entity_is_null(rp_actor_spawn(world, NULL))); \
    }
TRIES_TO_SPAWN(launch)
TRIES_TO_SPAWN(attach)
TRIES_TO_SPAWN(detach)
TRIES_TO_SPAWN(terminate)

TEST(only_launch_of_the_hooks_outside_ticks_may_change_the_world) {
    rp_sim *sim = make_sim(t);
    rp_game game = {.launch = launch,
                    .on_world_attach = attach,
                    .on_world_detach = detach,
                    .terminate = terminate};
    assert_ok(rp_sim_add_game(sim, &game));
    assert_int_equal(rp_sim_add_game(sim, &game), RP_BAD_INPUT);
    take_diagnostic(t, RP_CODE_BAD_DECLARATION);
    log_text[0] = '\0';
    for (int twice = 0; twice < 2; twice++) {
        assert_ok(rp_sim_launch(sim));
        rp_sim_attach(sim);
    }
    rp_sim_terminate(sim);
    rp_sim_terminate(sim);
    assert_string_equal(log_text, "launch:1 attach:0 detach:0 terminate:0 ");
    for (int refused = 0; refused < 3; refused++) {
        take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    }
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(one_tick_calls_every_hook_in_order),
          TEST_CASE(spawning_disabling_reparenting_and_despawning),
          TEST_CASE(an_actor_that_is_switched_on_gets_no_hook_before_on_enable),
          TEST_CASE(switching_off_and_on_within_a_tick_calls_nothing),
          TEST_CASE(an_actor_that_switches_itself_off_in_on_enable_starts_later),
          TEST_CASE(hooks_that_undo_each_other_alternate_and_the_tick_ends),
          TEST_CASE(a_removed_component_is_disabled_only_if_it_was_enabled),
          TEST_CASE(on_changed_follows_values_and_not_writes),
          TEST_CASE(a_change_that_cannot_be_told_at_once_is_told_in_the_next_tick),
          TEST_CASE(the_purge_takes_the_switched_off_then_the_removed_then_the_despawned),
          TEST_CASE(a_domain_gates_where_an_actor_is_active),
          TEST_CASE(only_launch_of_the_hooks_outside_ticks_may_change_the_world))
