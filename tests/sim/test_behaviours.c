// The order of hooks, and what they may do to the world.
#include "reprise/checkpoint.h"
#include "sim/engine.h"
#include "support/test.h"
#include "world/engine.h"

#include <stdio.h>

// What a probe does in each hook besides logging: a test sets this.
typedef void reaction(rp_context *cx, const char *hook, const char *id);
static reaction *react;
static char log_text[4096];

static void note(rp_context *cx, const char *hook) {
    const rp_actor *actor = RP_GET(cx->world, cx->entity, rp_actor);
    const char *id = actor ? rp_string_text(cx->world, actor->id) : "plain";
    size_t length = strlen(log_text);
    snprintf(log_text + length, sizeof log_text - length, "%s:%s ", hook, id);
    if (react) {
        react(cx, hook, id);
    }
}

#define LOGGING_HOOK(T, hook, label) \
    static void T##_##hook(rp_context *cx, T *self) { \
        (void)self; \
        note(cx, label); \
    }

#define Probe_FIELDS(F) F(i32, updates, 0)
RP_COMPONENT(Probe);
LOGGING_HOOK(Probe, awake, "awake")
LOGGING_HOOK(Probe, start, "start")
LOGGING_HOOK(Probe, late_update, "late")
LOGGING_HOOK(Probe, on_destroy, "destroy")

static void probe_update(rp_context *cx, Probe *self) {
    note(cx, "update");
    self->updates++; // After the reaction, which must not have moved it.
}

static void probe_collide(rp_context *cx, Probe *self, const rp_collision *collision) {
    (void)self;
    note(cx, collision->speed == 3 ? "hit" : "wrong");
}

RP_BEHAVIOUR(Probe, .awake = Probe_awake, .start = Probe_start, .update = probe_update,
             .late_update = Probe_late_update, .on_collision = probe_collide,
             .on_destroy = Probe_on_destroy);

RP_MARKER(Early, .storage = RP_STORAGE_ATTACHABLE);
LOGGING_HOOK(Early, update, "pre")
RP_BEHAVIOUR(Early, .update = Early_update, .group = RP_GROUP_PRE_PHYSICS);

RP_MARKER(Urgent);
LOGGING_HOOK(Urgent, update, "urgent")
RP_BEHAVIOUR(Urgent, .update = Urgent_update, .priority = 1);

#define Glow_FIELDS(F) F(f32, level, 0)
RP_COMPONENT(Glow, .presentation = true);

static void glow_frame(rp_frame_context *cx, const Glow *self) {
    RP_EDIT(cx->world, cx->entity, Glow)->level = self->level + cx->dt;
    assert_null(RP_EDIT(cx->world, cx->entity, rp_transform));
    assert_null(RP_ADD(cx->world, cx->entity, Urgent));
    assert_int_equal(rp_entity_despawn(cx->world, cx->entity), RP_REFUSED);
    assert_true(rp_entity_is_null(rp_actor_spawn(cx->world, NULL)));
}
RP_BEHAVIOUR(Glow, .frame = glow_frame);

RP_MODULE(probes);

static rp_sim *make_sim(test *t, reaction *chosen) {
    react = chosen;
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    require(sim);
    assert_ok(rp_sim_add_module(sim, &probes_module));
    return sim;
}

static rp_entity spawn_probe(rp_world *world, const char *id, const char *parent) {
    return rp_actor_spawn(world, &(rp_actor_desc){.id = id,
                                                  .parent = rp_actor_find(world, parent),
                                                  .components = &RP_DEFAULT(Probe),
                                                  .component_count = 1});
}

static const char *tick(rp_sim *sim) {
    log_text[0] = '\0';
    assert_ok(rp_sim_tick(sim));
    return log_text;
}

static bool is(const char *hook, const char *id, const char *wanted) {
    char joined[64];
    snprintf(joined, sizeof joined, "%s:%s", hook, id);
    return strcmp(joined, wanted) == 0;
}

static rp_status collide(void *user, float dt) {
    (void)dt;
    rp_entity a = rp_actor_find(rp_sim_world(user), "a");
    return rp_sim_queue_collision(user, a, &(rp_collision){.speed = 3});
}

static void do_nothing(void *user) {
    (void)user;
}

TEST(hooks_run_in_the_order_of_the_tick) {
    rp_sim *sim = make_sim(t, NULL);
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_sim_extend(sim, (rp_sim_extension){.name = "",
                                                    .phase = RP_PHASE_PHYSICS,
                                                    .step = collide,
                                                    .destroy = do_nothing,
                                                    .user = sim}));
    spawn_probe(world, "a", NULL);
    rp_entity b = spawn_probe(world, "b", NULL);
    RP_ADD(world, b, Early);
    RP_ADD(world, b, Urgent);
    // The table of b comes first, since "urgent" sorts before "world_transform".
    assert_string_equal(tick(sim), "awake:a awake:b start:a start:b pre:b hit:a urgent:b update:b "
                                   "update:a late:b late:a ");
    assert_string_equal(tick(sim), "pre:b hit:a urgent:b update:b update:a late:b late:a ");
    rp_sim_destroy(sim);
}

