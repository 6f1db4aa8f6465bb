// Reading a node's transform out of a clip. This is the inner loop of every pose.
#pragma once

#include "anim/rig.h"

/// Each lane is an ordinary float, so results are the same with and without SIMD.
typedef float rp_lanes4 __attribute__((vector_size(16)));

typedef struct rp_sample {
    rp_lanes4 position, rotation, scale;
} rp_sample;

/// A moment in a clip, and the keys that were last found around it.
typedef struct rp_cursor {
    const rp_rig_clip *clip; ///< Null stands for the pose at rest.
    float time;
    const float *times;
    uint32_t key;
    float share; ///< Of the key after.
} rp_cursor;

static inline float rp_lanes_dot(rp_lanes4 a, rp_lanes4 b) {
    rp_lanes4 products = a * b;
    return (products[0] + products[2]) + (products[1] + products[3]);
}

static inline rp_lanes4 rp_lanes_normalize(rp_lanes4 q) {
    float squared = rp_lanes_dot(q, q);
    return squared > 1e-20f && squared < 1e20f ? q * (1 / __builtin_sqrtf(squared))
                                               : (rp_lanes4){0, 0, 0, 1};
}

static inline rp_sample rp_sample_from(const rp_transform *from) {
    return (rp_sample){{from->position.x, from->position.y, from->position.z, 0},
                       {from->rotation.x, from->rotation.y, from->rotation.z, from->rotation.w},
                       {from->scale.x, from->scale.y, from->scale.z, 0}};
}

static inline rp_transform rp_sample_transform(rp_sample from) {
    return (rp_transform){{from.position[0], from.position[1], from.position[2]},
                          {from.rotation[0], from.rotation[1], from.rotation[2], from.rotation[3]},
                          {from.scale[0], from.scale[1], from.scale[2]}};
}

/// For a track of two keys or more.
static inline void rp_cursor_seek(rp_cursor *cursor, const rp_channel *channel) {
    const float *times = channel->times;
    if (times == cursor->times) {
        return;
    }
    uint32_t key = 0;
    for (uint32_t left = channel->track->key_count - 1; left > 1; left -= left / 2) {
        key += times[key + left / 2] <= cursor->time ? left / 2 : 0;
    }
    cursor->times = times;
    cursor->key = key;
    cursor->share = cursor->time >= times[key + 1] ? 1
                    : cursor->time <= times[key]
                        ? 0
                        : (cursor->time - times[key]) / (times[key + 1] - times[key]);
}

static inline float rp_cursor_share(const rp_cursor *cursor, const rp_track *track) {
    return track->is_stepped && cursor->share < 1 ? 0 : cursor->share;
}

static inline rp_lanes4 rp_sample_vector(rp_cursor *cursor, const rp_channel *channel) {
    const float *v = channel->track->values;
    if (channel->track->key_count == 1) {
        return (rp_lanes4){v[0], v[1], v[2], 0};
    }
    rp_cursor_seek(cursor, channel);
    float share = rp_cursor_share(cursor, channel->track);
    v += (size_t)3 * cursor->key;
    return (rp_lanes4){v[0], v[1], v[2], 0} * (1 - share) +
           (rp_lanes4){v[3], v[4], v[5], 0} * share;
}

/// The share along the chord between two rotations that gives `share` of the arc, within a tenth of
/// a degree. The fit is from Arseny Kapoulkine's "Approximating slerp".
static inline float rp_share_of_chord(float share, float cosine) {
    float a = 1.0904f + cosine * (-3.2452f + cosine * (3.55645f - cosine * 1.43519f));
    float b = 0.848013f + cosine * (-1.06021f + cosine * 0.215638f);
    float centred = share - 0.5f;
    return share + share * centred * (share - 1) * (a * centred * centred + b);
}

static inline rp_lanes4 rp_sample_rotation(rp_cursor *cursor, const rp_channel *channel) {
    const float *v = channel->track->values;
    if (channel->track->key_count == 1) {
        return (rp_lanes4){v[0], v[1], v[2], v[3]};
    }
    rp_cursor_seek(cursor, channel);
    float share = rp_cursor_share(cursor, channel->track);
    v += (size_t)4 * cursor->key;
    rp_lanes4 a = {v[0], v[1], v[2], v[3]};
    rp_lanes4 b = {v[4], v[5], v[6], v[7]};
    float cosine = rp_lanes_dot(a, b);
    if (RP_UNLIKELY(cosine < 0.98f)) {
        b = cosine < 0 ? -b : b;
        share = rp_share_of_chord(share, __builtin_fabsf(cosine));
        return rp_lanes_normalize(a * (1 - share) + b * share);
    }
    return a * (1 - share) + b * share;
}

/// The node's transform in its parent. The rotation's length is only within 1% of 1.
static inline rp_sample rp_sample_node(rp_cursor *cursor, const rp_model_data *model,
                                       uint32_t node) {
    rp_sample sample = rp_sample_from(&model->nodes[node].rest);
    if (!cursor->clip) {
        return sample;
    }
    const rp_channel *channels = cursor->clip->channels[node];
    if (channels[RP_TRACK_POSITION].track) {
        sample.position = rp_sample_vector(cursor, &channels[RP_TRACK_POSITION]);
    }
    if (channels[RP_TRACK_ROTATION].track) {
        sample.rotation = rp_sample_rotation(cursor, &channels[RP_TRACK_ROTATION]);
    }
    if (channels[RP_TRACK_SCALE].track) {
        sample.scale = rp_sample_vector(cursor, &channels[RP_TRACK_SCALE]);
    }
    return sample;
}
