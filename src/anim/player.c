// Unpacking and storing what an actor plays, and following what is written to its component.
#include "anim/player.h"

#include "world/engine.h"

#define LONGEST 1e9f
// The length of a clip that is a single pose.
#define INSTANT (1.0f / 64)

RP_COMPONENT_DEFINE(rp_playback, .name = "animation.playback", .storage = RP_STORAGE_ATTACHABLE,
                    .managed = true);
RP_COMPONENT_DEFINE(rp_parameters, .name = "animation.parameters", .storage = RP_STORAGE_ATTACHABLE,
                    .managed = true);

static void resolve(const rp_rig *rig, rp_layer *layer) {
    uint32_t state =
        layer->is_state ? rp_graph_find_state(&rig->graph, layer->name.key) : RP_NO_INDEX;
    layer->state = state == RP_NO_INDEX ? NULL : &rig->graph.states[state];
    layer->clip = layer->is_state ? NULL : rp_rig_find_clip(rig, layer->name.key);
    layer->loops = layer->state ? layer->state->loops : layer->loops;
}

// A save may hold anything, so nothing is taken on trust.
static void unpack(rp_player *player, const rp_playback *from) {
    player->count = RP_MIN(from->count, (uint8_t)RP_LAYERS);
    player->fade = rp_clamp(from->fade, 0, LONGEST);
    player->fade_owed = rp_clamp(from->fade_owed, 0, 1);
    player->time = from->time;
    player->leader = from->leader;
    player->is_fresh = from->is_fresh;
    for (uint32_t i = 0; i < player->count; i++) {
        player->layers[i] = (rp_layer){
            .name = from->names[i],
            .phase = rp_clamp_f64(from->phases[i], 0, 1),
            .step = rp_clamp(from->steps[i], -LONGEST, LONGEST),
            .weight = rp_clamp(from->weights[i], 0, 1),
            .weight_before = rp_clamp(from->weights_before[i], 0, 1),
            .blend = rp_clamp(from->blends[i], -LONGEST, LONGEST),
            .blend_before = rp_clamp(i ? from->blends[i] : from->blend_before, -LONGEST, LONGEST),
            .is_state = from->states >> i & 1,
            .loops = from->loops >> i & 1,
        };
        resolve(player->rig, &player->layers[i]);
    }
}

void rp_player_open(rp_player *player, rp_rig *rig, rp_entity actor, rp_animation *animation) {
    static const rp_playback nothing = {0};
    const rp_playback *playback = RP_GET(rig->world, actor, rp_playback);
    player->rig = rig;
    player->actor = actor;
    player->animation = animation;
    player->parameters =
        rig->graph.parameter_count ? RP_GET(rig->world, actor, rp_parameters) : NULL;
    unpack(player, playback ? playback : &nothing);
}

rp_status rp_player_store(rp_player *player, rp_world *world) {
    rp_playback *to = rp_managed_edit(world, player->actor, &rp_playback_type);
    to = to ? to : rp_managed_add(world, player->actor, &rp_playback_type, NULL);
    if (!to) {
        return RP_OUT_OF_MEMORY;
    }
    const rp_layer *current = player->layers;
    player->animation->time = player->time;
    player->animation->finished = rp_player_is_finished(player);
    to->blend_before = current->blend_before;
    to->fade = player->fade;
    to->fade_owed = player->fade_owed;
    to->time = player->time;
    to->leader = player->leader;
    to->is_fresh = player->is_fresh;
    to->states = to->loops = 0;
    for (uint32_t i = 0;
         i < RP_MIN(RP_MAX(player->count, (uint32_t)to->count), (uint32_t)RP_LAYERS); i++) {
        static const rp_layer unused = {0};
        const rp_layer *layer = i < player->count ? &player->layers[i] : &unused;
        // A state's name may so far be only the graph's, and not yet one of the world's strings.
        bool is_new = layer->state && to->names[i].key != layer->name.key;
        to->names[i] = is_new ? rp_string_make(world, layer->state->name.text) : layer->name;
        to->phases[i] = layer->phase;
        to->steps[i] = layer->step;
        to->weights[i] = layer->weight;
        to->weights_before[i] = layer->weight_before;
        to->blends[i] = layer->blend;
        to->states |= (uint8_t)(layer->is_state << i);
        to->loops |= (uint8_t)(layer->loops << i);
    }
    to->count = (uint8_t)player->count;
    return RP_OK;
}

float rp_player_parameter(const rp_player *player, uint32_t index) {
    const rp_graph_parameter *parameter = &player->rig->graph.parameters[index];
    for (uint32_t i = 0; player->parameters && i < RP_MAX_ANIMATION_PARAMETERS; i++) {
        if (player->parameters->names[i].key == parameter->name.key) {
            return rp_clamp(player->parameters->values[i], -LONGEST, LONGEST);
        }
    }
    return parameter->initial;
}

