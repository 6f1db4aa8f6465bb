// Cuts the camera's view into cells, and lists the lights that may reach each.
#include "render/clusters.h"

#include <math.h>

/// With X right, Y up and Z away from the camera.
typedef struct sphere {
    rp_vec3 centre;
    float radius;
} sphere;

typedef struct span {
    int first, last;
} span;

static sphere bounds_of(const rp_view *camera, const rp_frame_light *light) {
    // A narrow beam fits in a sphere that has the light on its surface.
    bool is_narrow = light->outer_cos > 0.5f;
    float radius = is_narrow ? light->range / (2 * light->outer_cos) : light->range;
    rp_vec3 at =
        rp_vec3_add(light->position, rp_vec3_scale(light->direction, is_narrow ? radius : 0));
    at = rp_quat_rotate(rp_quat_inverse(camera->rotation), rp_vec3_subtract(at, camera->position));
    return (sphere){{at.x, at.y, -at.z}, radius};
}

static int cell_at(float share, int count) {
    return (int)(fminf(fmaxf(share, 0), 0.9999f) * (float)count);
}

/// Spends the slices on the distances that lights reach.
static void choose_slices(rp_clusters *clusters, const rp_frame *frame) {
    float nearest = frame->camera.far_plane, farthest = 0;
    for (size_t i = 0; i < frame->lights.count; i++) {
        if (frame->lights.items[i].range > 0) {
            sphere s = bounds_of(&frame->camera, &frame->lights.items[i]);
            nearest = fminf(nearest, s.centre.z - s.radius);
            farthest = fmaxf(farthest, s.centre.z + s.radius);
        }
    }
    farthest = fmaxf(fminf(farthest, frame->camera.far_plane), 1e-3f);
    nearest = fminf(fmaxf(nearest, farthest / 64), farthest / 2);
    clusters->depth_scale = 1 / log2f(farthest / nearest);
    clusters->depth_offset = -log2f(nearest) * clusters->depth_scale;
}

static int slice_at(const rp_clusters *clusters, float distance) {
    return cell_at(log2f(fmaxf(distance, 1e-6f)) * clusters->depth_scale + clusters->depth_offset,
                   RP_CLUSTER_SLICES);
}

static float slice_start(const rp_clusters *clusters, int slice) {
    return exp2f(((float)slice / RP_CLUSTER_SLICES - clusters->depth_offset) /
                 clusters->depth_scale);
}

/// The cells across one axis that `centre` give or take `radius` covers, where the view's half
/// size is anything from `least` to `most`.
static span span_of(float centre, float radius, float least, float most, int count) {
    float low = centre - radius, high = centre + radius;
    return (span){cell_at(0.5f + 0.5f * low / (low < 0 ? least : most), count),
                  cell_at(0.5f + 0.5f * high / (high > 0 ? least : most), count)};
}

static void list_in(rp_clusters *clusters, int slice, span rows, span columns, size_t light) {
    for (int row = rows.first; row <= rows.last; row++) {
        for (int column = columns.first; column <= columns.last; column++) {
            uint8_t *count = &clusters->counts[slice][row][column];
            if (*count < RP_CLUSTER_SIZE - 1) {
                clusters->lists[slice][row][column][(*count)++] = (uint8_t)(light + 1);
            }
        }
    }
}

static void list_sphere(rp_clusters *clusters, const rp_view *camera, sphere s, size_t light) {
    float front = fmaxf(s.centre.z - s.radius, 1e-6f), back = s.centre.z + s.radius;
    span slices = {slice_at(clusters, front), slice_at(clusters, back)};
    for (int slice = slices.first; slice <= slices.last; slice++) {
        float start = slice == slices.first ? front : slice_start(clusters, slice);
        float end = slice == slices.last ? fmaxf(back, front) : slice_start(clusters, slice + 1);
        float gap = fmaxf(fmaxf(start - s.centre.z, s.centre.z - end), 0);
        float radius = sqrtf(fmaxf(s.radius * s.radius - gap * gap, 0));
        float least = camera->orthographic ? 1 : start, most = camera->orthographic ? 1 : end;
        rp_vec2 half = camera->extent;
        list_in(clusters, slice,
                span_of(s.centre.y, radius, least * half.y, most * half.y, RP_CLUSTER_ROWS),
                span_of(s.centre.x, radius, least * half.x, most * half.x, RP_CLUSTER_COLUMNS),
                light);
    }
}

void rp_clusters_fill(rp_clusters *clusters, const rp_frame *frame) {
    memset(clusters, 0, sizeof *clusters);
    choose_slices(clusters, frame);
    for (size_t i = 0; i < frame->lights.count; i++) {
        const rp_frame_light *light = &frame->lights.items[i];
        if (light->range > 0) {
            list_sphere(clusters, &frame->camera, bounds_of(&frame->camera, light), i);
            continue;
        }
        for (int slice = 0; slice < RP_CLUSTER_SLICES; slice++) {
            list_in(clusters, slice, (span){0, RP_CLUSTER_ROWS - 1},
                    (span){0, RP_CLUSTER_COLUMNS - 1}, i);
        }
    }
}
