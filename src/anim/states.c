// Going from one state of a graph to the next.
#include "anim/player.h"

#include "world/engine.h"

static bool holds(const rp_player *player, const rp_graph_condition *condition) {
    float value = rp_player_parameter(player, condition->parameter);
    switch (condition->comparison) {
    case RP_IS_ABOVE:
        return value > condition->value;
    case RP_IS_BELOW:
        return value < condition->value;
    case RP_IS_EQUAL:
        return value == condition->value;
    default:
        return value != condition->value;
    }
}

static bool leaves(const rp_graph_transition *transition, uint32_t state) {
    for (uint32_t i = 0; i < transition->source_count; i++) {
        if (transition->sources[i] == state) {
            return true;
        }
    }
    // Without a trigger to use up, one from any state would restart its target in every tick.
    return transition->source_count == 0 && (transition->target != state || transition->triggers);
}

static bool is_wanted(const rp_player *player, const rp_graph_transition *transition,
                      uint32_t state) {
    bool wanted = leaves(transition, state);
    for (uint32_t i = 0; wanted && i < transition->condition_count; i++) {
        wanted = holds(player, &transition->conditions[i]);
    }
    return wanted;
}

static bool is_due(const rp_player *player, float exit_time) {
    const rp_layer *current = player->layers;
    double done = rp_player_speed(player, current) < 0 ? 1 - current->phase : current->phase;
    // A loop is past its exit time if it has just come round, too.
    bool came_round = current->loops && done + 1e-6 < rp_abs(current->step);
    return (done >= exit_time && !(current->loops && player->is_fresh && exit_time > 0)) ||
           came_round;
}

// Returns the triggers that a transition is waiting with.
static uint32_t take_transition(rp_player *player, rp_world *world) {
    const rp_graph *graph = &player->rig->graph;
    uint32_t state = (uint32_t)(player->layers[0].state - graph->states);
    uint32_t awaited = 0;
    for (uint32_t i = 0; i < graph->transition_count; i++) {
        const rp_graph_transition *transition = &graph->transitions[i];
        if (!is_wanted(player, transition, state)) {
            continue;
        }
        if (is_due(player, transition->exit_time)) {
            rp_animation *animation = player->animation;
            animation->state = rp_string_make(world, graph->states[transition->target].name.text);
            rp_player_start(player, transition->fade < 0 ? animation->fade : transition->fade);
            rp_player_follow(player);
            return 0;
        }
        awaited |= transition->triggers;
    }
    return awaited;
}

static void end_triggers(const rp_player *player, rp_world *world, uint32_t kept) {
    const rp_graph *graph = &player->rig->graph;
    for (uint32_t slot = 0; player->parameters && slot < RP_MAX_ANIMATION_PARAMETERS; slot++) {
        if (player->parameters->values[slot] == 0) {
            continue;
        }
        uint32_t index = rp_graph_find_parameter(graph, player->parameters->names[slot].key);
        if (index != RP_NO_INDEX && graph->parameters[index].is_trigger && !(kept >> index & 1)) {
            rp_parameters *parameters = rp_managed_edit(world, player->actor, &rp_parameters_type);
            parameters->values[slot] = 0;
        }
    }
}

// The component says which state shows, if it named none or one that the graph lacks.
static void settle_names(const rp_player *player, rp_world *world) {
    const rp_layer *current = player->layers;
    rp_animation *animation = player->animation;
    bool differs = current->state && animation->state.key != current->name.key;
    if (current->is_state && (differs || !current->state) && animation->state.key) {
        rp_rig_warn(player->rig, player->actor, RP_RIG_STATE,
                    rp_string_text(world, animation->state));
    } else if (!current->is_state && current->name.key && !current->clip) {
        rp_rig_warn(player->rig, player->actor, RP_RIG_CLIP, rp_string_text(world, current->name));
    }
    if (differs) {
        animation->state = rp_string_make(world, current->state->name.text);
    }
}

void rp_player_choose(rp_player *player, rp_world *world) {
    if (player->animation->clip.key && player->rig->graph.state_count && !player->is_fresh &&
        rp_player_is_finished(player)) {
        player->animation->clip = (rp_string){0};
        rp_player_follow(player);
    }
    settle_names(player, world);
    end_triggers(player, world, player->layers[0].state ? take_transition(player, world) : 0);
}
