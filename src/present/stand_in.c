// Storing a sketch in few bytes, and making a model of those.
#include "present/stand_in.h"

#include "assets/built.h"
#include "present/frame.h"
#include "reprise/math.h"

#define STEPS 65535.0f

typedef struct header {
    rp_vec3 low, size;
    uint32_t point_count, face_count;
} header;

typedef struct stored_place {
    uint16_t steps[3];
} stored_place;

typedef struct stored_look {
    uint8_t color[3];
    int8_t normal[3];
} stored_look;

// Each corner is counted from the first of the face before, so like things repeat their bytes.
typedef struct stored_face {
    uint16_t corners[4];
} stored_face;

static uint16_t steps_of(float offset, float size) {
    return (uint16_t)(size > 0 ? rp_clamp(offset / size, 0, 1) * STEPS + 0.5f : 0);
}

static int8_t byte_of_signed(float value) {
    return (int8_t)rp_to_int(rp_round(rp_clamp(value, -1, 1) * 127));
}

static header measure(const rp_sketch *sketch) {
    rp_vec3 low = sketch->points.items->position, high = low;
    for (size_t i = 1; i < sketch->points.count; i++) {
        rp_vec3 at = sketch->points.items[i].position;
        low = (rp_vec3){rp_min(low.x, at.x), rp_min(low.y, at.y), rp_min(low.z, at.z)};
        high = (rp_vec3){rp_max(high.x, at.x), rp_max(high.y, at.y), rp_max(high.z, at.z)};
    }
    return (header){low, rp_vec3_subtract(high, low), (uint32_t)sketch->points.count,
                    (uint32_t)sketch->faces.count};
}

void rp_stand_in_encode(const rp_sketch *sketch, rp_buffer *bytes) {
    header head = measure(sketch);
    rp_buffer_append(bytes, &head, sizeof head);
    for (size_t i = 0; i < sketch->points.count; i++) {
        rp_vec3 at = rp_vec3_subtract(sketch->points.items[i].position, head.low);
        stored_place place = {{steps_of(at.x, head.size.x), steps_of(at.y, head.size.y),
                               steps_of(at.z, head.size.z)}};
        rp_buffer_append(bytes, &place, sizeof place);
    }
    for (size_t i = 0; i < sketch->points.count; i++) {
        rp_vec3 color = sketch->points.items[i].color, normal = sketch->points.items[i].normal;
        stored_look look = {
            {rp_unit_to_byte(color.x), rp_unit_to_byte(color.y), rp_unit_to_byte(color.z)},
            {byte_of_signed(normal.x), byte_of_signed(normal.y), byte_of_signed(normal.z)}};
        rp_buffer_append(bytes, &look, sizeof look);
    }
    uint32_t base = 0;
    for (size_t i = 0; i < sketch->faces.count; i++) {
        stored_face face;
        for (size_t k = 0; k < 4; k++) {
            face.corners[k] = (uint16_t)(sketch->faces.items[i].corners[k] - base);
        }
        base = sketch->faces.items[i].corners[0];
        rp_buffer_append(bytes, &face, sizeof face);
    }
}

typedef struct unpacking {
    header head;
    const char *places, *looks, *faces;
    uint32_t *shared; ///< For each smooth point, 1 more than the index of its vertex, or 0.
    RP_ARRAY(rp_vertex) vertices;
    RP_ARRAY(uint32_t) indices;
} unpacking;

static rp_vertex vertex_at(const unpacking *from, uint32_t point) {
    stored_place place;
    stored_look look;
    memcpy(&place, from->places + point * sizeof place, sizeof place);
    memcpy(&look, from->looks + point * sizeof look, sizeof look);
    rp_vec3 steps = {place.steps[0], place.steps[1], place.steps[2]};
    return (rp_vertex){
        .position = rp_vec3_multiply(rp_vec3_scale(steps, 1 / STEPS), from->head.size),
        .normal = rp_vec3_normalize(rp_vec3_make(look.normal[0], look.normal[1], look.normal[2])),
        .color = {look.color[0], look.color[1], look.color[2], 255},
    };
}