rp_pair rp_player_pair(const rp_player *player, const rp_layer *layer, float blend) {
    const rp_graph_state *state = layer->state;
    if (!state) {
        return (rp_pair){{layer->clip}, {1, 0}, 0};
    }
    const rp_rig_clip *const *clips = player->rig->point_clips + state->first_point;
    uint32_t at = 0;
    while (at + 1 < state->point_count && state->points[at + 1].at <= blend) {
        at++;
    }
    if (at + 1 == state->point_count || blend <= state->points[at].at) {
        return (rp_pair){{clips[at]}, {1, 0}, at};
    }
    float share =
        (blend - state->points[at].at) / (state->points[at + 1].at - state->points[at].at);
    return (rp_pair){{clips[at], clips[at + 1]}, {1 - share, share}, at};
}

float rp_pair_length(rp_pair pair) {
    float length = 0;
    for (int i = 0; i < 2; i++) {
        length += pair.clips[i] ? pair.weights[i] * pair.clips[i]->data->duration : 0;
    }
    return length > 1e-6f ? length : INSTANT;
}

float rp_player_speed(const rp_player *player, const rp_layer *layer) {
    float speed = rp_within(player->animation->speed, RP_MAX_ANIMATION_SPEED);
    if (!layer->state) {
        return speed;
    }
    uint32_t parameter = layer->state->speed_parameter;
    return speed * layer->state->speed *
           (parameter == RP_NO_INDEX ? 1 : rp_player_parameter(player, parameter));
}

bool rp_player_is_finished(const rp_player *player) {
    const rp_layer *current = player->layers;
    return !current->loops && current->phase == (rp_player_speed(player, current) < 0 ? 0 : 1);
}

// What the component asks for.
static rp_layer wanted_layer(const rp_player *player) {
    const rp_animation *animation = player->animation;
    const rp_graph *graph = &player->rig->graph;
    if (animation->clip.key) {
        return (rp_layer){.name = animation->clip, .loops = animation->loops};
    }
    bool is_known = rp_graph_find_state(graph, animation->state.key) != RP_NO_INDEX;
    rp_string name = is_known || !graph->state_count
                         ? animation->state
                         : (rp_string){graph->states[graph->initial].name.key};
    return (rp_layer){.name = name, .is_state = name.key != 0, .loops = true};
}

// Frees the first place. Returns the weight of the layer that had to go for that, if any did.
static float make_room(rp_player *player) {
    rp_layer *layers = player->layers;
    uint32_t freed = player->count;
    if (freed == RP_LAYERS) {
        freed = 0;
        for (uint32_t i = 1; i < RP_LAYERS; i++) {
            freed = layers[i].weight <= layers[freed].weight ? i : freed;
        }
    }
    float weight = freed < player->count ? layers[freed].weight : 0;
    player->count += freed == player->count;
    memmove(&layers[1], layers, freed * sizeof *layers);
    for (uint32_t i = 1; weight < 1 && i < player->count; i++) {
        layers[i].weight /= 1 - weight;
    }
    return weight;
}

static bool has_sources(const rp_player *player) {
    for (uint32_t i = 0; i < player->count; i++) {
        const rp_layer *layer = &player->layers[i];
        if (layer->name.key && !layer->clip && !layer->state) {
            return false;
        }
    }
    return player->count > 0;
}

static void begin_at(rp_player *player, float time) {
    rp_layer *current = player->layers;
    float length = rp_pair_length(rp_player_pair(player, current, current->blend));
    double phase = (double)rp_within(time, LONGEST) / length;
    current->phase = current->loops ? phase - rp_floor_f64(phase) : rp_clamp_f64(phase, 0, 1);
    current->step = 0;
    player->animation->time = player->time = (float)(current->phase * length);
    player->leader = RP_NO_INDEX;
    player->is_fresh = true;
}

void rp_player_start(rp_player *player, float fade) {
    rp_layer layer = wanted_layer(player);
    resolve(player->rig, &layer);
    if (layer.state && layer.state->parameter != RP_NO_INDEX) {
        layer.blend = layer.blend_before = rp_player_parameter(player, layer.state->parameter);
    }
    // What has gone from the rig would fade out as the pose at rest.
    player->fade = has_sources(player) ? rp_max(0, rp_within(fade, LONGEST)) : 0;
    player->count = player->fade > 0 ? player->count : 0;
    player->fade_owed = make_room(player);
    layer.weight = layer.weight_before = player->fade > 0 ? 0 : 1;
    player->layers[0] = layer;
    begin_at(player, 0);
}

void rp_player_follow(rp_player *player) {
    rp_layer wanted = wanted_layer(player);
    rp_layer *current = player->layers;
    float time = player->animation->time;
    bool seeks = time != player->time;
    if (!player->count || current->name.key != wanted.name.key ||
        current->is_state != wanted.is_state) {
        rp_player_start(player, player->animation->fade);
    }
    current->loops = current->state ? current->loops : wanted.loops;
    if (seeks) {
        begin_at(player, time);
    }
    if (player->is_fresh && !current->loops && current->phase == 0 &&
        rp_player_speed(player, current) < 0) {
        begin_at(player, LONGEST);
    }
}
