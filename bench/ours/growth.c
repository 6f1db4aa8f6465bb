// How a simulation's costs grow. Each run is the whole life of its items, with a checkpoint and a
// hash after every tick.
#include "probe.h"
#include "sides.h"
#include "tenths.h"

#include "base/files.h"
#include "reprise/reprise.h"
#include "script/engine.h"

#include <stdio.h>

#define Tally_FIELDS(F) F(u64, count, 0)
RP_COMPONENT(Tally);
RP_EMPTY_MESSAGE(Ping);

#define Talker_FIELDS(F) F(entity, friend, {0}) F(f32, wait, 0) F(u64, heard, 0)
RP_COMPONENT(Talker);

#define count_up_ACCESS(A) A(WRITE, Tally, tallies)
RP_SYSTEM(count_up) {
    for (uint32_t i = 0; i < it.count; i++) {
        it.tallies[i].count++;
    }
}

static void talk(rp_context *cx, Talker *self) {
    if (self->wait > 0) {
        RP_AFTER(cx, self->wait, Ping);
    } else {
        RP_SEND(cx, self->friend, Ping);
    }
}

static void listen(rp_context *cx, Talker *self, const rp_message *message) {
    (void)cx;
    (void)message;
    self->heard++;
}
RP_BEHAVIOUR(Talker, .start = talk, .on_message = listen);

typedef struct life {
    size_t size;
    rp_sim *sim;
    rp_world *world;
    rp_entity *actors;
    uint64_t counted;
    char folder[256]; ///< Of scripts.
} life;

static void *create(size_t size) {
    life *self = bench_allocate(1, sizeof *self);
    *self =
        (life){size, rp_sim_create(NULL), .actors = bench_allocate(size + 1, sizeof(rp_entity))};
    BENCH_REQUIRE(self->sim && rp_sim_add_system(self->sim, &count_up_system) == RP_OK &&
                  rp_sim_add_behaviour(self->sim, &Talker_behaviour) == RP_OK);
    self->world = rp_sim_world(self->sim);
    return self;
}

static uint64_t digest(void *state) {
    return ((life *)state)->counted;
}

static void destroy(void *state) {
    life *self = state;
    if (self->folder[0]) {
        bench_remove_folder(self->folder);
    }
    rp_sim_destroy(self->sim);
    bench_free(self->actors);
    bench_free(self);
}

static void pass_ticks(life *self, int count) {
    for (int i = 0; i < count; i++) {
        BENCH_REQUIRE(rp_sim_tick(self->sim) == RP_OK);
        rp_checkpoint_destroy(rp_world_checkpoint(self->world));
        rp_world_hash(self->world);
    }
}

static rp_entity spawn(life *self, size_t index, rp_entity parent, const rp_component_value *values,
                       size_t count) {
    char id[32];
    snprintf(id, sizeof id, "a%zu", index);
    return self->actors[index] =
               rp_actor_spawn(self->world, &(rp_actor_desc){.id = id,
                                                            .parent = parent,
                                                            .position = {1, 0, 0},
                                                            .components = values,
                                                            .component_count = count});
}

// Adds up a field that each actor has, and then despawns them all.
static void finish(life *self, const rp_type *type, size_t offset) {
    for (size_t i = 0; i < self->size; i++) {
        const char *value = rp_component_get(self->world, self->actors[i], type);
        self->counted += *(const uint64_t *)(const void *)(value + offset);
    }
    for (size_t i = 0; i < self->size; i++) {
        rp_entity_despawn(self->world, self->actors[i]);
    }
    pass_ticks(self, 1);
}

static void run_actors(void *state) {
    life *self = state;
    for (size_t i = 0; i < self->size; i++) {
        spawn(self, i, (rp_entity){0}, &RP_DEFAULT(Tally), 1);
    }
    pass_ticks(self, 10);
    finish(self, &Tally_type, 0);
}
BENCH_GROWTH(actors, create, run_actors, digest, destroy);

