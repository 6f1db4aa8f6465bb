// Reading and changing the blocks of voxel chunks.
#include "base/report.h"
#include "base/vectors.h"
#include "kit/geometry/draft.h"
#include "reprise/math.h"
#include "reprise/query.h"
#include "world/engine.h"
#include "world/lifecycle.h"

#define HALF_SIDE (RP_VOXEL_SIDE / 2.0f)

typedef struct chunk {
    rp_entity actor;
    rp_transform place;
} chunk;

typedef RP_ARRAY(chunk) chunks;

static rp_vec3 point_in(const rp_transform *place, rp_vec3 point) {
    rp_vec3 turned =
        rp_quat_rotate(rp_quat_inverse(place->rotation), rp_vec3_subtract(point, place->position));
    return (rp_vec3){turned.x / place->scale.x, turned.y / place->scale.y,
                     turned.z / place->scale.z};
}

static bool holds(const chunk *own, rp_vec3 point) {
    rp_vec3 at = point_in(&own->place, point);
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < RP_VOXEL_SIDE && at.y < RP_VOXEL_SIDE &&
           at.z < RP_VOXEL_SIDE;
}

// Those that may come within `radius` of `centre`, with their borders.
static chunks find_chunks(rp_world *world, rp_vec3 centre, float radius) {
    chunks found = {0};
    rp_iterator it = RP_EACH(world, RP_READ(rp_world_transform), RP_WITH(rp_voxel_chunk));
    while (rp_iterator_next(&it)) {
        for (uint32_t i = 0; i < it.count; i++) {
            rp_transform place = ((const rp_transform *)it.columns[0])[i];
            rp_vec3 middle = rp_transform_point(place, (rp_vec3){HALF_SIDE, HALF_SIDE, HALF_SIDE});
            if (rp_vec3_distance(middle, centre) <=
                    radius + (HALF_SIDE + 2) * rp_vec3_length(place.scale) &&
                !RP_ARRAY_PUSH(&rp_world_services(world)->allocator, &found,
                               (chunk){it.entities[i], place})) {
                rp_world_note_failure(world);
            }
        }
    }
    return found;
}

static const chunk *owner_of(const chunks *near, rp_vec3 point) {
    for (size_t i = 0; i < near->count; i++) {
        if (holds(&near->items[i], point)) {
            return &near->items[i];
        }
    }
    return NULL;
}

static void unpack(const rp_world *world, rp_entity actor,
                   uint8_t blocks[static RP_BORDERED_BLOCKS]) {
    const rp_voxel_chunk *stored = RP_GET(world, actor, rp_voxel_chunk);
    rp_bytes runs = {0};
    runs.bytes = stored ? rp_list_items(world, stored->runs, 1, &runs.size) : NULL;
    rp_blocks_unpack(runs, blocks);
}

static rp_status pack(rp_world *world, rp_entity actor,
                      const uint8_t blocks[static RP_BORDERED_BLOCKS]) {
    uint8_t runs[2 * RP_BORDERED_BLOCKS];
    size_t size = 0;
    for (size_t at = 0; at < RP_BORDERED_BLOCKS; at++) {
        if (size > 0 && runs[size - 1] == blocks[at] && runs[size - 2] < UINT8_MAX) {
            runs[size - 2]++;
        } else {
            runs[size++] = 1;
            runs[size++] = blocks[at];
        }
    }
    while (size > 0 && runs[size - 1] == 0) {
        size -= 2;
    }
    rp_voxel_chunk *stored = RP_HAS(world, actor, rp_voxel_chunk)
                                 ? RP_EDIT(world, actor, rp_voxel_chunk)
                                 : rp_component_add(world, actor, &rp_voxel_chunk_type, NULL);
    return stored ? rp_value_store(world, runs, size, &stored->runs.key) : RP_REFUSED;
}

int32_t rp_voxel_get(rp_world *world, rp_vec3 point) {
    chunks near = find_chunks(world, point, 0);
    const chunk *owner = owner_of(&near, point);
    int32_t kind = -1;
    if (owner) {
        uint8_t blocks[RP_BORDERED_BLOCKS];
        unpack(world, owner->actor, blocks);
        rp_vec3 at = point_in(&owner->place, point);
        kind = blocks[rp_block_index((int)at.x, (int)at.y, (int)at.z)];
    }
    RP_ARRAY_FREE(&rp_world_services(world)->allocator, &near);
    return kind;
}

typedef struct brush {
    enum {
        POINT,
        BOX,
        SPHERE
    } form;
    rp_vec3 centre, reach; ///< The second is half a box.
    float radius;          ///< Of a sphere, or around a box.
    uint8_t kind;
} brush;

static bool covers(const brush *with, const chunk *own, rp_vec3 block, rp_vec3 middle) {
    rp_vec3 way = rp_vec3_subtract(middle, with->centre);
    if (with->form == POINT) {
        rp_vec3 at = point_in(&own->place, with->centre);
        return rp_floor(at.x) == block.x && rp_floor(at.y) == block.y && rp_floor(at.z) == block.z;
    }
    return with->form == SPHERE
               ? rp_vec3_dot(way, way) <= with->radius * with->radius
               : rp_abs(way.x) <= with->reach.x && rp_abs(way.y) <= with->reach.y &&
                     rp_abs(way.z) <= with->reach.z;
}