static void despawn_in_awake(rp_context *cx, const char *hook, const char *id) {
    if (is(hook, id, "awake:a")) {
        rp_entity_despawn(cx->world, cx->entity);
        assert_false(rp_entity_is_alive(cx->world, cx->entity));
    }
}

TEST(an_actor_that_despawns_itself_in_awake_gets_no_start_and_one_on_destroy) {
    rp_sim *sim = make_sim(t, despawn_in_awake);
    rp_entity a = spawn_probe(rp_sim_world(sim), "a", NULL);
    assert_string_equal(tick(sim), "awake:a destroy:a ");
    assert_false(rp_entity_is_alive(rp_sim_world(sim), a));
    assert_string_equal(tick(sim), "");
    rp_sim_destroy(sim);
}

static void spawn_many(rp_context *cx, const char *hook, const char *id) {
    if (is(hook, id, "update:a") && cx->tick == 0) {
        rp_entity first = spawn_probe(cx->world, "b", "a");
        Probe *kept = RP_EDIT(cx->world, first, Probe);
        for (int i = 0; i < 1000; i++) {
            rp_actor_spawn(cx->world, &(rp_actor_desc){.parent = first});
        }
        RP_ADD(cx->world, cx->entity, Urgent);
        kept->updates = 40;
        assert_true(rp_entity_equals(rp_actor_find(cx->world, "b"), first));
    }
}

TEST(a_spawn_is_usable_at_once_moves_no_pointer_and_updates_after_its_start) {
    rp_sim *sim = make_sim(t, spawn_many);
    rp_world *world = rp_sim_world(sim);
    rp_entity a = spawn_probe(world, "a", NULL);
    assert_string_equal(tick(sim), "awake:a start:a update:a late:a ");
    assert_string_equal(tick(sim), "awake:b start:b urgent:a update:a update:b late:a late:b ");
    assert_int_equal(RP_GET(world, a, Probe)->updates, 2);
    assert_int_equal(RP_GET(world, rp_actor_find(world, "b"), Probe)->updates, 41);
    rp_sim_destroy(sim);
}

static void get_rid_of_the_rest(rp_context *cx, const char *hook, const char *id) {
    if (is(hook, id, "update:a") && cx->tick == 1) {
        rp_entity_despawn(cx->world, rp_actor_find(cx->world, "b"));
        rp_actor_set_active(cx->world, rp_actor_find(cx->world, "c"), false);
        RP_REMOVE(cx->world, rp_actor_find(cx->world, "d"), Probe);
        assert_false(rp_entity_is_null(rp_actor_spawn(cx->world, &(rp_actor_desc){.id = "b"})));
        assert_int_equal(rp_query_count(RP_QUERY(cx->world, RP_READ(Probe))), 3);
    }
}

TEST(what_an_earlier_hook_despawned_switched_off_or_removed_gets_no_update) {
    rp_sim *sim = make_sim(t, get_rid_of_the_rest);
    const char *ids[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < RP_COUNT(ids); i++) {
        spawn_probe(rp_sim_world(sim), ids[i], NULL);
    }
    tick(sim);
    assert_string_equal(tick(sim), "update:a late:a destroy:d destroy:b ");
    assert_string_equal(tick(sim), "update:a late:a ");
    rp_sim_destroy(sim);
}

static void take_parent_along(rp_context *cx, const char *hook, const char *id) {
    if (is(hook, id, "destroy:leaf")) {
        rp_entity parent = rp_actor_parent(cx->world, cx->entity);
        assert_true(RP_HAS(cx->world, parent, Probe));
        assert_false(rp_entity_is_alive(cx->world, parent));
    }
    if (is(hook, id, "destroy:branch")) {
        rp_entity_despawn(cx->world, rp_actor_parent(cx->world, cx->entity));
        spawn_probe(cx->world, "heir", NULL);
    }
}

TEST(on_destroy_goes_children_first_reads_links_and_may_spawn_or_despawn_its_parent) {
    rp_sim *sim = make_sim(t, take_parent_along);
    rp_world *world = rp_sim_world(sim);
    spawn_probe(world, "root", NULL);
    rp_entity branch = spawn_probe(world, "branch", "root");
    spawn_probe(world, "leaf", "branch");
    spawn_probe(world, "twig", "branch");
    tick(sim);
    rp_entity_despawn(world, branch);
    assert_string_equal(tick(sim), "update:root late:root destroy:leaf destroy:twig destroy:branch "
                                   "destroy:root ");
    assert_string_equal(tick(sim), "awake:heir start:heir update:heir late:heir ");
    assert_int_equal(rp_world_entity_count(world), 1);
    rp_sim_destroy(sim);
}

