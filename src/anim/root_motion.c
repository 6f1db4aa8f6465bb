// Root motion. At each moment of a clip, the root's pose is split into a frame that slides and
// turns over the ground, and what is left. The frame is the identity at the clip's start.
#include "anim/root_motion.h"

#include "reprise/math.h"

static rp_transform invert(rp_transform frame) {
    frame.rotation = rp_quat_inverse(frame.rotation);
    frame.position = rp_quat_rotate(frame.rotation, rp_vec3_scale(frame.position, -1));
    return frame;
}

static rp_transform in_model(const rp_rig *rig, rp_sample sample) {
    sample.rotation = rp_lanes_normalize(sample.rotation);
    return rp_transform_compose(rig->above_root, rp_sample_transform(sample));
}

static rp_cursor cursor_at(const rp_rig_clip *clip, double phase) {
    return (rp_cursor){.clip = clip, .time = (float)(phase * clip->data->duration)};
}

static rp_transform root_at(const rp_rig *rig, const rp_rig_clip *clip, double phase) {
    rp_cursor cursor = cursor_at(clip, phase);
    return in_model(rig, rp_sample_node(&cursor, rig->model, rig->root));
}

static rp_transform frame_of(const rp_rig *rig, const rp_rig_clip *clip, rp_transform root) {
    rp_transform frame = rp_transform_at(root.position);
    if (rig->graph.root_turns) {
        rp_quat since = rp_quat_multiply(root.rotation, rp_quat_inverse(clip->root_start.rotation));
        frame.rotation = rp_quat_normalize((rp_quat){0, since.y, 0, since.w});
    }
    frame.position =
        rp_vec3_subtract(root.position, rp_quat_rotate(frame.rotation, clip->root_start.position));
    frame.position.y = rig->graph.root_rises ? frame.position.y : 0;
    return frame;
}

void rp_root_prepare(rp_rig *rig, rp_rig_clip *clips) {
    const rp_model_node *nodes = rig->model->nodes;
    rig->above_root = rp_transform_at((rp_vec3){0});
    for (uint32_t at = nodes[rig->root].parent; at != RP_NO_INDEX; at = nodes[at].parent) {
        rig->above_root = rp_transform_compose(nodes[at].rest, rig->above_root);
    }
    for (rp_rig_clip *clip = clips; clip < clips + rig->model->clip_count; clip++) {
        clip->root_start = root_at(rig, clip, 0);
        clip->root_cycle = frame_of(rig, clip, root_at(rig, clip, 1));
    }
}

rp_sample rp_root_in_place(const rp_rig *rig, const rp_rig_clip *clip, rp_sample sample) {
    rp_transform root = in_model(rig, sample);
    rp_transform rest = rp_transform_compose(invert(frame_of(rig, clip, root)), root);
    rp_transform local;
    return rp_transform_relative(rig->above_root, rest, &local) ? rp_sample_from(&local) : sample;
}

// With no turning, only the root's position counts, and loops simply add up.
static rp_vec3 slide(const rp_rig *rig, const rp_rig_clip *clip, rp_phase_span stretch) {
    const rp_channel *channel = &clip->channels[rig->root][RP_TRACK_POSITION];
    if (!channel->track) {
        return (rp_vec3){0};
    }
    rp_cursor from = cursor_at(clip, stretch.from);
    rp_cursor to = cursor_at(clip, stretch.to);
    rp_lanes4 local = rp_sample_vector(&to, channel) - rp_sample_vector(&from, channel);
    rp_vec3 scaled =
        rp_vec3_multiply(rig->above_root.scale, rp_vec3_make(local[0], local[1], local[2]));
    rp_vec3 move = rp_quat_rotate(rig->above_root.rotation, scaled);
    move.y = rig->graph.root_rises ? move.y : 0;
    return rp_vec3_add(move, rp_vec3_scale(clip->root_cycle.position, (float)stretch.wraps));
}

rp_travel rp_root_travel(const rp_rig *rig, const rp_rig_clip *clip, rp_phase_span stretch) {
    if (!rig->graph.root_turns) {
        return (rp_travel){slide(rig, clip, stretch), 0};
    }
    rp_transform travel = invert(frame_of(rig, clip, root_at(rig, clip, stretch.from)));
    rp_transform cycle = stretch.wraps < 0 ? invert(clip->root_cycle) : clip->root_cycle;
    for (int32_t left = stretch.wraps < 0 ? -stretch.wraps : stretch.wraps; left > 0; left--) {
        travel = rp_transform_compose(travel, cycle);
    }
    travel = rp_transform_compose(travel, frame_of(rig, clip, root_at(rig, clip, stretch.to)));
    rp_quat q = travel.rotation;
    float half = rp_atan2(q.w < 0 ? -q.y : q.y, rp_abs(q.w));
    return (rp_travel){travel.position, rp_degrees(2 * half)};
}
