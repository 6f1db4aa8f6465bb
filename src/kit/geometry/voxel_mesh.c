// The mesh of an rp_voxel_chunk: a face wherever a block meets air, darker in corners.
#include "kit/geometry/draft.h"

bool rp_blocks_unpack(rp_bytes runs, uint8_t blocks[static RP_BORDERED_BLOCKS]) {
    const uint8_t *pairs = runs.bytes;
    size_t filled = 0, wanted = 0;
    for (size_t i = 0; i + 1 < runs.size; i += 2) {
        size_t count = RP_MIN((size_t)pairs[i], RP_BORDERED_BLOCKS - filled);
        memset(blocks + filled, pairs[i + 1], count);
        filled += count;
        wanted += pairs[i];
    }
    memset(blocks + filled, 0, RP_BORDERED_BLOCKS - filled);
    return runs.size % 2 == 0 && wanted == filled;
}

typedef struct face {
    int block[3];
    int axis, sign; ///< Of its normal.
    rp_color color;
} face;

// Of the block in front of a face, moved along the two other axes.
static int is_solid_before(const uint8_t *blocks, const face *own, int first, int second) {
    int at[3] = {own->block[0], own->block[1], own->block[2]};
    at[own->axis] += own->sign;
    at[(own->axis + 1) % 3] += first;
    at[(own->axis + 2) % 3] += second;
    return blocks[rp_block_index(at[0], at[1], at[2])] != 0;
}

static float light_at(const uint8_t *blocks, const face *own, int first, int second) {
    int sides = is_solid_before(blocks, own, first, 0) + is_solid_before(blocks, own, 0, second);
    int hidden = sides == 2 ? 3 : sides + is_solid_before(blocks, own, first, second);
    return 1 - 0.14f * (float)hidden;
}

static void add_face(rp_mesh_draft *mesh, const uint8_t *blocks, const face *own) {
    static const int corners[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    uint32_t at[4];
    float lights[4];
    for (size_t i = 0; i < 4; i++) {
        const int *corner = corners[own->sign > 0 ? i : 3 - i];
        float position[3] = {(float)own->block[0], (float)own->block[1], (float)own->block[2]},
              normal[3] = {0};
        position[own->axis] += own->sign > 0 ? 1.0f : 0.0f;
        position[(own->axis + 1) % 3] += (float)corner[0];
        position[(own->axis + 2) % 3] += (float)corner[1];
        normal[own->axis] = (float)own->sign;
        float light = lights[i] = light_at(blocks, own, 2 * corner[0] - 1, 2 * corner[1] - 1);
        rp_color color = {own->color.r * light, own->color.g * light, own->color.b * light,
                          own->color.a};
        rp_vec2 uv = {position[own->axis == 0 ? 2 : 0],
                      own->axis == 1 ? position[2] : -position[1]};
        at[i] = rp_mesh_add_vertex(mesh, (rp_mesh_vertex){{position[0], position[1], position[2]},
                                                          {normal[0], normal[1], normal[2]},
                                                          uv,
                                                          color});
    }
    // Cut so that a dark corner does not spread along the diagonal.
    size_t first = lights[0] + lights[2] < lights[1] + lights[3];
    rp_mesh_add_triangle(mesh, at[first], at[first + 1], at[first + 2]);
    rp_mesh_add_triangle(mesh, at[first], at[first + 2], at[(first + 3) % 4]);
}

void rp_build_voxels(rp_mesh_draft *mesh, const void *source, const rp_bytes *lists) {
    (void)source;
    uint8_t blocks[RP_BORDERED_BLOCKS];
    if (!rp_blocks_unpack(lists[0], blocks)) {
        rp_mesh_refuse(mesh, "\"runs\" must be pairs of a count and a kind, for at most %d blocks",
                       RP_BORDERED_BLOCKS);
        return;
    }
    const rp_color *palette = lists[1].bytes;
    size_t color_count = lists[1].size / sizeof *palette;
    mesh->is_only_shaded = color_count == 0;
    for (int i = 0; i < RP_VOXEL_SIDE * RP_VOXEL_SIDE * RP_VOXEL_SIDE; i++) {
        face own = {.block = {i % RP_VOXEL_SIDE, i / (RP_VOXEL_SIDE * RP_VOXEL_SIDE),
                              i / RP_VOXEL_SIDE % RP_VOXEL_SIDE}};
        size_t kind = blocks[rp_block_index(own.block[0], own.block[1], own.block[2])];
        own.color = kind > 0 && kind <= color_count ? palette[kind - 1] : (rp_color){1, 1, 1, 1};
        for (int side = 0; kind > 0 && side < 6; side++) {
            own.axis = side / 2;
            own.sign = side % 2 ? 1 : -1;
            if (!is_solid_before(blocks, &own, 0, 0)) {
                add_face(mesh, blocks, &own);
            }
        }
    }
}
