// A move has three parts: across, with a try at stepping up if that is blocked; up or down; and
// a snap to ground that has dropped away.
#include "physics/walk.h"

#include "reprise/math.h"

#define GAP 0.002f         // Kept from surfaces, so that a move along one does not meet it.
#define LEAST_MOVE 2e-4f   // Less than this is within the error of a cast.
#define GROUND_PROBE 0.02f // How near the ground counts as on it.
#define LEDGE_PROBE 0.06f  // How far past an edge its top is looked for: more than a box's bevel.

enum {
    MAX_SLIDES = 5,
    MAX_PUSHES = 8,
};

static rp_vec3 along(rp_vec3 from, rp_vec3 direction, float distance) {
    return rp_vec3_add(from, rp_vec3_scale(direction, distance));
}

static rp_vec3 level(rp_vec3 v) {
    return rp_vec3_make(v.x, 0, v.z);
}

static rp_vec3 slide_along(rp_vec3 way, rp_vec3 normal) {
    return along(way, normal, -rp_vec3_dot(way, normal));
}

static bool is_met(const rp_hit *hit) {
    return !rp_entity_is_null(hit->entity);
}

static void keep_to_plane(const rp_walker *walker, rp_hit *hit) {
    if (walker->is_2d) {
        hit->normal = rp_vec3_normalize(rp_vec3_make(hit->normal.x, hit->normal.y, 0));
    }
}

// Moves `position` along `way`, and returns the share of it that a hit left undone.
static float sweep(const rp_walker *walker, rp_vec3 *position, rp_vec3 way, rp_hit *hit) {
    *hit = (rp_hit){0};
    float length = rp_vec3_length(way);
    if (length == 0) {
        return 0;
    }
    rp_search search = walker->search;
    search.origin = *position;
    search.direction = rp_vec3_normalize(way);
    search.distance = length + GAP;
    search.is_sliding = true;
    if (!rp_search_nearest(&search, hit)) {
        *position = rp_vec3_add(*position, way);
        return 0;
    }
    float approach = rp_max(0.1f, -rp_vec3_dot(search.direction, hit->normal));
    float travel = hit->distance - GAP / approach;
    travel = travel < LEAST_MOVE ? 0 : rp_min(travel, length);
    *position = along(*position, search.direction, travel);
    keep_to_plane(walker, hit);
    return 1 - travel / length;
}

// The edge of a step meets the capsule at a steep angle, but has ground on top. If so, this gives
// the hit that ground's normal.
static bool is_ground(const rp_walker *walker, rp_vec3 position, rp_hit *hit) {
    if (!is_met(hit) || hit->normal.y < 0.01f) {
        return false;
    }
    if (hit->normal.y >= walker->least_ground_y) {
        return true;
    }
    float feet = position.y - walker->search.volume.height / 2;
    if (hit->point.y - feet > walker->step_height) {
        return false;
    }
    rp_search ray = walker->search;
    ray.volume.kind = RP_VOLUME_POINT;
    ray.origin = along(hit->point, rp_vec3_normalize(level(hit->normal)), -LEDGE_PROBE);
    ray.origin.y += 2 * LEDGE_PROBE;
    ray.direction = rp_vec3_make(0, -1, 0);
    ray.distance = 4 * LEDGE_PROBE;
    rp_hit top;
    if (!rp_search_nearest(&ray, &top) || top.distance == 0 ||
        top.normal.y < walker->least_ground_y) {
        return false;
    }
    hit->normal = top.normal;
    hit->point.y = rp_max(hit->point.y, top.point.y);
    return true;
}

// Goes up slopes at the same speed over the map, and along anything steeper as along a wall.
static void go_across(const rp_walker *walker, rp_footing *footing, rp_vec3 way) {
    const rp_vec3 wish = way;
    for (int slide = 0, walls = 0; slide < MAX_SLIDES && walls < 2; slide++) {
        rp_hit hit;
        float left = sweep(walker, &footing->position, way, &hit);
        way = rp_vec3_scale(level(way), left);
        if (!is_met(&hit)) {
            return;
        }
        if (hit.normal.y >= walker->least_ground_y) {
            way.y = -rp_vec3_dot(way, hit.normal) / hit.normal.y;
            continue;
        }
        hit.normal = rp_vec3_normalize(level(hit.normal));
        way = slide_along(way, hit.normal);
        bool is_corner = walls == 1 && (rp_vec3_dot(way, footing->walls[0].normal) < -1e-6f ||
                                        rp_vec3_dot(way, wish) <= 0);
        walls = is_corner ? 2 : 1;
        footing->walls[walls - 1] = hit;
    }
}

