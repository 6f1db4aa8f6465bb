// Random operations, checkpoints, restores and saves, against a naive model of the world.
//
// The model is a plain array that is copied whole. Beside the world runs a twin that is rebuilt
// from saves, and so shares no history with it: their hashes must agree.
#include "reprise/random.h"
#include "world/engine.h"
#include "world/fixtures.h"
#include "world/lifecycle.h"
#include "world/save.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_THINGS = 6000,
    KEPT_CHECKPOINTS = 6,
    NONE = -1,
};

typedef struct thing {
    rp_entity entity;
    bool is_alive, is_actor, is_switched_on;
    bool has_health, has_poison, has_note, is_frozen;
    int hp, rate, note;
    int parent;
    long attached_at; // Orders siblings.
    rp_transform local;
} thing;

typedef struct model {
    thing things[MOST_THINGS];
    int count;
    long clock;
    int64_t points;
} model;

typedef struct kept {
    rp_checkpoint *checkpoint;
    model *model;
    uint64_t hash;
} kept;

typedef struct trial {
    test *t;
    rp_world *world;
    rp_commands *commands; // Null while changes are made directly.
    model *model;
    rp_random random;
    kept kept[KEPT_CHECKPOINTS];
} trial;

static int roll(trial *run, int sides) {
    return rp_random_int(&run->random, 0, sides);
}

// Any entity there has been, so that dead handles get used too.
static thing *pick(trial *run) {
    return &run->model->things[roll(run, run->model->count)];
}

static bool is_under(const model *state, const thing *child, const thing *ancestor) {
    while (child != ancestor && child->parent != NONE) {
        child = &state->things[child->parent];
    }
    return child == ancestor;
}

static bool is_active(const model *state, const thing *it) {
    return !it->is_actor || (it->is_switched_on &&
                             (it->parent == NONE || is_active(state, &state->things[it->parent])));
}

static rp_transform in_world(const model *state, const thing *it) {
    return it->parent == NONE
               ? it->local
               : rp_transform_compose(in_world(state, &state->things[it->parent]), it->local);
}

static rp_transform random_transform(trial *run) {
    rp_vec3 v = {rp_random_range(&run->random, -2, 2), rp_random_range(&run->random, -2, 2),
                 rp_random_range(&run->random, 0.5f, 1.5f)};
    return (rp_transform){v, rp_quat_normalize((rp_quat){v.y, v.z, v.x, 1}), {v.z, 1, 2 - v.z}};
}

static thing *add_thing(trial *run) {
    thing *it = &run->model->things[run->model->count++];
    *it = (thing){.is_alive = true, .parent = NONE, .is_switched_on = true};
    return it;
}

static void spawn_plain(trial *run) {
    enum {
        MOST = 300
    };
    int count = roll(run, 12) == 0 ? 1 + roll(run, MOST) : 1;
    Health values[MOST];
    rp_entity entities[MOST];
    for (int i = 0; i < count; i++) {
        values[i].hp = roll(run, 1000);
    }
    if (count == 1) {
        entities[0] = RP_SPAWN(run->world, RP_VALUE(Health, values[0].hp));
    } else {
        rp_component_array array = {.type = &Health_type, .values = values};
        assert_ok(rp_entity_spawn_many(run->world, (size_t)count, &array, 1, entities));
    }
    for (int i = 0; i < count; i++) {
        thing *it = add_thing(run);
        it->entity = entities[i];
        it->has_health = true;
        it->hp = values[i].hp;
    }
}

static void spawn_actor(trial *run) {
    thing *parent = pick(run);
    thing *it = add_thing(run);
    bool has_parent = parent->is_alive && parent->is_actor;
    char id[32];
    snprintf(id, sizeof id, "actor %d", run->model->count - 1);
    it->is_actor = true;
    it->local = random_transform(run);
    it->parent = has_parent ? (int)(parent - run->model->things) : NONE;
    it->attached_at = ++run->model->clock;
    it->entity = rp_actor_spawn(run->world, &(rp_actor_desc){
                                                .id = id,
                                                .parent = has_parent ? parent->entity : NOBODY,
                                                .position = it->local.position,
                                                .rotation = it->local.rotation,
                                                .scale = &it->local.scale,
                                            });
}