// There is room for it.
static void unpack_face(unpacking *from, const uint32_t points[4]) {
    rp_vertex corners[4];
    for (size_t k = 0; k < 4; k++) {
        corners[k] = vertex_at(from, points[k]);
    }
    rp_vec3 flat = rp_vec3_normalize(
        rp_vec3_cross(rp_vec3_subtract(corners[2].position, corners[0].position),
                      rp_vec3_subtract(corners[3].position, corners[1].position)));
    size_t count = points[2] == points[3] ? 3 : 4;
    uint32_t indices[4];
    for (size_t k = 0; k < count; k++) {
        bool is_smooth = rp_vec3_dot(corners[k].normal, corners[k].normal) > 0;
        uint32_t known = is_smooth ? from->shared[points[k]] : 0;
        if (!known) {
            corners[k].normal = is_smooth ? corners[k].normal : flat;
            from->vertices.items[from->vertices.count++] = corners[k];
            known = from->shared[points[k]] = (uint32_t)from->vertices.count;
        }
        indices[k] = known - 1;
    }
    for (size_t k = 2; k < count; k++) {
        from->indices.items[from->indices.count++] = indices[0];
        from->indices.items[from->indices.count++] = indices[k - 1];
        from->indices.items[from->indices.count++] = indices[k];
    }
}

static rp_status unpack(const rp_allocator *allocator, rp_bytes bytes, unpacking *from) {
    rp_reader reader = {.next = bytes.bytes, .left = bytes.size};
    const void *head = rp_reader_take(&reader, 1, sizeof from->head);
    rp_copy(&from->head, head, head ? sizeof from->head : 0);
    size_t point_count = from->head.point_count, face_count = from->head.face_count;
    from->places = rp_reader_take(&reader, point_count, sizeof(stored_place));
    from->looks = rp_reader_take(&reader, point_count, sizeof(stored_look));
    from->faces = rp_reader_take(&reader, face_count, sizeof(stored_face));
    if (reader.failed || face_count == 0 || face_count > RP_MAX_SKETCH_POINTS) {
        return RP_BAD_INPUT;
    }
    from->shared = rp_allocate_zeroed(allocator, point_count, sizeof *from->shared);
    if (!from->shared || !RP_ARRAY_RESERVE(allocator, &from->vertices, 4 * face_count) ||
        !RP_ARRAY_RESERVE(allocator, &from->indices, 6 * face_count)) {
        return RP_OUT_OF_MEMORY;
    }
    uint32_t points[4] = {0};
    for (size_t i = 0; i < face_count; i++) {
        stored_face face;
        memcpy(&face, from->faces + i * sizeof face, sizeof face);
        for (uint32_t k = 0, base = points[0]; k < 4; k++) {
            points[k] = (uint16_t)(base + face.corners[k]);
            RP_TRY(points[k] < point_count ? RP_OK : RP_BAD_INPUT);
        }
        unpack_face(from, points);
    }
    return RP_OK;
}

static const rp_asset_data *make_model(const rp_services *services, const unpacking *from) {
    rp_mesh_data mesh = {.vertices = from->vertices.items,
                         .indices = from->indices.items,
                         .vertex_count = (uint32_t)from->vertices.count,
                         .index_count = (uint32_t)from->indices.count,
                         .high = from->head.size};
    // Thinning may leave any side of a face showing.
    rp_material_data material = rp_material_default();
    material.metallic = 0;
    material.roughness = 0.8f;
    material.is_double_sided = true;
    return rp_model_of_mesh(services, &mesh, &material, NULL);
}

rp_stand_in rp_stand_in_decode(const rp_services *services, rp_bytes bytes) {
    const rp_allocator *allocator = &services->allocator;
    unpacking from = {0};
    rp_stand_in result = {
        .model = unpack(allocator, bytes, &from) == RP_OK ? make_model(services, &from) : NULL};
    result.origin = from.head.low;
    rp_free(allocator, from.shared);
    RP_ARRAY_FREE(allocator, &from.vertices);
    RP_ARRAY_FREE(allocator, &from.indices);
    return result;
}