TEST(an_entity_despawned_before_its_first_tick_gets_awake_and_on_destroy) {
    rp_sim *sim = make_sim(t, NULL);
    rp_entity_despawn(rp_sim_world(sim), RP_SPAWN(rp_sim_world(sim), RP_DEFAULT(Probe)));
    assert_string_equal(tick(sim), "awake:plain destroy:plain ");
    rp_sim_destroy(sim);
}

TEST(start_waits_until_the_actor_is_active) {
    rp_sim *sim = make_sim(t, NULL);
    rp_world *world = rp_sim_world(sim);
    rp_entity parent = rp_actor_spawn(world, &(rp_actor_desc){.id = "parent", .inactive = true});
    spawn_probe(world, "a", "parent");
    assert_string_equal(tick(sim), "awake:a ");
    assert_string_equal(tick(sim), "");
    assert_ok(rp_actor_set_active(world, parent, true));
    assert_string_equal(tick(sim), "start:a update:a late:a ");
    rp_sim_destroy(sim);
}

static void multiply(rp_context *cx, const char *hook, const char *id) {
    (void)id;
    if (strcmp(hook, "destroy") == 0) {
        rp_entity_despawn(cx->world, spawn_probe(cx->world, "", NULL));
    } else if (strcmp(hook, "start") == 0) {
        spawn_probe(cx->world, "", NULL);
    }
}

TEST(hooks_that_call_for_more_hooks_for_ever_do_not_hold_up_the_tick) {
    rp_sim *sim = make_sim(t, multiply);
    spawn_probe(rp_sim_world(sim), "a", NULL);
    rp_entity_despawn(rp_sim_world(sim), spawn_probe(rp_sim_world(sim), "b", NULL));
    tick(sim);
    size_t actors = rp_actor_count(rp_sim_world(sim));
    assert_int_equal(actors, 1 + 8); // Eight rounds of start, each of which spawned one.
    assert_contains(tick(sim), "destroy:");
    assert_true(rp_actor_count(rp_sim_world(sim)) > actors);
    rp_sim_destroy(sim);
}

TEST(a_restore_or_a_load_repeats_no_hook_and_loses_none) {
    rp_sim *sim = make_sim(t, NULL);
    rp_world *world = rp_sim_world(sim);
    spawn_probe(world, "old", NULL);
    rp_entity gone = spawn_probe(world, "gone", "old");
    rp_entity plain = spawn_probe(world, "stripped", NULL);
    tick(sim);
    spawn_probe(world, "new", NULL);
    rp_entity_despawn(world, gone);
    RP_REMOVE(world, plain, Probe);
    rp_checkpoint *checkpoint = rp_world_checkpoint(world);
    assert_ok(rp_world_save(world, test_path(t, "middle.save")));
    const char *expected = "awake:new start:new update:old update:new late:old late:new "
                           "destroy:stripped destroy:gone ";
    assert_string_equal(tick(sim), expected);
    uint64_t hash = rp_world_hash(world);
    assert_ok(rp_world_restore(world, checkpoint));
    assert_string_equal(tick(sim), expected);
    assert_int_equal(rp_world_hash(world), hash);
    rp_sim_destroy(sim);

    sim = make_sim(t, NULL);
    assert_ok(rp_world_load(rp_sim_world(sim), test_path(t, "middle.save")));
    assert_string_equal(tick(sim), expected);
    assert_int_equal(rp_world_hash(rp_sim_world(sim)), hash);
    rp_sim_destroy(sim);
}

static void overstep(rp_context *cx, const char *hook, const char *id) {
    if (is(hook, id, "update:a") && cx->tick == 1) {
        assert_null(RP_GET(cx->world, cx->entity, Glow));
        assert_null(rp_world_checkpoint(cx->world));
    }
}

TEST(frame_hooks_write_only_presentation_state_and_the_simulation_cannot_read_it) {
    rp_sim *sim = make_sim(t, overstep);
    rp_world *world = rp_sim_world(sim);
    rp_entity a = spawn_probe(world, "a", NULL);
    RP_ADD(world, a, Glow);
    tick(sim);
    uint64_t hash = rp_world_hash(world);
    rp_sim_run_frame_hooks(sim, (rp_frame_context){.dt = 0.5f});
    assert_true(RP_GET(world, a, Glow)->level == 0.5f);
    assert_int_equal(rp_world_hash_afresh(world), hash);
    tick(sim);
    for (int i = 0; i < 6; i++) {
        take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    }
    rp_sim_destroy(sim);
}

static uint32_t draws[2];