static void despawn(trial *run) {
    thing *it = pick(run);
    if (run->commands) {
        rp_commands_despawn(run->commands, it->entity);
    } else {
        assert_int_equal(rp_entity_despawn(run->world, it->entity),
                         it->is_alive ? RP_OK : RP_DEAD_HANDLE);
    }
    for (int i = 0; it->is_alive && it->is_actor && i < run->model->count; i++) {
        thing *other = &run->model->things[i];
        other->is_alive &= other == it || !is_under(run->model, other, it);
    }
    it->is_alive = false;
}

static void put(trial *run, const thing *it, const rp_type *type, bool present, const void *value) {
    if (run->commands && present) {
        rp_commands_add(run->commands, it->entity, type, value);
    } else if (run->commands) {
        rp_commands_remove(run->commands, it->entity, type);
    } else if (present) {
        assert_int_equal(rp_component_add(run->world, it->entity, type, value) != NULL,
                         it->is_alive);
    } else {
        assert_int_equal(rp_component_remove(run->world, it->entity, type),
                         it->is_alive ? RP_OK : RP_DEAD_HANDLE);
    }
}

static void add_or_remove(trial *run) {
    thing *it = pick(run);
    bool present = roll(run, 3) > 0;
    int value = roll(run, 1000);
    switch (roll(run, 4)) {
    case 0:
        it->has_health = present;
        it->hp = value;
        put(run, it, &Health_type, present, &(Health){value});
        break;
    case 1:
        it->has_poison = present;
        it->rate = value;
        put(run, it, &Poison_type, present, &(Poison){value});
        break;
    case 2:
        it->has_note = present;
        it->note = value;
        put(run, it, &Note_type, present,
            &(Note){.text = rp_string_format(run->world, "note %d", value)});
        break;
    default:
        it->is_frozen = present;
        put(run, it, &Frozen_type, present, NULL);
    }
}

static void reparent(trial *run) {
    thing *it = pick(run);
    thing *parent = roll(run, 4) ? pick(run) : NULL;
    if (!it->is_alive || !it->is_actor || (parent && (!parent->is_alive || !parent->is_actor))) {
        return;
    }
    bool is_cycle = parent && is_under(run->model, parent, it);
    assert_int_equal(rp_actor_set_parent(run->world, it->entity, parent ? parent->entity : NOBODY,
                                         RP_KEEP_LOCAL),
                     is_cycle ? RP_REFUSED : RP_OK);
    if (is_cycle) {
        take_diagnostic(run->t, RP_CODE_PARENT_CYCLE);
        return;
    }
    it->parent = parent ? (int)(parent - run->model->things) : NONE;
    it->attached_at = ++run->model->clock;
}

static void edit(trial *run) {
    thing *it = pick(run);
    Health *health = RP_EDIT(run->world, it->entity, Health);
    assert_int_equal(health != NULL, it->is_alive && it->has_health);
    if (health) {
        health->hp = ++it->hp;
    }
    if (it->is_alive && it->is_actor && roll(run, 8) == 0) {
        it->is_switched_on = roll(run, 3) > 0;
        assert_ok(rp_actor_set_active(run->world, it->entity, it->is_switched_on));
    } else if (it->is_alive && it->is_actor) {
        *RP_EDIT(run->world, it->entity, rp_transform) = it->local = random_transform(run);
    }
    RP_EDIT_RESOURCE(run->world, Score)->points = ++run->model->points;
}

static void poison_all(trial *run) {
    rp_iterator it = RP_EACH(run->world, RP_WRITE(Health), RP_READ(Poison), RP_WITHOUT(Frozen));
    while (rp_iterator_next(&it)) {
        for (uint32_t i = 0; i < it.count; i++) {
            ((Health *)it.columns[0])[i].hp -= ((const Poison *)it.columns[1])[i].rate;
        }
    }
    for (thing *each = run->model->things; each < run->model->things + run->model->count; each++) {
        if (each->is_alive && each->has_poison && !each->is_frozen && is_active(run->model, each)) {
            each->hp -= each->rate;
        }
    }
}

