// Choosing what a stand-in shows, and how finely.
#include "cook/stand_in.h"

#include "cook/ground.h"
#include "reprise/actor.h"
#include "reprise/math.h"
#include "reprise/query.h"

/// Of the distance at which its cell loads. A smaller thing is some pixels across when it appears.
#define LEAST_SIZE 0.01f
#define FARTHEST 1e12f

enum {
    MOST_FACES = 2048, ///< For the ground, and as many for all else.
    COARSEST = 4,      ///< Each step doubles the spacing of points.
    MOST_ACROSS = 8,
};

typedef struct rp_far_thing {
    rp_entity actor;
    const rp_transform *transform;
    const rp_render *render;
    float size;
    bool is_ground;
} thing;

rp_stand_in_maker rp_stand_in_maker_make(rp_world *world, rp_import *import) {
    rp_sketch empty = {.allocator = import->arena.allocator};
    return (rp_stand_in_maker){world, {world, .import = import}, .whole = empty, .piece = empty};
}

void rp_stand_in_maker_free(rp_stand_in_maker *maker) {
    rp_looks_free(&maker->looks);
    RP_ARRAY_FREE(maker->whole.allocator, &maker->things);
    rp_sketch_free(&maker->whole);
    rp_sketch_free(&maker->piece);
}

static int compare_things(const void *first, const void *second) {
    const thing *a = first, *b = second;
    return a->is_ground != b->is_ground ? RP_COMPARE(b->is_ground, a->is_ground)
           : a->size != b->size         ? RP_COMPARE(b->size, a->size)
                                        : RP_COMPARE(a->actor.index, b->actor.index);
}

static void consider(rp_stand_in_maker *maker, thing own, float least) {
    const rp_world *world = maker->world;
    const char *address = rp_render_address(world, own.render);
    if (address[0] && rp_shape_at(address) == RP_MESH_SHAPE_COUNT) {
        rp_looks_note(&maker->looks, address); // Its size matters even if it is left out.
    }
    rp_box box = rp_actor_shape_box(world, own.actor);
    rp_vec3 sides = rp_vec3_multiply(rp_vec3_subtract(box.high, box.low), own.transform->scale);
    own.size = rp_max(rp_abs(sides.x), rp_max(rp_abs(sides.y), rp_abs(sides.z)));
    if (rp_box_is_empty(box) || !(own.size >= least)) {
        return;
    }
    box = rp_box_transform(box, own.transform);
    own.is_ground = rp_actor_has_ground(world, own.actor);
    if (rp_vec3_length(box.low) < FARTHEST && rp_vec3_length(box.high) < FARTHEST) {
        maker->whole.failed |= !RP_ARRAY_PUSH(maker->whole.allocator, &maker->things, own);
    }
}

// The ground comes first, and then the largest.
static void find_things(rp_stand_in_maker *maker, float least) {
    rp_query *query =
        RP_QUERY(maker->world, RP_READ(rp_world_transform), RP_READ(rp_render), RP_READ(rp_actor));
    maker->whole.failed |= !query;
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        const rp_transform *transforms = it.columns[0];
        const rp_render *renders = it.columns[1];
        const rp_actor *actors = it.columns[2];
        for (uint32_t i = 0; i < it.count; i++) {
            if (renders[i].is_visible && actors[i].domain != RP_DOMAIN_SERVER) {
                consider(maker, (thing){it.entities[i], &transforms[i], .render = &renders[i]},
                         least);
            }
        }
    }
    RP_ARRAY_SORT(&maker->things, compare_things);
}

// False, with nothing added, if it would take the stand-in past `most_faces`.
static bool add_thing(rp_stand_in_maker *maker, const thing *own, float spacing,
                      size_t most_faces) {
    const rp_sketch *sketch = &maker->piece;
    bool is_colored = false, is_model = own->render->model.key && !own->is_ground;
    uint32_t across = (uint32_t)rp_clamp(own->size / spacing, 2, MOST_ACROSS);
    if (own->is_ground) {
        maker->piece.points.count = maker->piece.faces.count = 0;
        is_colored = rp_sketch_add_ground(&maker->piece, maker->world, own->actor,
                                          own->transform->scale, spacing);
    } else if (!(sketch = rp_looks_sketch(&maker->looks, own->render, across))) {
        return true;
    }
    rp_sketch *whole = &maker->whole;
    if (whole->faces.count + sketch->faces.count > most_faces ||
        whole->points.count + sketch->points.count > RP_MAX_SKETCH_POINTS) {
        return false;
    }
    is_model = is_model &&
               rp_shape_at(rp_render_address(maker->world, own->render)) == RP_MESH_SHAPE_COUNT;
    rp_vec4 coat = rp_looks_coat(&maker->looks, own->render, is_model, is_colored);
    if (coat.w >= RP_LEAST_FAR_OPACITY && (sketch->faces.count > 0 || sketch->failed)) {
        rp_sketch_add_sketch(whole, sketch, own->transform, (rp_vec3){coat.x, coat.y, coat.z});
    }
    return true;
}

// All are made rougher until they fit. Only then are the last ones left out.
static void add_things(rp_stand_in_maker *maker, size_t first, size_t end, float spacing) {
    rp_sketch *whole = &maker->whole;
    size_t points = whole->points.count, faces = whole->faces.count, next = first;
    for (int step = 0; step <= COARSEST && next < end; step++) {
        whole->points.count = points;
        whole->faces.count = faces;
        for (next = first; next < end; next++) {
            if (!add_thing(maker, &maker->things.items[next], spacing * (float)(1 << step),
                           faces + MOST_FACES) &&
                step < COARSEST) {
                break;
            }
        }
    }
}

rp_status rp_stand_in_make(rp_stand_in_maker *maker, const rp_grid *grid, rp_buffer *bytes) {
    rp_sketch *whole = &maker->whole;
    whole->points.count = whole->faces.count = maker->things.count = 0;
    float side = rp_max(grid->cell_size.x, rp_max(grid->cell_size.y, grid->cell_size.z));
    float least = LEAST_SIZE * side * (float)RP_MAX(grid->load_radius, 1);
    find_things(maker, least);
    size_t grounds = 0;
    while (grounds < maker->things.count && maker->things.items[grounds].is_ground) {
        grounds++;
    }
    add_things(maker, 0, grounds, 2 * least);
    add_things(maker, grounds, maker->things.count, least);
    if (whole->faces.count > 0 && !whole->failed) {
        rp_stand_in_encode(whole, bytes);
    }
    return whole->failed || maker->piece.failed || maker->looks.failed || bytes->failed
               ? RP_OUT_OF_MEMORY
               : RP_OK;
}
