// The mesh of an rp_height_field.
#include "kit/geometry/draft.h"
#include "reprise/math.h"

enum {
    MOST_POINTS_ACROSS = 1025
};

typedef struct ground {
    const rp_height_field *field;
    const float *heights, *color_heights;
    const rp_color *colors;
    size_t height_count, color_count, color_height_count;
    int border;
    uint32_t stride, across, down; ///< The last two count the points that the mesh has.
} ground;

// With no border, the edges stand for what lies beyond them.
static float height_at(const ground *g, int x, int z) {
    int columns = (int)g->field->columns, rows = (int)g->field->rows;
    x = RP_MIN(RP_MAX(x, -g->border), columns - 1 + g->border) + g->border;
    z = RP_MIN(RP_MAX(z, -g->border), rows - 1 + g->border) + g->border;
    return g->heights[(size_t)z * (size_t)(columns + 2 * g->border) + (size_t)x];
}

static rp_color color_of_height(const ground *g, float height) {
    size_t above = 0;
    while (above < g->color_count && g->color_heights[above] < height) {
        above++;
    }
    if (above == 0 || above == g->color_count) {
        return g->colors[above ? above - 1 : 0];
    }
    rp_color a = g->colors[above - 1], b = g->colors[above];
    float t = (height - g->color_heights[above - 1]) /
              (g->color_heights[above] - g->color_heights[above - 1]);
    return (rp_color){rp_lerp(a.r, b.r, t), rp_lerp(a.g, b.g, t), rp_lerp(a.b, b.b, t),
                      rp_lerp(a.a, b.a, t)};
}

static float slope(const ground *g, float before, float after, uint32_t at, uint32_t count,
                   float size) {
    bool is_at_edge = !g->border && (at == 0 || at == count - 1);
    return (after - before) * (float)(count - 1) / (size * (is_at_edge ? 1.0f : 2.0f));
}

static rp_mesh_vertex vertex_at(const ground *g, uint32_t column, uint32_t row) {
    const rp_height_field *field = g->field;
    uint32_t own_x = RP_MIN(column * g->stride, field->columns - 1),
             own_z = RP_MIN(row * g->stride, field->rows - 1);
    int x = (int)own_x, z = (int)own_z;
    rp_vec2 uv = {(float)x / (float)(field->columns - 1), (float)z / (float)(field->rows - 1)};
    float height = height_at(g, x, z);
    rp_vec3 normal = {-slope(g, height_at(g, x - 1, z), height_at(g, x + 1, z), own_x,
                             field->columns, field->size.x),
                      1,
                      -slope(g, height_at(g, x, z - 1), height_at(g, x, z + 1), own_z, field->rows,
                             field->size.y)};
    rp_color color = g->color_count == 0 ? (rp_color){0}
                     : g->color_height_count
                         ? color_of_height(g, height)
                         : g->colors[g->color_count > 1 ? own_z * field->columns + own_x : 0];
    return (rp_mesh_vertex){
        {(uv.x - 0.5f) * field->size.x, height, (uv.y - 0.5f) * field->size.y}, normal, uv, color};
}

static void check(rp_mesh_draft *mesh, const ground *g) {
    const rp_height_field *field = g->field;
    size_t wanted = ((size_t)field->columns + 2 * (size_t)g->border) *
                    ((size_t)field->rows + 2 * (size_t)g->border);
    if (field->columns < 2 || field->rows < 2 || field->columns > MOST_POINTS_ACROSS ||
        field->rows > MOST_POINTS_ACROSS || !(field->size.x > 0 && field->size.y > 0)) {
        rp_mesh_refuse(mesh, "it needs 2 to %d columns and rows, and a size above 0",
                       MOST_POINTS_ACROSS);
    } else if (g->height_count != wanted) {
        rp_mesh_refuse(mesh, "it has %zu heights, and its columns and rows%s need %zu",
                       g->height_count, g->border ? ", with the border," : "", wanted);
    } else if (g->color_height_count
                   ? g->color_count != g->color_height_count
                   : g->color_count > 1 && g->color_count != (size_t)field->columns * field->rows) {
        rp_mesh_refuse(mesh,
                       "it has %zu colours; give none, one, one for each point, or one for each of "
                       "\"color_heights\"",
                       g->color_count);
    }
}

// Goes once round the edge, clockwise as seen from above.
static uint32_t edge_point(const ground *g, uint32_t step) {
    uint32_t wide = g->across - 1, deep = g->down - 1;
    step %= 2 * (wide + deep);
    return step < wide              ? step
           : step < wide + deep     ? (step - wide) * g->across + wide
           : step < 2 * wide + deep ? deep * g->across + (2 * wide + deep - step)
                                    : (2 * (wide + deep) - step) * g->across;
}

static void add_skirt(rp_mesh_draft *mesh, const ground *g, float depth) {
    uint32_t first = (uint32_t)mesh->vertices.count, around = 2 * (g->across + g->down - 2);
    for (uint32_t i = 0; i < around; i++) {
        rp_mesh_vertex lowered = mesh->vertices.items[edge_point(g, i)];
        lowered.position.y -= depth;
        rp_mesh_add_vertex(mesh, lowered);
    }
    for (uint32_t i = 0; i < around; i++) {
        rp_mesh_add_triangle(mesh, edge_point(g, i), edge_point(g, i + 1), first + i);
        rp_mesh_add_triangle(mesh, edge_point(g, i + 1), first + (i + 1) % around, first + i);
    }
    mesh->trim_count = 6 * (size_t)around;
}

void rp_build_rough_height_field(rp_mesh_draft *mesh, const rp_height_field *field,
                                 const rp_bytes *lists, uint32_t stride) {
    ground g = {field,
                lists[0].bytes,
                lists[2].bytes,
                lists[1].bytes,
                lists[0].size / sizeof(float),
                lists[1].size / sizeof(rp_color),
                lists[2].size / sizeof(float),
                field->has_border,
                stride,
                (field->columns + stride - 2) / stride + 1,
                (field->rows + stride - 2) / stride + 1};
    if (g.height_count == 0 || (check(mesh, &g), mesh->problem[0])) {
        return;
    }
    RP_ASSUME(g.across >= 2);
    for (uint32_t i = 0; i < g.across * g.down; i++) {
        rp_mesh_add_vertex(mesh, vertex_at(&g, i % g.across, i / g.across));
    }
    for (uint32_t i = 0; i < g.across * (g.down - 1); i++) {
        if (i % g.across < g.across - 1) {
            rp_mesh_add_triangle(mesh, i, i + g.across, i + 1);
            rp_mesh_add_triangle(mesh, i + 1, i + g.across, i + g.across + 1);
        }
    }
    float step = field->size.x * (float)stride / (float)(field->columns - 1);
    float depth = stride > 1 ? rp_max(field->skirt, step / 2) : field->skirt;
    if (depth > 0 && !mesh->is_out_of_memory) {
        add_skirt(mesh, &g, depth);
    }
}

void rp_build_height_field(rp_mesh_draft *mesh, const void *source, const rp_bytes *lists) {
    rp_build_rough_height_field(mesh, source, lists, 1);
}