static void draw(rp_context *cx, const char *hook, const char *id) {
    uint32_t first = rp_random_u32(rp_context_random(cx));
    assert_int_not_equal(rp_random_u32(rp_context_random(cx)), first);
    if (is(hook, id, "update:a") || is(hook, id, "late:a")) {
        draws[hook[0] == 'l'] = first;
    }
}

static uint32_t first_draw(test *t, int ticks, bool crowded) {
    rp_sim *sim = make_sim(t, draw);
    rp_world *world = rp_sim_world(sim);
    if (crowded) {
        spawn_probe(world, "other", NULL);
    }
    RP_ADD(world, rp_actor_spawn(world, &(rp_actor_desc){.id = "a", .uid = 5}), Probe);
    for (int i = 0; i < ticks; i++) {
        tick(sim);
    }
    assert_int_not_equal(draws[0], draws[1]);
    rp_sim_destroy(sim);
    return draws[0];
}

TEST(a_hooks_random_numbers_depend_on_the_tick_and_not_on_other_actors) {
    assert_int_equal(first_draw(t, 1, false), first_draw(t, 1, true));
    assert_int_not_equal(first_draw(t, 1, false), first_draw(t, 2, false));
}

TEST(a_module_for_another_abi_is_refused) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    rp_module old = probes_module;
    old.abi_version++;
    assert_int_equal(rp_sim_add_module(sim, &old), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_BAD_MODULE).message, "ABI version");
    assert_null(rp_world_find_type(rp_sim_world(sim), "probe"));
    rp_sim_destroy(sim);
}

TEST(a_replacement_awakes_after_the_on_destroy_of_what_it_replaced) {
    rp_sim *sim = make_sim(t, NULL);
    rp_entity a = spawn_probe(rp_sim_world(sim), "a", NULL);
    tick(sim);
    RP_REMOVE(rp_sim_world(sim), a, Probe);
    RP_ADD(rp_sim_world(sim), a, Probe);
    assert_string_equal(tick(sim), "destroy:a ");
    assert_string_equal(tick(sim), "awake:a start:a update:a late:a ");
    rp_sim_destroy(sim);
}

TEST(a_saved_component_that_has_since_gained_a_behaviour_awakes_and_starts) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    spawn_probe(rp_sim_world(sim), "a", NULL);
    assert_ok(rp_world_save(rp_sim_world(sim), test_path(t, "plain.save")));
    rp_sim_destroy(sim);
    sim = make_sim(t, NULL);
    assert_ok(rp_world_load(rp_sim_world(sim), test_path(t, "plain.save")));
    assert_string_equal(tick(sim), "awake:a start:a update:a late:a ");
    rp_sim_destroy(sim);
}

static void despawn_and_draw(rp_context *cx, const char *hook, const char *id) {
    if (is(hook, id, "update:a")) {
        rp_entity_despawn(cx->world, cx->entity);
        draw(cx, hook, id);
    }
}

TEST(a_hook_draws_the_same_numbers_after_despawning_its_actor) {
    uint32_t expected = first_draw(t, 1, false);
    rp_sim *sim = make_sim(t, despawn_and_draw);
    rp_world *world = rp_sim_world(sim);
    RP_ADD(world, rp_actor_spawn(world, &(rp_actor_desc){.id = "a", .uid = 5}), Probe);
    draws[0] = 0;
    tick(sim);
    assert_int_equal(draws[0], expected);
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(hooks_run_in_the_order_of_the_tick),
          TEST_CASE(an_actor_that_despawns_itself_in_awake_gets_no_start_and_one_on_destroy),
          TEST_CASE(a_spawn_is_usable_at_once_moves_no_pointer_and_updates_after_its_start),
          TEST_CASE(what_an_earlier_hook_despawned_switched_off_or_removed_gets_no_update),
          TEST_CASE(on_destroy_goes_children_first_reads_links_and_may_spawn_or_despawn_its_parent),
          TEST_CASE(an_entity_despawned_before_its_first_tick_gets_awake_and_on_destroy),
          TEST_CASE(start_waits_until_the_actor_is_active),
          TEST_CASE(hooks_that_call_for_more_hooks_for_ever_do_not_hold_up_the_tick),
          TEST_CASE(a_restore_or_a_load_repeats_no_hook_and_loses_none),
          TEST_CASE(frame_hooks_write_only_presentation_state_and_the_simulation_cannot_read_it),
          TEST_CASE(a_hooks_random_numbers_depend_on_the_tick_and_not_on_other_actors),
          TEST_CASE(a_module_for_another_abi_is_refused),
          TEST_CASE(a_replacement_awakes_after_the_on_destroy_of_what_it_replaced),
          TEST_CASE(a_saved_component_that_has_since_gained_a_behaviour_awakes_and_starts),
          TEST_CASE(a_hook_draws_the_same_numbers_after_despawning_its_actor))