static void change_something(trial *run) {
    void (*const changes[])(trial *) = {
        spawn_plain,   spawn_actor,   spawn_actor, spawn_actor, despawn, despawn, add_or_remove,
        add_or_remove, add_or_remove, reparent,    reparent,    edit,    edit};
    int first = run->model->count < MOST_THINGS - 400 ? 0 : 4;
    changes[first + roll(run, (int)RP_COUNT(changes) - first)](run);
}

static void check_children(const rp_world *world, const model *state, const thing *parent) {
    rp_entity child = rp_actor_first_child(world, parent->entity);
    for (long last = 0;; child = rp_actor_next_sibling(world, child)) {
        const thing *next = NULL;
        for (const thing *it = state->things; it < state->things + state->count; it++) {
            if (it->is_alive && it->parent == parent - state->things && it->attached_at > last &&
                (!next || it->attached_at < next->attached_at)) {
                next = it;
            }
        }
        assert_entity_equal(child, next ? next->entity : NOBODY);
        if (!next) {
            return;
        }
        last = next->attached_at;
    }
}

static void check_actor(const rp_world *world, const model *state, const thing *it) {
    char id[32];
    snprintf(id, sizeof id, "actor %d", (int)(it - state->things));
    assert_entity_equal(rp_actor_find(world, id), it->is_alive ? it->entity : NOBODY);
    if (!it->is_alive) {
        return;
    }
    rp_transform expected = in_world(state, it);
    rp_transform single = rp_actor_world_transform(world, it->entity);
    assert_memory_equal(&single, &expected, sizeof expected);
    assert_entity_equal(rp_actor_find_uid(world, RP_GET(world, it->entity, rp_actor)->uid),
                        it->entity);
    assert_entity_equal(rp_actor_parent(world, it->entity),
                        it->parent == NONE ? NOBODY : state->things[it->parent].entity);
    assert_int_equal(rp_actor_is_active(world, it->entity), is_active(state, it));
    if ((it - state->things + state->clock) % 16 == 0) {
        check_children(world, state, it);
    }
}

static void check_things(const rp_world *world, const model *state) {
    size_t alive = 0;
    size_t actors = 0;
    for (const thing *it = state->things; it < state->things + state->count; it++) {
        const Health *health = RP_GET(world, it->entity, Health);
        const Poison *poison = RP_GET(world, it->entity, Poison);
        const Note *note = RP_GET(world, it->entity, Note);
        assert_int_equal(rp_entity_is_alive(world, it->entity), it->is_alive);
        assert_int_equal(health ? health->hp : -1, it->is_alive && it->has_health ? it->hp : -1);
        assert_int_equal(poison ? poison->rate : -1,
                         it->is_alive && it->has_poison ? it->rate : -1);
        assert_int_equal(note ? strtol(rp_string_text(world, note->text) + 5, NULL, 10) : -1,
                         it->is_alive && it->has_note ? it->note : -1);
        assert_int_equal(RP_HAS(world, it->entity, Frozen), it->is_alive && it->is_frozen);
        if (it->is_actor) {
            check_actor(world, state, it);
        }
        alive += it->is_alive;
        actors += it->is_alive && it->is_actor;
    }
    assert_int_equal(rp_world_entity_count(world), alive);
    assert_int_equal(rp_actor_count(world), actors);
    assert_int_equal(RP_GET_RESOURCE(world, Score)->points, state->points);
}

static void check_world(rp_world *world, const model *state) {
    check_things(world, state);
    assert_ok(rp_world_update_transforms(world));
    size_t healthy = 0;
    for (const thing *it = state->things; it < state->things + state->count; it++) {
        healthy += it->is_alive && it->has_health && !it->has_poison && is_active(state, it);
        if (it->is_alive && it->is_actor) {
            rp_transform expected = in_world(state, it);
            assert_memory_equal(RP_GET(world, it->entity, rp_world_transform), &expected,
                                sizeof expected);
        }
    }
    assert_int_equal(rp_query_count(RP_QUERY(world, RP_READ(Health), RP_WITHOUT(Poison))), healthy);
}