// Slides off whatever is too steep to be ground or ceiling.
static void go_vertically(const rp_walker *walker, rp_footing *footing, float rise) {
    rp_vec3 way = {0, rise, 0}, last_normal = {0, 0, 0};
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        rp_hit hit;
        way = rp_vec3_scale(way, sweep(walker, &footing->position, way, &hit));
        if (!is_met(&hit)) {
            return;
        }
        bool stops = rise > 0 ? -hit.normal.y >= walker->least_ground_y
                              : is_ground(walker, footing->position, &hit);
        rp_vec3 slid = slide_along(way, hit.normal);
        if (!stops && rp_vec3_dot(slid, last_normal) < -1e-6f) {
            // Between two steep faces, the only way on is along their crease. If that is nearly
            // level, the capsule is wedged, and must be able to jump out.
            rp_vec3 crease = rp_vec3_normalize(rp_vec3_cross(hit.normal, last_normal));
            slid = rp_vec3_scale(crease, rp_vec3_dot(way, crease));
            stops = rp_vec3_length(level(crease)) >= walker->least_ground_y;
        }
        if (stops) {
            *(rise > 0 ? &footing->ceiling : &footing->ground) = hit;
            return;
        }
        if (slid.y * rise <= 0) {
            return;
        }
        way = slid;
        last_normal = hit.normal;
    }
}

// Tries the same move a step higher, and takes it if that gets further and ends on a low ledge.
static void try_step(const rp_walker *walker, rp_footing *footing, rp_vec3 start, rp_vec3 way,
                     float ground_height) {
    rp_footing stepped = {.position = start};
    rp_hit hit;
    sweep(walker, &stepped.position, rp_vec3_make(0, walker->step_height, 0), &hit);
    go_across(walker, &stepped, way);
    float gain = rp_vec3_dot(rp_vec3_subtract(stepped.position, footing->position), way);
    if (gain <= LEAST_MOVE * rp_vec3_length(way)) {
        return;
    }
    float drop = stepped.position.y - start.y + GROUND_PROBE;
    sweep(walker, &stepped.position, rp_vec3_make(0, -drop, 0), &hit);
    if (is_ground(walker, stepped.position, &hit) &&
        hit.point.y - ground_height <= walker->step_height + GAP) {
        *footing = stepped;
    }
}

rp_footing rp_walk(const rp_walker *walker, rp_vec3 position, rp_vec3 way,
                   const rp_vec3 *stood_on) {
    rp_footing footing = {.position = position};
    go_across(walker, &footing, level(way));
    if (way.y > 0) {
        go_vertically(walker, &footing, way.y);
        return footing;
    }
    if (stood_on && is_met(&footing.walls[0]) && walker->step_height > 0) {
        try_step(walker, &footing, position, level(way), stood_on->y);
    }
    go_vertically(walker, &footing, way.y);
    if (is_met(&footing.ground)) {
        return footing;
    }
    rp_footing snapped = footing;
    go_vertically(walker, &snapped, -rp_max(stood_on ? walker->snap_distance : 0, GROUND_PROBE));
    return is_met(&snapped.ground) ? snapped : footing;
}

rp_vec3 rp_walk_free(const rp_walker *walker, rp_vec3 position) {
    rp_search search = walker->search;
    search.skips_dynamic = true; // The character's own body pushes all but its ground away.
    for (int push = 0; push < MAX_PUSHES; push++) {
        rp_hit hit;
        search.origin = position;
        if (!rp_search_deepest(&search, &hit)) {
            break;
        }
        keep_to_plane(walker, &hit);
        if (hit.normal.y >= walker->least_ground_y) {
            position.y += (hit.depth + GAP) / hit.normal.y; // Straight up, so as not to creep.
        } else {
            position = along(position, hit.normal, hit.depth + GAP);
        }
    }
    return position;
}

rp_vec3 rp_walk_ride(const rp_walker *walker, rp_vec3 position, rp_vec3 way, rp_entity ground) {
    rp_walker rider = *walker;
    rider.search.ignore[1] = ground;
    rp_footing footing = {.position = position};
    go_across(&rider, &footing, level(way));
    go_vertically(&rider, &footing, way.y);
    return footing.position;
}
