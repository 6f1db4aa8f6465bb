// Our sides of scene_json and scene_cooked.
#include "sides.h"
#include "workload.h"

#include "reprise/physics.h"
#include "reprise/present.h"
#include "reprise/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define Health_FIELDS(F) F(f32, hp, 100, .range = {0, 100}) F(f32, regeneration, 0)
RP_COMPONENT(Health);

typedef struct loader {
    rp_world *world;
    char *text;
    size_t length;
    char cooked[32]; ///< A file's path, or empty.
} loader;

static void *create(size_t size) {
    loader *self = bench_allocate(1, sizeof *self);
    self->text = scene_text(size, &self->length);
    self->world = rp_world_create(NULL);
    BENCH_REQUIRE(self->world && rp_present_install(self->world) == RP_OK);
    BENCH_REQUIRE(rp_world_register(self->world, &rp_physics_type) == RP_OK);
    BENCH_REQUIRE(rp_world_register(self->world, &Health_type) == RP_OK);
    return self;
}

static void load(void *state) {
    loader *self = state;
    BENCH_REQUIRE(rp_scene_load_text(self->world, "town.json", self->text, self->length, NULL) ==
                  RP_OK);
}

static void *create_cooked(size_t size) {
    loader *self = create(size);
    snprintf(self->cooked, sizeof self->cooked, "/tmp/reprise_bench_XXXXXX");
    FILE *file = fdopen(mkstemp(self->cooked), "wb");
    BENCH_REQUIRE(file && fwrite(self->text, 1, self->length, file) == self->length &&
                  fclose(file) == 0);
    rp_services services = rp_services_default();
    BENCH_REQUIRE(rp_scene_cook(&services, self->cooked, self->cooked) == RP_OK);
    return self;
}

static void load_cooked(void *state) {
    loader *self = state;
    BENCH_REQUIRE(rp_scene_load(self->world, self->cooked, NULL) == RP_OK);
}

static uint64_t hash_actor(const rp_world *world, rp_entity entity) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    const rp_actor *parent = RP_GET(world, rp_actor_parent(world, entity), rp_actor);
    const rp_render *render = RP_GET(world, entity, rp_render);
    const rp_physics *body = RP_GET(world, entity, rp_physics);
    const Health *health = RP_GET(world, entity, Health);
    BENCH_REQUIRE(render && body);
    return hash_scene_actor(rp_string_text(world, actor->id), rp_string_text(world, actor->name),
                            parent ? rp_string_text(world, parent->id) : "",
                            RP_GET(world, entity, rp_transform)->position,
                            rp_asset_address(world, render->mesh), body->mass,
                            health ? health->hp : 0);
}

static uint64_t digest(void *state) {
    loader *self = state;
    uint64_t sum = 0;
    rp_iterator it = RP_EACH(self->world, RP_WITH(rp_actor));
    while (rp_iterator_next(&it)) {
        for (uint32_t i = 0; i < it.count; i++) {
            sum += hash_actor(self->world, it.entities[i]);
        }
    }
    return sum;
}

static void destroy(void *state) {
    loader *self = state;
    rp_world_destroy(self->world);
    BENCH_REQUIRE(!self->cooked[0] || unlink(self->cooked) == 0);
    bench_free(self->text);
    bench_free(self);
}

const bench_side ours_scene_json = {create, NULL, load, digest, destroy};
const bench_side ours_scene_cooked = {create_cooked, NULL, load_cooked, digest, destroy};
