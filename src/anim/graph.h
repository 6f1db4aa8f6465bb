// An animation graph, as read from its file. It names clips and a joint, and knows no model.
#pragma once

#include "assets/data.h"
#include "base/arena.h"
#include "world/engine.h"

/// The key that a world's string of this text has. Null counts as empty.
static inline uint64_t rp_name_key(const char *text) {
    return text ? rp_value_key(text, strlen(text)) : 0;
}

typedef struct rp_graph_name {
    const char *text;
    uint64_t key;
    uint32_t line, column;
} rp_graph_name;

// Whatever has a name has it first, for rp_graph_index.

typedef struct rp_graph_parameter {
    rp_graph_name name;
    float initial;
    bool is_trigger;
} rp_graph_parameter;

/// One clip of a state, and the value of the state's parameter at which only it shows.
typedef struct rp_graph_point {
    rp_graph_name clip;
    float at;
} rp_graph_point;

typedef struct rp_graph_state {
    rp_graph_name name;
    const rp_graph_point *points; ///< At least one, rising.
    uint32_t point_count;
    uint32_t first_point;                ///< Its number among those of all the states.
    uint32_t parameter, speed_parameter; ///< Each may be RP_NO_INDEX.
    float speed, smoothing;
    bool loops;
} rp_graph_state;

typedef enum rp_comparison {
    RP_IS_EQUAL,
    RP_IS_UNEQUAL,
    RP_IS_ABOVE,
    RP_IS_BELOW,
} rp_comparison;

typedef struct rp_graph_condition {
    uint32_t parameter;
    rp_comparison comparison;
    float value;
} rp_graph_condition;

typedef struct rp_graph_transition {
    const uint32_t *sources; ///< None means any state.
    const rp_graph_condition *conditions;
    uint32_t source_count, condition_count;
    uint32_t target;
    uint32_t triggers; ///< A bit for each that it uses, by the parameter's index.
    float exit_time;   ///< As a part of the state's length.
    float fade;        ///< Negative means the component's.
} rp_graph_transition;

typedef struct rp_graph_event {
    const char *name;
    float time;
    uint32_t order; ///< In the file.
} rp_graph_event;

typedef struct rp_graph_events {
    rp_graph_name clip;
    const rp_graph_event *items; ///< By time.
    uint32_t count;
} rp_graph_events;

/// A zeroed one is empty.
typedef struct rp_graph {
    const rp_graph_parameter *parameters;
    const rp_graph_state *states;
    const rp_graph_transition *transitions;
    const rp_graph_events *events;
    uint32_t parameter_count, state_count, transition_count, events_count, point_count;
    uint32_t initial;
    rp_graph_name root; ///< The joint whose motion is extracted. Its text is null if there is none.
    bool root_rises, root_turns;
} rp_graph;

/// Reports every problem with its place in `file`, and on failure leaves the graph empty.
rp_status rp_graph_read(rp_graph *graph, rp_arena *arena, const rp_services *services,
                        const char *file, rp_bytes text);

/// The same, only for the problems.
rp_status rp_graph_check(const rp_services *services, const char *file, rp_bytes text);

/// Which of the items has a name with this key, or RP_NO_INDEX.
static inline uint32_t rp_graph_index(const void *items, uint32_t count, size_t size,
                                      uint64_t key) {
    for (uint32_t i = 0; i < count; i++) {
        if (((const rp_graph_name *)(const void *)((const char *)items + i * size))->key == key) {
            return i;
        }
    }
    return RP_NO_INDEX;
}

static inline uint32_t rp_graph_find_state(const rp_graph *graph, uint64_t key) {
    return rp_graph_index(graph->states, graph->state_count, sizeof *graph->states, key);
}

static inline uint32_t rp_graph_find_parameter(const rp_graph *graph, uint64_t key) {
    return rp_graph_index(graph->parameters, graph->parameter_count, sizeof *graph->parameters,
                          key);
}

/// Each offers every name of its kind.
struct rp_suggestion;
void rp_graph_offer_states(const rp_graph *graph, struct rp_suggestion *suggestion);
void rp_graph_offer_parameters(const rp_graph *graph, struct rp_suggestion *suggestion);
