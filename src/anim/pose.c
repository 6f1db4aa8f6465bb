// Poses: mixing what an actor's layers show, for the whole rig or for the chain of one joint.
#include "anim/pose.h"

#include "anim/player.h"
#include "anim/root_motion.h"

/// The clips that show at one moment, the oldest first.
typedef struct mix {
    const rp_rig *rig;
    rp_cursor cursors[2 * RP_LAYERS];
    float weights[2 * RP_LAYERS]; ///< They add up to 1.
    uint32_t count;
    uint32_t root; ///< The joint that is kept in place, or RP_NO_INDEX.
    bool moves;    ///< Not all of it is the pose at rest.
} mix;

static void add_layer(mix *all, const rp_player *player, const rp_layer *layer, float alpha) {
    float weight = rp_lerp(layer->weight_before, layer->weight, alpha);
    double phase = layer->phase - (double)layer->step * (1 - alpha);
    phase = layer->loops && alpha < 1 ? phase - rp_floor_f64(phase) : phase;
    rp_pair pair = rp_player_pair(player, layer, rp_lerp(layer->blend_before, layer->blend, alpha));
    for (int i = 0; i < 2; i++) {
        const rp_rig_clip *clip = pair.clips[i];
        if (weight * pair.weights[i] > 1e-6f) {
            all->cursors[all->count] =
                (rp_cursor){.clip = clip, .time = clip ? (float)(phase * clip->data->duration) : 0};
            all->weights[all->count++] = weight * pair.weights[i];
            all->moves |= clip != NULL;
        }
    }
}

static void mix_open(mix *all, rp_rig *rig, rp_entity actor, float alpha) {
    const rp_animation *stored = RP_GET(rig->world, actor, rp_animation);
    all->rig = rig;
    all->count = 0;
    all->moves = false;
    if (!stored) {
        return;
    }
    // What was written since the last tick shows at once, as does an actor that has had none.
    rp_animation animation = *stored;
    rp_player player;
    rp_player_open(&player, rig, actor, &animation);
    rp_player_follow(&player);
    all->root = rp_player_extracts(&player) ? rig->root : RP_NO_INDEX;
    for (uint32_t i = player.count; i-- > 0;) {
        add_layer(all, &player, &player.layers[i], rp_clamp(alpha, 0, 1));
    }
    float sum = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        sum += all->weights[i];
    }
    for (uint32_t i = 0; i < all->count; i++) {
        all->weights[i] /= sum;
    }
}

static inline rp_sample sample_one(mix *all, uint32_t index, uint32_t node) {
    rp_cursor *cursor = &all->cursors[index];
    rp_sample sample = rp_sample_node(cursor, all->rig->model, node);
    return RP_UNLIKELY(node == all->root) && cursor->clip
               ? rp_root_in_place(all->rig, cursor->clip, sample)
               : sample;
}

// The rotation may have any length.
__attribute__((always_inline)) static inline rp_sample mix_node(mix *all, uint32_t node) {
    rp_sample sum = {{0}, {0}, {0}};
    for (uint32_t i = 0; i < all->count; i++) {
        rp_sample sample = sample_one(all, i, node);
        float weight = all->weights[i];
        bool is_opposed = i > 0 && rp_lanes_dot(sum.rotation, sample.rotation) < 0;
        sum.position += sample.position * weight;
        sum.rotation += sample.rotation * (is_opposed ? -weight : weight);
        sum.scale += sample.scale * weight;
    }
    return sum;
}

static inline void place_node(const rp_affine *parent, rp_sample local, rp_affine *placed) {
    float x = local.rotation[0], y = local.rotation[1], z = local.rotation[2],
          w = local.rotation[3];
    float squared = rp_lanes_dot(local.rotation, local.rotation);
    float two = squared > 1e-20f ? 2 / squared : 0;
    rp_lanes4 scale = {local.scale[0], local.scale[1], local.scale[2], 1};
    float xx = x * two, yy = y * two, zz = z * two;
    rp_lanes4 rows[3] = {
        (rp_lanes4){1 - (y * yy + z * zz), x * yy - w * zz, x * zz + w * yy, local.position[0]} *
            scale,
        (rp_lanes4){x * yy + w * zz, 1 - (x * xx + z * zz), y * zz - w * xx, local.position[1]} *
            scale,
        (rp_lanes4){x * zz - w * yy, y * zz + w * xx, 1 - (x * xx + y * yy), local.position[2]} *
            scale,
    };
    for (int i = 0; i < 3; i++) {
        const float *above = parent->rows[i];
        rp_lanes4 row = (rows[0] * above[0] + rows[1] * above[1]) +
                        (rows[2] * above[2] + (rp_lanes4){0, 0, 0, 1} * above[3]);
        memcpy(placed->rows[i], &row, sizeof row);
    }
}

bool rp_pose_of_actor(const rp_world *world, rp_entity actor, const rp_model_data *model,
                      float alpha, rp_affine *nodes) {
    static const rp_affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    rp_rig *rig = RP_HAS(world, actor, rp_animation) ? rp_rig_of_actor(world, actor) : NULL;
    if (!rig || rig->model != model) {
        return false;
    }
    mix all;
    mix_open(&all, rig, actor, alpha);
    for (uint32_t node = 0; all.moves && node < model->node_count; node++) {
        uint32_t parent = model->nodes[node].parent;
        place_node(parent == RP_NO_INDEX ? &identity : &nodes[parent], mix_node(&all, node),
                   &nodes[node]);
    }
    return all.moves;
}

// From the joint upwards, which gives the very position that matrices do, whatever the scales.
rp_transform rp_joint_in_model(rp_rig *rig, rp_entity actor, uint32_t joint, float alpha) {
    const rp_model_node *nodes = rig->model->nodes;
    mix all;
    mix_open(&all, rig, actor, alpha);
    rp_transform placed = rp_transform_at((rp_vec3){0});
    for (uint32_t node = joint; node != RP_NO_INDEX; node = nodes[node].parent) {
        rp_sample local = all.moves ? mix_node(&all, node) : rp_sample_from(&nodes[node].rest);
        local.rotation = rp_lanes_normalize(local.rotation);
        placed = rp_transform_compose(rp_sample_transform(local), placed);
    }
    return placed;
}
