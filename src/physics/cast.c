// Checks a game's casts and overlaps, and turns them into searches.
#include "reprise/cast.h"

#include "base/report.h"
#include "physics/module.h"
#include "physics/search.h"
#include "reprise/math.h"

#define MIN_SIZE 0.001f
#define MAX_SIZE 1e5f

rp_volume rp_volume_sphere(float radius) {
    return (rp_volume){.kind = RP_VOLUME_SPHERE, .radius = radius};
}

rp_volume rp_volume_box(rp_vec3 size, rp_quat rotation) {
    return (rp_volume){.kind = RP_VOLUME_BOX, .size = size, .rotation = rotation};
}

rp_volume rp_volume_capsule(float radius, float height) {
    return (rp_volume){.kind = RP_VOLUME_CAPSULE, .radius = radius, .height = height};
}

static bool is_size(float size) {
    return size >= MIN_SIZE && size <= MAX_SIZE;
}

static bool has_sizes(const rp_volume *volume) {
    switch (volume->kind) {
    case RP_VOLUME_POINT:
        return true;
    case RP_VOLUME_SPHERE:
        return is_size(2 * volume->radius);
    case RP_VOLUME_BOX:
        return is_size(volume->size.x) && is_size(volume->size.y) && is_size(volume->size.z);
    case RP_VOLUME_CAPSULE:
        return is_size(2 * volume->radius) && is_size(volume->height);
    }
    return false;
}

// Null if there is nothing wrong.
static const char *problem_of(const rp_cast *cast, bool is_overlap) {
    rp_quat turn = cast->volume.rotation;
    if (!rp_is_within_reach(cast->origin, RP_MAX_SEARCH_ORIGIN)) {
        return "origin must be finite, and within 10,000 km of the world's";
    }
    if (!has_sizes(&cast->volume)) {
        return "volume must be a point, or a sphere, box or capsule from 1 mm to 100 km across";
    }
    if (!rp_is_finite(turn.x + turn.y + turn.z + turn.w)) {
        return "volume's rotation must be finite";
    }
    if (!is_overlap && !rp_is_within_reach(cast->direction, __FLT_MAX__)) {
        return "direction must be finite";
    }
    return is_overlap || cast->distance >= 0 ? NULL : "distance must be 0 or more";
}

// In doubles, where the square of any float fits.
static rp_vec3 direction_of(rp_vec3 v) {
    double x = v.x, y = v.y, z = v.z;
    double length = rp_sqrt_f64(x * x + y * y + z * z);
    return length > 0 ? rp_vec3_make((float)(x / length), (float)(y / length), (float)(z / length))
                      : v;
}

// False if nothing can be hit.
static bool prepare(rp_world *world, const rp_cast *cast, bool is_overlap, rp_search *search) {
    const char *problem = problem_of(cast, is_overlap);
    if (problem) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "%s hits nothing: its %s", is_overlap ? "an overlap" : "a cast", problem);
        return false;
    }
    const rp_physics_module *physics = rp_physics_to_ask(world);
    if (!physics || (!is_overlap && rp_vec3_is_none(cast->direction))) {
        return false;
    }
    *search = (rp_search){
        .world = world,
        .jolt = physics->jolt,
        .configs = rp_configs(physics),
        .volume = cast->volume,
        .origin = cast->origin,
        .mask = cast->mask ? cast->mask : UINT32_MAX,
        .ignore = {cast->ignore},
        .triggers = cast->triggers,
    };
    search->volume.rotation = rp_quat_normalize(cast->volume.rotation);
    if (!is_overlap) {
        search->direction = direction_of(cast->direction);
        search->distance = rp_min(cast->distance, RP_MAX_CAST_DISTANCE);
    }
    return true;
}

bool rp_physics_cast(rp_world *world, const rp_cast *cast, rp_hit *hit) {
    rp_search search;
    rp_hit nearest = {0};
    bool found = prepare(world, cast, false, &search) && rp_search_nearest(&search, &nearest);
    if (hit) {
        *hit = nearest;
    }
    return found;
}

size_t rp_physics_cast_all(rp_world *world, const rp_cast *cast, rp_hit *hits, size_t capacity) {
    rp_search search;
    return prepare(world, cast, false, &search) ? rp_search_all(&search, hits, capacity) : 0;
}

size_t rp_physics_overlap(rp_world *world, const rp_cast *cast, rp_hit *hits, size_t capacity) {
    rp_search search;
    return prepare(world, cast, true, &search) ? rp_search_all(&search, hits, capacity) : 0;
}
