// One tick of a player: its fades and phases, the events that it passes, and its root motion.
#include "anim/player.h"

#include "anim/root_motion.h"
#include "world/engine.h"
#include "world/lifecycle.h"

// In one tick. Time beyond that is dropped.
#define MOST_LOOPS 1024
// So that rounding does not make a second last 61 ticks.
#define NEARLY 0.99999

static void advance_fade(rp_player *player, float dt) {
    rp_layer *layers = player->layers;
    float others = 0;
    uint32_t count = 1;
    for (uint32_t i = 1; i < player->count; i++) {
        others += layers[i].weight;
        layers[count] = layers[i];
        count += layers[i].weight > 0;
    }
    player->count = count;
    float earned = player->fade > 0 ? dt / player->fade : 0;
    float weight = others > 0 ? layers[0].weight + rp_max(0, earned - player->fade_owed) : 1;
    player->fade_owed = rp_max(0, player->fade_owed - earned);
    weight = weight < NEARLY ? weight : 1;
    layers[0].weight_before = layers[0].weight;
    layers[0].weight = weight;
    for (uint32_t i = 1; i < count; i++) {
        layers[i].weight_before = layers[i].weight;
        layers[i].weight = layers[i].weight / others * (1 - weight);
        layers[i].blend_before = layers[i].blend;
    }
}

// Only the current state follows its parameter. One that is fading out stays as it was left.
static void advance_blend(rp_player *player, float dt) {
    rp_layer *current = player->layers;
    const rp_graph_state *state = current->state;
    current->blend_before = current->blend;
    if (state && state->parameter != RP_NO_INDEX) {
        float wanted = rp_player_parameter(player, state->parameter);
        float share = state->smoothing > 0 ? -rp_expm1(-dt / state->smoothing) : 1;
        bool is_near = rp_abs(wanted - current->blend) < 1e-4f;
        current->blend = is_near ? wanted : rp_lerp(current->blend, wanted, share);
    }
}

static rp_phase_span advance_phase(rp_layer *layer, double step) {
    step = rp_clamp_f64(step, -MOST_LOOPS, MOST_LOOPS);
    rp_phase_span stretch = {layer->phase, layer->phase + step, 0};
    if (!layer->loops) {
        double slack = rp_abs_f64(step) * 0.001;
        stretch.to = stretch.to >= 1 - slack ? 1 : stretch.to <= slack ? 0 : stretch.to;
        step = stretch.to - stretch.from;
    } else if (step != 0) {
        double wraps = rp_floor_f64(stretch.to);
        stretch.to -= wraps;
        stretch.wraps = (int32_t)wraps;
    }
    layer->phase = stretch.to;
    layer->step = (float)step;
    return stretch;
}

// Sends those from `from` to `to`, which is included, in the order in which they are passed.
static void send_between(const rp_player *player, rp_world *world, const rp_rig_clip *clip,
                         double from, double to, bool includes_from) {
    const rp_graph_events *events = clip->events;
    bool is_forward = player->layers[0].step > 0;
    float duration = clip->data->duration;
    for (uint32_t i = 0; i < events->count; i++) {
        const rp_graph_event *event = &events->items[is_forward ? i : events->count - 1 - i];
        double at = event->time < duration ? (double)event->time / duration : 1;
        bool is_passed = is_forward ? from < at && at <= to : to <= at && at < from;
        if (is_passed || (includes_from && at == from)) {
            rp_sim_send(rp_world_sim(world), player->actor,
                        RP_VALUE(rp_animation_event, .name = rp_string_make(world, event->name),
                                 .clip = rp_string_make(world, clip->data->name),
                                 .time = rp_min(event->time, duration)));
        }
    }
}

// One clip of a blend sends its events. It keeps that job until the loop comes round, since handing
// over between a walk's footstep and a run's would send both or neither.
static const rp_rig_clip *choose_leader(rp_player *player, rp_pair pair, bool may_change) {
    uint32_t side = player->leader - pair.first_point;
    if (may_change || player->leader == RP_NO_INDEX || side > 1 || pair.weights[side] == 0 ||
        !pair.clips[side] || !pair.clips[side]->events) {
        side = pair.weights[1] > pair.weights[0];
    }
    player->leader = pair.first_point + side;
    return pair.clips[side] && pair.clips[side]->events ? pair.clips[side] : NULL;
}

static void send_events(rp_player *player, rp_world *world, rp_pair pair, rp_phase_span stretch) {
    double end = stretch.wraps > 0 ? 1 : 0;
    int32_t wraps = stretch.wraps < 0 ? -stretch.wraps : stretch.wraps;
    for (int32_t lap = 0; lap <= wraps; lap++) {
        const rp_rig_clip *clip = choose_leader(player, pair, lap > 0);
        if (clip) {
            send_between(player, world, clip, lap == 0 ? stretch.from : 1 - end,
                         lap == wraps ? stretch.to : end, lap > 0 || player->is_fresh);
        }
    }
}

static void add_travel(const rp_rig *rig, rp_pair pair, float weight, rp_phase_span stretch,
                       rp_travel *sum) {
    for (int i = 0; i < 2; i++) {
        float share = weight * pair.weights[i];
        if (pair.clips[i] && share > 0) {
            rp_travel travel = rp_root_travel(rig, pair.clips[i], stretch);
            sum->move = rp_vec3_add(sum->move, rp_vec3_scale(travel.move, share));
            sum->turn += travel.turn * share;
        }
    }
}

static void use_travel(const rp_player *player, rp_world *world, rp_travel travel, float dt) {
    rp_animation *animation = player->animation;
    bool moves = travel.move.x != 0 || travel.move.y != 0 || travel.move.z != 0 || travel.turn != 0;
    animation->root_move = animation->root_velocity = (rp_vec3){0};
    animation->root_turn = travel.turn;
    if (!moves) {
        return;
    }
    rp_transform placed = rp_actor_world_transform(world, player->actor);
    animation->root_move =
        rp_quat_rotate(placed.rotation, rp_vec3_multiply(placed.scale, travel.move));
    animation->root_velocity = rp_vec3_scale(animation->root_move, 1 / dt);
    rp_transform *local = animation->root_motion == RP_ROOT_MOTION_TRANSFORM
                              ? RP_EDIT(world, player->actor, rp_transform)
                              : NULL;
    if (local) {
        local->position = rp_transform_point(*local, travel.move);
    }
    if (local && travel.turn != 0) {
        rp_quat turn = rp_quat_from_axis_angle(rp_vec3_make(0, 1, 0), rp_radians(travel.turn));
        local->rotation = rp_quat_normalize(rp_quat_multiply(local->rotation, turn));
    }
}

void rp_player_advance(rp_player *player, rp_world *world, float dt) {
    advance_fade(player, dt);
    advance_blend(player, dt);
    rp_travel travel = {0};
    for (uint32_t i = 0; i < player->count; i++) {
        rp_layer *layer = &player->layers[i];
        rp_pair pair = rp_player_pair(player, layer, layer->blend);
        double length = rp_pair_length(pair);
        double speed = layer->name.key ? rp_player_speed(player, layer) : 0;
        rp_phase_span stretch = advance_phase(layer, speed * dt / length);
        if (layer->step != 0 && rp_player_extracts(player)) {
            add_travel(player->rig, pair, layer->weight, stretch, &travel);
        }
        if (i == 0 && layer->step != 0) {
            send_events(player, world, pair, stretch);
            player->is_fresh = false;
            player->time = (float)(layer->phase * length);
        }
    }
    use_travel(player, world, travel, dt);
}
