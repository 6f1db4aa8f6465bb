// The animations of a glTF file.
#include "cook/importer/gltf.h"
#include "reprise/math.h"

enum {
    LINEAR,
    STEP,
    CUBIC_SPLINE,
    MOST_PIECES = 64, ///< That the curve between two keys is cut into.
};

/// How far straight pieces may stray from a spline: half a millimetre, or about 0.06 degrees.
#define TOLERANCE 0.0005f

/// Each key has three values: its tangent in, itself, and its tangent out.
typedef struct spline {
    const float *times, *values;
    uint32_t width;
} spline;

static void evaluate(const spline *s, size_t key, float t, float *result) {
    size_t width = s->width;
    const float *from = s->values + (key * 3 + 1) * width, *out = from + width;
    const float *in = out + width, *to = in + width;
    float span = s->times[key + 1] - s->times[key], u = 1 - t;
    for (size_t i = 0; i < width; i++) {
        result[i] = (1 + 2 * t) * u * u * from[i] + t * t * (3 - 2 * t) * to[i] +
                    span * t * u * (u * out[i] - t * in[i]);
    }
}

/// A line through two points of a curve strays from it by at most an eighth of the square of their
/// distance, times the curve's second derivative. A cubic's is largest at one of its ends.
static uint32_t pieces_needed(const spline *s, size_t key) {
    size_t width = s->width;
    const float *from = s->values + (key * 3 + 1) * width, *out = from + width;
    const float *in = out + width, *to = in + width;
    float span = s->times[key + 1] - s->times[key], bend = 0;
    for (size_t i = 0; i < width; i++) {
        float rise = 6 * (to[i] - from[i]);
        bend = rp_max(bend, rp_abs(rise - span * (4 * out[i] + 2 * in[i])));
        bend = rp_max(bend, rp_abs(rise - span * (2 * out[i] + 4 * in[i])));
    }
    // Even a straight spline between rotations does not turn at an even speed.
    float least = width == 4 ? 4 : 1;
    return (uint32_t)rp_clamp(rp_ceil(rp_sqrt(bend / (8 * TOLERANCE))), least, MOST_PIECES);
}

static void straighten(rp_source *source, rp_gltf_floats *times, rp_gltf_floats *values) {
    spline s = {times->values, values->values, values->width};
    size_t last = times->count - 1, count = 1;
    for (size_t key = 0; key < last; key++) {
        count += pieces_needed(&s, key);
    }
    float *time = times->values = RP_TAKE(source, float, count);
    float *value = values->values = RP_TAKE(source, float, count *s.width);
    for (size_t key = 0; key < last; key++) {
        uint32_t pieces = pieces_needed(&s, key);
        for (uint32_t i = 0; i < pieces; i++, value += s.width) {
            float t = (float)i / (float)pieces;
            *time++ = rp_lerp(s.times[key], s.times[key + 1], t);
            evaluate(&s, key, t, value);
        }
    }
    *time = s.times[last];
    memcpy(value, s.values + (last * 3 + 1) * s.width, s.width * sizeof(float));
    times->count = (uint32_t)count;
}

static void read_track(rp_gltf *g, const rp_json *sampler, uint32_t node, rp_track_target target) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    int32_t interpolation = LINEAR;
    rp_json_read_choice(&g->document, rp_json_find(sampler, "interpolation"), interpolations,
                        &interpolation);
    uint32_t width = rp_track_width(target);
    rp_gltf_floats times = rp_gltf_read_floats(g, rp_gltf_required(g, sampler, "input"), 1, 1);
    rp_gltf_floats values =
        rp_gltf_read_floats(g, rp_gltf_required(g, sampler, "output"), width, width);
    if (values.count / (interpolation == CUBIC_SPLINE ? 3 : 1) < times.count) {
        rp_gltf_fail(g, sampler, "this sampler has %u times, but only %u values", times.count,
                     values.count);
    }
    if (interpolation == CUBIC_SPLINE && times.count) {
        straighten(g->source, &times, &values);
    }
    rp_model_add_track(&g->model, node, target, interpolation == STEP, times.values, values.values,
                       times.count);
}

/// Returns the time of its last key.
static float read_channel(rp_gltf *g, const rp_json *channel, const rp_json *samplers) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    const rp_json *target = rp_gltf_required(g, channel, "target");
    uint32_t position = rp_gltf_whole(g, channel, "sampler", 0);
    if (position >= samplers->count) {
        rp_gltf_fail(g, channel, "there is no item %u in \"samplers\"", position);
    }
    const rp_json *sampler = &samplers->items[position];
    const rp_json *node = rp_gltf_item(g, "nodes", rp_json_find(target, "node"));
    for (size_t i = 0; node && i < RP_COUNT(paths); i++) {
        if (strcmp(rp_gltf_text(g, target, "path"), paths[i]) == 0) {
            read_track(g, sampler, g->nodes[rp_gltf_position(g, "nodes", node)],
                       (rp_track_target)i);
        }
    }
    rp_gltf_floats times = rp_gltf_read_floats(g, rp_gltf_required(g, sampler, "input"), 1, 1);
    return times.count ? times.values[times.count - 1] : 0;
}

void rp_gltf_read_clips(rp_gltf *g) {
    const rp_json *animations = rp_gltf_array(g, g->document.root, "animations");
    bool morphs = false;
    RP_JSON_EACH(animation, animations) {
        const rp_json *channels = rp_gltf_array(g, animation, "channels");
        float duration = 0;
        RP_JSON_EACH(channel, channels) {
            duration =
                rp_max(duration, read_channel(g, channel, rp_gltf_array(g, animation, "samplers")));
            morphs |= !strcmp(rp_gltf_text(g, rp_json_find(channel, "target"), "path"), "weights");
        }
        rp_model_add_clip(&g->model, rp_gltf_text(g, animation, "name"), duration);
    }
    if (morphs) {
        rp_source_warn(g->source, "morph targets are not animated: they keep their first weights");
    }
}
