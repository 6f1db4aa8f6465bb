// The baseline of scene_json: cJSON, which only parses the text into a tree.
#include "sides.h"
#include "workload.h"

#include <cJSON.h>

typedef struct parser {
    char *text;
    size_t length;
    cJSON *tree;
} parser;

static void *create(size_t size) {
    parser *self = bench_allocate(1, sizeof *self);
    self->text = scene_text(size, &self->length);
    return self;
}

static void parse(void *state) {
    parser *self = state;
    self->tree = cJSON_ParseWithLength(self->text, self->length);
    BENCH_REQUIRE(self->tree);
}

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_of(const cJSON *value) {
    return value ? value->valuestring : "";
}

static float number_of(const cJSON *value) {
    return value ? (float)value->valuedouble : 0;
}

static uint64_t hash_actor(const cJSON *actor) {
    const cJSON *axes = member(member(actor, "transform"), "position");
    const cJSON *components = member(actor, "components");
    rp_vec3 position = {number_of(cJSON_GetArrayItem(axes, 0)),
                        number_of(cJSON_GetArrayItem(axes, 1)),
                        number_of(cJSON_GetArrayItem(axes, 2))};
    return hash_scene_actor(text_of(member(actor, "id")), text_of(member(actor, "name")),
                            text_of(member(actor, "parent_id")), position,
                            text_of(member(member(components, "render"), "mesh")),
                            number_of(member(member(components, "physics"), "mass")),
                            number_of(member(member(components, "health"), "hp")));
}

static uint64_t digest(void *state) {
    parser *self = state;
    uint64_t sum = 0;
    for (const cJSON *actor = member(self->tree, "actors")->child; actor; actor = actor->next) {
        sum += hash_actor(actor);
    }
    return sum;
}

static void destroy(void *state) {
    parser *self = state;
    cJSON_Delete(self->tree);
    bench_free(self->text);
    bench_free(self);
}

const bench_side cjson_scene_json = {create, NULL, parse, digest, destroy};
