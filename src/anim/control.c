// What a game calls to play clips and to steer a graph.
#include "anim/player.h"

#include "world/engine.h"

static rp_status refuse(rp_rig *rig, rp_entity actor, rp_rig_part part, const char *name) {
    rp_rig_warn(rig, actor, part, name ? name : "");
    return RP_BAD_INPUT;
}

// Starts what the component has just been told. A rig with no model will start it when it has one.
static rp_status start(rp_world *world, rp_rig *rig, rp_entity actor, rp_animation *animation,
                       float fade) {
    animation->time = 0;
    animation->finished = false;
    if (!rig->model_id) {
        return RP_OK;
    }
    rp_player player;
    rp_player_open(&player, rig, actor, animation);
    rp_player_start(&player, fade);
    return rp_player_store(&player, world);
}

static rp_status play(rp_world *world, rp_entity actor, const char *clip, bool loops, float fade) {
    rp_rig *rig;
    RP_TRY(rp_rig_require(world, actor, &rig));
    uint64_t key = rp_name_key(clip);
    if (!key || (rig->model_id && !rp_rig_find_clip(rig, key))) {
        return refuse(rig, actor, RP_RIG_CLIP, clip);
    }
    rp_animation *animation = RP_ADD(world, actor, rp_animation);
    if (!animation) {
        return RP_REFUSED;
    }
    if (loops && animation->loops && animation->clip.key == key) {
        return RP_OK;
    }
    RP_TRY(rp_value_store(world, clip, strlen(clip), &key));
    animation->clip.key = key;
    animation->loops = loops;
    return start(world, rig, actor, animation, fade);
}

rp_status rp_animation_play(rp_world *world, rp_entity actor, const char *clip, float fade) {
    return play(world, actor, clip, true, fade);
}

rp_status rp_animation_play_once(rp_world *world, rp_entity actor, const char *clip, float fade) {
    return play(world, actor, clip, false, fade);
}

rp_status rp_animation_stop(rp_world *world, rp_entity actor, float fade) {
    rp_rig *rig;
    RP_TRY(rp_rig_require(world, actor, &rig));
    rp_animation *animation = RP_ADD(world, actor, rp_animation);
    if (!animation || !animation->clip.key) {
        return animation ? RP_OK : RP_REFUSED;
    }
    animation->clip = (rp_string){0};
    return start(world, rig, actor, animation, fade);
}

rp_status rp_animation_enter(rp_world *world, rp_entity actor, const char *state, float fade) {
    rp_rig *rig;
    RP_TRY(rp_rig_require(world, actor, &rig));
    uint64_t key = rp_name_key(state);
    if (!key || rp_graph_find_state(&rig->graph, key) == RP_NO_INDEX) {
        return refuse(rig, actor, RP_RIG_STATE, state);
    }
    rp_animation *animation = RP_EDIT(world, actor, rp_animation);
    if (!animation) {
        return RP_REFUSED;
    }
    RP_TRY(rp_value_store(world, state, strlen(state), &key));
    animation->state.key = key;
    animation->clip = (rp_string){0};
    return start(world, rig, actor, animation, fade);
}

// The parameter's own slot, or else one that is free or was another graph's.
static uint32_t slot_for(const rp_parameters *parameters, const rp_graph *graph, uint64_t key) {
    for (uint32_t i = 0; i < RP_MAX_ANIMATION_PARAMETERS; i++) {
        if (parameters->names[i].key == key) {
            return i;
        }
    }
    uint32_t slot = 0;
    while (slot + 1 < RP_MAX_ANIMATION_PARAMETERS &&
           rp_graph_find_parameter(graph, parameters->names[slot].key) != RP_NO_INDEX) {
        slot++;
    }
    return slot;
}

rp_status rp_animation_set(rp_world *world, rp_entity actor, const char *parameter, float value) {
    rp_rig *rig;
    RP_TRY(rp_rig_require(world, actor, &rig));
    uint64_t key = rp_name_key(parameter);
    if (!key || rp_graph_find_parameter(&rig->graph, key) == RP_NO_INDEX) {
        return refuse(rig, actor, RP_RIG_PARAMETER, parameter);
    }
    if (!RP_EDIT(world, actor, rp_animation)) { // Refused in a frame hook.
        return RP_REFUSED;
    }
    rp_parameters *parameters = rp_managed_edit(world, actor, &rp_parameters_type);
    parameters = parameters ? parameters : rp_managed_add(world, actor, &rp_parameters_type, NULL);
    if (!parameters) {
        return RP_OUT_OF_MEMORY;
    }
    uint32_t slot = slot_for(parameters, &rig->graph, key);
    if (parameters->names[slot].key != key) {
        RP_TRY(rp_value_store(world, parameter, strlen(parameter), &parameters->names[slot].key));
    }
    parameters->values[slot] = rp_is_finite(value) ? value : 0;
    return RP_OK;
}

rp_status rp_animation_trigger(rp_world *world, rp_entity actor, const char *trigger) {
    return rp_animation_set(world, actor, trigger, 1);
}

float rp_animation_parameter(const rp_world *world, rp_entity actor, const char *parameter) {
    rp_rig *rig = rp_rig_of_actor(world, actor);
    uint32_t index =
        rig ? rp_graph_find_parameter(&rig->graph, rp_name_key(parameter)) : RP_NO_INDEX;
    if (index != RP_NO_INDEX) {
        rp_player player = {.rig = rig, .parameters = RP_GET(world, actor, rp_parameters)};
        return rp_player_parameter(&player, index);
    }
    if (rig) {
        refuse(rig, actor, RP_RIG_PARAMETER, parameter);
    }
    return 0;
}

rp_clip rp_actor_clip_at(const rp_world *world, rp_entity actor, size_t index) {
    const rp_rig *rig = rp_rig_of_actor(world, actor);
    if (!rig || index >= rig->model->clip_count) {
        return (rp_clip){0};
    }
    return (rp_clip){rig->model->clips[index].name, rig->model->clips[index].duration};
}
