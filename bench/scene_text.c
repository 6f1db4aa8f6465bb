// The document that scene_json loads: a town of props, as an editor would save it.
#include "bench.h"
#include "workload.h"

#include "reprise/random.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MOST_BYTES_PER_ACTOR = 1000,
    /// In each group of actors, so many after the first are each a child of the one before.
    GROUP_SIZE = 5,
    GROUP_PARTS = 2,
};

typedef struct text {
    char *bytes;
    size_t length, capacity;
} text;

RP_PRINTF(2, 3) static void append(text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = out->capacity - out->length;
    int length = vsnprintf(out->bytes + out->length, room, format, arguments);
    va_end(arguments);
    BENCH_REQUIRE(length >= 0 && (size_t)length < room);
    out->length += (size_t)length;
}

/// In thousandths, as an editor's fields show them.
static double number(rp_random *random, int32_t least, int32_t greatest) {
    return rp_random_int(random, least * 1000, greatest * 1000) / 1000.0;
}

static void append_triple(text *out, rp_random *random, int32_t least, int32_t greatest) {
    for (int i = 0; i < 3; i++) {
        append(out, "%s%g", i ? ", " : "[", number(random, least, greatest));
    }
    append(out, "]");
}

static void append_components(text *out, rp_random *random, size_t index) {
    static const char *const meshes[] = {"cube", "sphere", "capsule"};
    static const char *const shapes[] = {"Box", "Sphere", "Capsule"};
    append(out,
           "      \"components\": {\n"
           "        \"render\": {\n"
           "          \"mesh\": \"asset://./models/%s\",\n"
           "          \"material\": \"asset://./materials/default\"\n"
           "        },\n"
           "        \"physics\": {\n"
           "          \"body_type\": \"%s\",\n"
           "          \"collider_shape\": \"%s\",\n"
           "          \"mass\": %g\n"
           "        }",
           meshes[index % 3], index % GROUP_SIZE == GROUP_SIZE - 1 ? "Dynamic" : "Static",
           shapes[index % 3], number(random, 1, 50));
    if (index % 2) {
        append(out,
               ",\n"
               "        \"health\": {\n"
               "          \"hp\": %d,\n"
               "          \"regeneration\": %g\n"
               "        }",
               rp_random_int(random, 1, 100), number(random, 0, 5));
    }
    append(out, "\n      }\n");
}

static void append_actor(text *out, size_t index) {
    rp_random random = rp_random_stream(3, 0, index);
    append(out, "    {\n      \"id\": \"prop_%zu\",\n      \"name\": \"Market stall %zu\",\n",
           index, index);
    bool is_part = index % GROUP_SIZE >= 1 && index % GROUP_SIZE <= GROUP_PARTS;
    if (is_part) {
        append(out, "      \"parent_id\": \"prop_%zu\",\n", index - 1);
    }
    append(out, "      \"transform\": {\n        \"position\": ");
    append_triple(out, &random, is_part ? -2 : -500, is_part ? 2 : 500);
    append(out, ",\n        \"rotation_euler\": [0, %g, 0],\n        \"scale\": ",
           number(&random, -180, 180));
    append_triple(out, &random, 1, 3);
    append(out, "\n      },\n");
    append_components(out, &random, index);
    append(out, "    }");
}

char *scene_text(size_t actors, size_t *length) {
    text out = {.capacity = (actors + 1) * MOST_BYTES_PER_ACTOR};
    out.bytes = bench_allocate(out.capacity, 1);
    append(&out, "{\n  \"kind\": \"reprise.scene\",\n  \"version\": 1,\n  \"id\": \"town\",\n"
                 "  \"actors\": [\n");
    for (size_t i = 0; i < actors; i++) {
        append_actor(&out, i);
        append(&out, "%s\n", i + 1 < actors ? "," : "");
    }
    append(&out, "  ]\n}\n");
    *length = out.length;
    return out.bytes;
}

uint64_t hash_scene_actor(const char *id, const char *name, const char *parent_id, rp_vec3 position,
                          const char *mesh, float mass, float hp) {
    uint64_t hash = hash_text(hash_text(hash_text(hash_text(0, id), name), parent_id), mesh);
    const float numbers[] = {position.x, position.y, position.z, mass, hp};
    return hash_bytes(hash, numbers, sizeof numbers);
}