static void change_as_a_hook_does(trial *run) {
    rp_world_enter(run->world, RP_WORLD_STAGING);
    for (int i = roll(run, 30); i > 0; i--) {
        change_something(run);
    }
    check_things(run->world, run->model);
    assert_ok(rp_world_leave(run->world));
}

static void change_through_commands(trial *run) {
    run->commands = rp_commands_create(run->world);
    for (int i = roll(run, 30); i > 0; i--) {
        (roll(run, 4) ? add_or_remove : despawn)(run);
    }
    assert_ok(rp_commands_apply(run->commands));
    rp_commands_destroy(run->commands);
    run->commands = NULL;
}

static void keep_or_restore(trial *run) {
    kept *slot = &run->kept[roll(run, KEPT_CHECKPOINTS)];
    if (slot->checkpoint && roll(run, 2)) {
        assert_ok(rp_world_restore(run->world, slot->checkpoint));
        *run->model = *slot->model;
        assert_true(slot->hash == 0 || rp_world_hash(run->world) == slot->hash);
        return;
    }
    rp_checkpoint_destroy(slot->checkpoint);
    slot->checkpoint = rp_world_checkpoint(run->world);
    require(slot->checkpoint);
    *slot->model = *run->model;
    slot->hash = roll(run, 2) ? rp_world_hash(run->world) : 0;
}

static void check_against_twin(trial *run) {
    rp_buffer state = {.allocator = &run->t->services.allocator};
    rp_world *twin = make_world(run->t);
    assert_ok(rp_state_write(run->world, &state));
    assert_ok(rp_state_read(twin, "twin", state.bytes, state.size, RP_UNKNOWN_TYPES_DROP));
    check_world(twin, run->model);
    assert_int_equal(rp_world_hash(twin), rp_world_hash(run->world));
    if (roll(run, 3) == 0) {
        assert_ok(
            rp_state_read(run->world, "self", state.bytes, state.size, RP_UNKNOWN_TYPES_DROP));
    }
    assert_entity_equal(RP_SPAWN(twin, RP_DEFAULT(Velocity)),
                        add_thing(run)->entity = RP_SPAWN(run->world, RP_DEFAULT(Velocity)));
    rp_world_destroy(twin);
    rp_buffer_free(&state);
}

static void take_step(trial *run) {
    int choice = roll(run, 100);
    if (choice < 55) {
        for (int i = roll(run, 6); i >= 0; i--) {
            change_something(run);
        }
    } else if (choice < 67) {
        change_as_a_hook_does(run);
    } else if (choice < 72) {
        change_through_commands(run);
    } else if (choice < 76) {
        poison_all(run);
    } else if (choice < 78) {
        assert_ok(rp_world_reclaim(run->world));
    } else if (choice < 80 && run->model->count < MOST_THINGS) {
        check_against_twin(run);
    } else if (choice < 88) {
        keep_or_restore(run);
    } else {
        check_world(run->world, run->model);
    }
}

static void run_trial(test *t, uint64_t seed) {
    model *models = calloc(KEPT_CHECKPOINTS + 1, sizeof *models);
    require(models);
    trial run = {t, make_world(t), NULL, models, rp_random_stream(seed, 0, 0), {{0}}};
    for (int i = 0; i < KEPT_CHECKPOINTS; i++) {
        run.kept[i].model = &models[i + 1];
    }
    run.model->points = 7;
    spawn_plain(&run);
    for (int step = 0; step < 1500; step++) {
        take_step(&run);
    }
    check_world(run.world, run.model);
    uint64_t hash = rp_world_hash(run.world);
    assert_int_equal(rp_world_hash_afresh(run.world), hash);
    rp_world_destroy(run.world);
    free(models);
}

// REPRISE_SEEDS=1000 makes a long soak of it.
TEST(the_world_agrees_with_the_model) {
    const char *wanted = getenv("REPRISE_SEEDS");
    for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 8); seed++) {
        run_trial(t, seed);
    }
}

TEST_MAIN(TEST_CASE(the_world_agrees_with_the_model))