static rp_vec3 block_at(int index) {
    int x = index % RP_VOXEL_BORDERED_SIDE,
        z = index / RP_VOXEL_BORDERED_SIDE % RP_VOXEL_BORDERED_SIDE;
    int y = index / (RP_VOXEL_BORDERED_SIDE * RP_VOXEL_BORDERED_SIDE);
    return (rp_vec3){(float)x - 1, (float)y - 1, (float)z - 1};
}

// A block of the border changes only with the chunk that it is a copy from.
static uint32_t paint_chunk(rp_world *world, const chunks *near, const chunk *own,
                            const brush *with) {
    uint8_t blocks[RP_BORDERED_BLOCKS];
    unpack(world, own->actor, blocks);
    uint32_t inside = 0, in_all = 0;
    for (int i = 0; i < RP_BORDERED_BLOCKS; i++) {
        if (blocks[i] == with->kind) {
            continue;
        }
        rp_vec3 block = block_at(i);
        rp_vec3 middle =
            rp_transform_point(own->place, rp_vec3_add(block, (rp_vec3){0.5f, 0.5f, 0.5f}));
        bool is_inside = rp_vec3_is_within(block, 0, RP_VOXEL_SIDE - 1);
        if (covers(with, own, block, middle) && (is_inside || owner_of(near, middle))) {
            blocks[i] = with->kind;
            inside += is_inside;
            in_all++;
        }
    }
    return in_all > 0 && pack(world, own->actor, blocks) == RP_OK ? inside : 0;
}

static uint32_t paint(rp_world *world, brush with) {
    if (!rp_vec3_all_finite(with.centre) || !rp_is_finite(with.radius)) {
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "cannot change voxels at a place or with a size that is not finite");
        return 0;
    }
    if (rp_world_allow_simulating(world, "change voxels") != RP_OK || with.radius < 0) {
        return 0;
    }
    chunks near = find_chunks(world, with.centre, with.radius);
    uint32_t changed = 0;
    for (size_t i = 0; i < near.count; i++) {
        changed += paint_chunk(world, &near, &near.items[i], &with);
    }
    RP_ARRAY_FREE(&rp_world_services(world)->allocator, &near);
    return changed;
}

uint32_t rp_voxel_set(rp_world *world, rp_vec3 point, uint8_t kind) {
    return paint(world, (brush){POINT, point, .kind = kind});
}

uint32_t rp_voxel_fill(rp_world *world, rp_vec3 corner, rp_vec3 opposite, uint8_t kind) {
    rp_vec3 half = rp_vec3_scale(rp_vec3_subtract(opposite, corner), 0.5f);
    rp_vec3 reach = {rp_abs(half.x), rp_abs(half.y), rp_abs(half.z)};
    return paint(world,
                 (brush){BOX, rp_vec3_add(corner, half), reach, rp_vec3_length(reach), kind});
}

uint32_t rp_voxel_dig(rp_world *world, rp_vec3 centre, float radius) {
    return paint(world, (brush){SPHERE, centre, .radius = radius});
}

// Sets `*border` to 1 if the values cover that too.
static rp_status check_count(const rp_world *world, rp_entity actor, const void *values,
                             size_t count, bool is_cube, int *border) {
    size_t inner = (size_t)RP_VOXEL_SIDE * RP_VOXEL_SIDE * (is_cube ? RP_VOXEL_SIDE : 1);
    size_t outer = RP_BORDERED_BLOCKS / (is_cube ? 1 : RP_VOXEL_BORDERED_SIDE);
    *border = count == outer;
    RP_TRY(rp_entity_is_alive(world, actor) ? RP_OK : RP_DEAD_HANDLE);
    if (values && (count == inner || count == outer)) {
        return rp_world_allow_simulating(world, "change voxels");
    }
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                    "a voxel chunk takes %zu %s, or %zu with its border, not %zu", inner,
                    is_cube ? "kinds" : "heights", outer, values ? count : 0);
    return RP_BAD_INPUT;
}

rp_status rp_voxel_chunk_set(rp_world *world, rp_entity actor, const uint8_t *kinds, size_t count) {
    int border;
    RP_TRY(check_count(world, actor, kinds, count, true, &border));
    uint8_t blocks[RP_BORDERED_BLOCKS] = {0};
    int side = RP_VOXEL_SIDE + 2 * border;
    for (int line = 0; line < side * side; line++) {
        memcpy(&blocks[rp_block_index(-border, line / side - border, line % side - border)],
               kinds + (size_t)line * (size_t)side, (size_t)side);
    }
    return pack(world, actor, blocks);
}

rp_status rp_voxel_chunk_pile(rp_world *world, rp_entity actor, const float *heights, size_t count,
                              uint8_t kind) {
    int border;
    RP_TRY(check_count(world, actor, heights, count, false, &border));
    uint8_t blocks[RP_BORDERED_BLOCKS];
    unpack(world, actor, blocks);
    int side = RP_VOXEL_SIDE + 2 * border;
    for (int column = 0; column < side * side; column++) {
        for (int y = -border; y < RP_VOXEL_SIDE + border && (float)y + 0.5f < heights[column];
             y++) {
            uint8_t *block =
                &blocks[rp_block_index(column % side - border, y, column / side - border)];
            *block = *block ? *block : kind;
        }
    }
    return pack(world, actor, blocks);
}