static void run_archetypes(void *state) {
    static const rp_type markers[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"},
                                      {.name = "e"}, {.name = "f"}, {.name = "g"}, {.name = "h"},
                                      {.name = "i"}, {.name = "j"}, {.name = "k"}, {.name = "l"},
                                      {.name = "m"}, {.name = "n"}, {.name = "o"}};
    life *self = state;
    for (size_t i = 0; i < self->size; i++) {
        rp_component_value values[1 + RP_COUNT(markers)] = {RP_DEFAULT(Tally)};
        size_t count = 1;
        for (size_t bit = 0, bits = i * 12345; bit < RP_COUNT(markers); bit++) {
            if (bits >> bit & 1) {
                values[count++].type = &markers[bit];
            }
        }
        spawn(self, i, (rp_entity){0}, values, count);
    }
    pass_ticks(self, 10);
    finish(self, &Tally_type, 0);
}
BENCH_GROWTH(archetypes, create, run_archetypes, digest, destroy);

static void run_depth(void *state) {
    life *self = state;
    for (size_t i = 0; i < self->size; i++) {
        rp_component_value values[] = {RP_DEFAULT(Tally), RP_DEFAULT(Talker)};
        spawn(self, i, i ? self->actors[i - 1] : (rp_entity){0}, values, RP_COUNT(values));
    }
    for (int tick = 0; tick < 10 && self->size > 0; tick++) {
        RP_EDIT(self->world, self->actors[0], rp_transform)->position.y++;
        rp_actor_set_active(self->world, self->actors[0], tick != 5);
        pass_ticks(self, 1);
    }
    finish(self, &Tally_type, 0);
}
BENCH_GROWTH(depth, create, run_depth, digest, destroy);

static void run_talkers(life *self, bool waits) {
    for (size_t i = 0; i < self->size; i++) {
        Talker talker = {.wait = waits ? (float)(1 + i % 15) / 60 : 0};
        rp_entity actor =
            spawn(self, i, (rp_entity){0}, &(rp_component_value){&Talker_type, &talker}, 1);
        RP_EDIT(self->world, self->actors[i / 2 * 2], Talker)->friend = actor;
        RP_EDIT(self->world, actor, Talker)->friend = self->actors[i / 2 * 2];
    }
    pass_ticks(self, waits ? 17 : 1);
    finish(self, &Talker_type, offsetof(Talker, heard));
}

static void run_messages(void *state) {
    run_talkers(state, false);
}
BENCH_GROWTH(messages, create, run_messages, digest, destroy);

static void run_timers(void *state) {
    run_talkers(state, true);
}
BENCH_GROWTH(timers, create, run_timers, digest, destroy);

enum {
    ACTORS_OF_A_SCRIPT = 10
};

static void *create_scripts(size_t size) {
    life *self = create(size * ACTORS_OF_A_SCRIPT);
    rp_services services = rp_services_default();
    rp_arena arena = {.allocator = &services.allocator};
    const char *project = rp_folder_make_temporary(&services, &arena);
    BENCH_REQUIRE(project &&
                  rp_folder_make(&services, rp_path_join(&arena, project, "scripts")) == RP_OK);
    snprintf(self->folder, sizeof self->folder, "%s", project);
    for (size_t i = 0; i < size; i++) {
        FILE *file = fopen(rp_arena_format(&arena, "%s/scripts/s%zu.lua", project, i), "w");
        BENCH_REQUIRE(file);
        fprintf(file,
                "return { fields = { heard = 0 }, messages = { m%zu = {} },\n"
                "  update = function(_, cx) cx:send(cx.entity, 'm%zu') end,\n"
                "  on_message = function(self) self.heard = self.heard + 1 end,\n"
                "  on_destroy = function() end }\n",
                i, i);
        BENCH_REQUIRE(fclose(file) == 0);
    }
    rp_arena_free(&arena);
    return self;
}

static void run_scripts(void *state) {
    life *self = state;
    BENCH_REQUIRE(rp_scripts_install(self->sim, self->folder, (rp_script_limits){0}) == RP_OK);
    for (size_t i = 0; i < self->size; i++) {
        char name[32];
        snprintf(name, sizeof name, "s%zu", i / ACTORS_OF_A_SCRIPT);
        rp_component_value values[] = {RP_DEFAULT(Tally),
                                       {rp_world_find_type(self->world, name), NULL}};
        spawn(self, i, (rp_entity){0}, values, RP_COUNT(values));
    }
    pass_ticks(self, 10);
    finish(self, &Tally_type, 0);
}
BENCH_GROWTH(scripts, create_scripts, run_scripts, digest, destroy);
