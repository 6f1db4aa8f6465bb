// Reading an animation graph.
#include "anim/graph.h"

#include "base/json/read.h"
#include "base/text.h"
#include "reprise/animation.h"
#include "world/engine.h"

enum {
    MOST_STATES = 1024, // Names are searched one by one.
};

#define NUMBERS ((rp_json_range){-1e9, 1e9})
#define SECONDS ((rp_json_range){0, 1e6})
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct reader {
    rp_json_document document;
    rp_arena *arena;
    rp_graph *graph;
} reader;

void rp_graph_offer_states(const rp_graph *graph, rp_suggestion *suggestion) {
    for (uint32_t i = 0; i < graph->state_count; i++) {
        rp_suggestion_offer(suggestion, graph->states[i].name.text);
    }
}

void rp_graph_offer_parameters(const rp_graph *graph, rp_suggestion *suggestion) {
    for (uint32_t i = 0; i < graph->parameter_count; i++) {
        rp_suggestion_offer(suggestion, graph->parameters[i].name.text);
    }
}

static void *allocate(reader *from, size_t count, size_t size) {
    void *items = rp_arena_zeroed(from->arena, count, size);
    if (!items) {
        rp_json_out_of_memory(&from->document);
    }
    return items;
}

// Room for the items of a container. Null if it is absent or of the wrong type.
static void *room_for(reader *from, const rp_json *container, rp_json_type type, size_t size) {
    return rp_json_expect(&from->document, container, type) ? allocate(from, container->count, size)
                                                            : NULL;
}

static rp_graph_name make_name(reader *from, const char *text, uint32_t offset) {
    size_t length = strlen(text);
    if (length == 0) {
        rp_json_error(&from->document, offset, RP_CODE_BAD_ANIMATION, "a name cannot be empty");
    }
    char *copy = allocate(from, length + 1, 1);
    rp_place place = rp_json_place(&from->document, offset);
    return (rp_graph_name){copy ? memcpy(copy, text, length + 1) : "", rp_value_key(text, length),
                           place.line, place.column};
}

static rp_graph_name name_of_key(reader *from, const rp_json *member) {
    return make_name(from, member->key, rp_json_key_offset(&from->document, member));
}

// The member `key` of `object`, which is `value`, must be there.
static rp_graph_name require_name(reader *from, const rp_json *object, const rp_json *value,
                                  const char *key) {
    const char *text;
    rp_json_require(&from->document, object, value, key);
    return value && rp_json_read_string(&from->document, value, &text)
               ? make_name(from, text, value->offset)
               : (rp_graph_name){0};
}

static uint32_t find_parameter(reader *from, const char *name, uint32_t offset) {
    uint32_t index = rp_graph_find_parameter(from->graph, rp_name_key(name));
    if (index == RP_NO_INDEX) {
        rp_suggestion suggestion = {.word = name};
        rp_graph_offer_parameters(from->graph, &suggestion);
        rp_json_error(&from->document, offset, RP_CODE_BAD_ANIMATION,
                      "there is no parameter \"%.200s\"%s", name,
                      suggestion.best ? rp_suggestion_hint(&suggestion)
                                      : "; declare it in \"parameters\"");
    }
    return index;
}

static uint32_t read_number_parameter(reader *from, const rp_json *value) {
    const char *name;
    uint32_t index = rp_json_read_string(&from->document, value, &name)
                         ? find_parameter(from, name, value->offset)
                         : RP_NO_INDEX;
    if (index != RP_NO_INDEX && from->graph->parameters[index].is_trigger) {
        rp_json_error(&from->document, value->offset, RP_CODE_BAD_ANIMATION,
                      "\"%.200s\" is a trigger, and a number is needed here", name);
    }
    return index;
}

static uint32_t read_state_name(reader *from, const rp_json *value) {
    const char *name;
    if (!rp_json_read_string(&from->document, value, &name)) {
        return RP_NO_INDEX;
    }
    uint32_t index = rp_graph_find_state(from->graph, rp_name_key(name));
    if (index == RP_NO_INDEX) {
        rp_suggestion suggestion = {.word = name};
        rp_graph_offer_states(from->graph, &suggestion);
        rp_json_error(&from->document, value->offset, RP_CODE_BAD_ANIMATION,
                      "there is no state \"%.200s\"%s", name, rp_suggestion_hint(&suggestion));
    }
    return index;
}

static bool is_bool(const rp_json *value) {
    return value->type == RP_JSON_TRUE || value->type == RP_JSON_FALSE;
}

static bool has_room(reader *from, const rp_json *member, uint32_t count, uint32_t most,
                     const char *what) {
    if (count == most) {
        rp_json_error(&from->document, rp_json_key_offset(&from->document, member),
                      RP_CODE_LIMIT_EXCEEDED, "a graph has at most %u %s", most, what);
    }
    return count < most;
}

static void read_parameters(reader *from, const rp_json *object) {
    rp_graph *graph = from->graph;
    rp_graph_parameter *all = room_for(from, object, RP_JSON_OBJECT, sizeof *all);
    graph->parameters = all;
    for (uint32_t i = 0; all && i < object->count; i++) {
        const rp_json *member = &object->items[i];
        if (!has_room(from, member, i, RP_MAX_ANIMATION_PARAMETERS, "parameters")) {
            return;
        }
        all[i] = (rp_graph_parameter){.name = name_of_key(from, member),
                                      .initial = member->type == RP_JSON_TRUE ? 1 : 0,
                                      .is_trigger = member->type == RP_JSON_STRING &&
                                                    strcmp(member->text, "trigger") == 0};
        graph->parameter_count++;
        if (member->type == RP_JSON_NUMBER) {
            rp_json_read_f32(&from->document, member, NUMBERS, &all[i].initial);
        } else if (!is_bool(member) && !all[i].is_trigger) {
            rp_json_refuse(&from->document, member, RP_CODE_WRONG_TYPE,
                           "a number, true, false or \"trigger\"");
        }
    }
}

static void read_points(reader *from, const rp_json *array, rp_graph_state *state) {
    rp_json_document *document = &from->document;
    rp_graph_point *points = room_for(from, array, RP_JSON_ARRAY, sizeof *points);
    if (!points) {
        return;
    }
    for (uint32_t i = 0; i < array->count; i++) {
        const rp_json *found[2];
        if (rp_json_read_object(document, &array->items[i], KEYS("clip", "at"), found)) {
            points[i].clip = require_name(from, &array->items[i], found[0], "clip");
            rp_json_require(document, &array->items[i], found[1], "at");
            if (rp_json_read_f32(document, found[1], NUMBERS, &points[i].at) && i > 0 &&
                points[i].at <= points[i - 1].at) {
                rp_json_error(document, found[1]->offset, RP_CODE_BAD_ANIMATION,
                              "each clip's \"at\" must be above that of the one before");
            }
        }
    }
    if (array->count == 0) {
        rp_json_error(document, array->offset, RP_CODE_BAD_ANIMATION, "a blend needs a clip");
    }
    state->points = points;
    state->point_count = array->count;
}

static void read_state(reader *from, const rp_json *object, rp_graph_state *state) {
    enum {
        CLIP,
        BLEND,
        CLIPS,
        SMOOTHING,
        LOOPS,
        SPEED,
        SPEED_PARAMETER,
        COUNT
    };
    rp_json_document *document = &from->document;
    const rp_json *found[COUNT];
    if (!rp_json_read_object(
            document, object,
            KEYS("clip", "blend", "clips", "smoothing", "loops", "speed", "speed_parameter"),
            found)) {
        return;
    }
    state->parameter = read_number_parameter(from, found[BLEND]);
    state->speed_parameter = read_number_parameter(from, found[SPEED_PARAMETER]);
    rp_json_read_f32(document, found[SMOOTHING], SECONDS, &state->smoothing);
    rp_json_read_bool(document, found[LOOPS], &state->loops);
    rp_json_read_f32(document, found[SPEED],
                     (rp_json_range){-RP_MAX_ANIMATION_SPEED, RP_MAX_ANIMATION_SPEED},
                     &state->speed);
    if (found[CLIP] && (found[BLEND] || found[CLIPS])) {
        rp_json_error(document, rp_json_key_offset(document, found[CLIP]), RP_CODE_CONFLICTING_KEYS,
                      "a state has either a \"clip\", or a \"blend\" of \"clips\"");
    } else if (found[BLEND] || found[CLIPS]) {
        rp_json_require(document, object, found[BLEND], "blend");
        rp_json_require(document, object, found[CLIPS], "clips");
        read_points(from, found[CLIPS], state);
    } else {
        rp_graph_point *point = allocate(from, 1, sizeof *point);
        if (point) {
            point->clip = require_name(from, object, found[CLIP], "clip");
            state->points = point;
            state->point_count = 1;
        }
    }
}

static void read_states(reader *from, const rp_json *object) {
    rp_graph *graph = from->graph;
    rp_graph_state *all = room_for(from, object, RP_JSON_OBJECT, sizeof *all);
    graph->states = all;
    for (uint32_t i = 0; all && i < object->count; i++) {
        const rp_json *member = &object->items[i];
        if (!has_room(from, member, i, MOST_STATES, "states")) {
            return;
        }
        all[i] = (rp_graph_state){.name = name_of_key(from, member),
                                  .first_point = graph->point_count,
                                  .speed = 1,
                                  .loops = true};
        read_state(from, member, &all[i]);
        graph->point_count += all[i].point_count;
        graph->state_count++;
    }
}

// Returns how many conditions it made of one member of "when": at most two.
static uint32_t read_condition(reader *from, const rp_json *member, rp_graph_transition *transition,
                               rp_graph_condition *made) {
    rp_json_document *document = &from->document;
    uint32_t parameter = find_parameter(from, member->key, rp_json_key_offset(document, member));
    if (parameter == RP_NO_INDEX) {
        return 0;
    }
    if (from->graph->parameters[parameter].is_trigger) {
        transition->triggers |= 1u << parameter;
        if (member->type != RP_JSON_TRUE) {
            rp_json_refuse(document, member, RP_CODE_WRONG_TYPE, "true, since it is a trigger");
        }
    }
    *made = (rp_graph_condition){parameter,
                                 member->type == RP_JSON_TRUE ? RP_IS_UNEQUAL : RP_IS_EQUAL, 0};
    if (is_bool(member) || member->type == RP_JSON_NUMBER) {
        return is_bool(member) || rp_json_read_f32(document, member, NUMBERS, &made->value);
    }
    const rp_json *found[2] = {0};
    if (member->type == RP_JSON_OBJECT) {
        rp_json_read_object(document, member, KEYS("above", "below"), found);
    }
    if (!found[0] && !found[1]) {
        rp_json_refuse(document, member, RP_CODE_WRONG_TYPE,
                       "true, false, a number, or an object with \"above\" or \"below\"");
    }
    uint32_t count = 0;
    for (int i = 0; i < 2; i++) {
        made[count] = (rp_graph_condition){parameter, i == 0 ? RP_IS_ABOVE : RP_IS_BELOW, 0};
        count += rp_json_read_f32(document, found[i], NUMBERS, &made[count].value);
    }
    return count;
}

static void read_sources(reader *from, const rp_json *value, rp_graph_transition *transition) {
    if (!value || (value->type == RP_JSON_STRING && strcmp(value->text, "*") == 0)) {
        return;
    }
    bool is_list = value->type == RP_JSON_ARRAY && value->count > 0;
    uint32_t count = is_list ? value->count : 1;
    uint32_t *sources = allocate(from, count, sizeof *sources);
    for (uint32_t i = 0; sources && i < count; i++) {
        sources[i] = read_state_name(from, is_list ? &value->items[i] : value);
    }
    transition->sources = sources;
    transition->source_count = count;
}

static void read_transition(reader *from, const rp_json *object, rp_graph_transition *transition) {
    enum {
        FROM,
        TO,
        WHEN,
        EXIT_TIME,
        FADE,
        COUNT
    };
    rp_json_document *document = &from->document;
    const rp_json *found[COUNT];
    if (!rp_json_read_object(document, object, KEYS("from", "to", "when", "exit_time", "fade"),
                             found)) {
        return;
    }
    rp_json_require(document, object, found[FROM], "from");
    rp_json_require(document, object, found[TO], "to");
    read_sources(from, found[FROM], transition);
    transition->target = read_state_name(from, found[TO]);
    rp_graph_condition *conditions =
        room_for(from, found[WHEN], RP_JSON_OBJECT, 2 * sizeof *conditions);
    for (uint32_t i = 0; conditions && i < found[WHEN]->count; i++) {
        transition->condition_count += read_condition(from, &found[WHEN]->items[i], transition,
                                                      conditions + transition->condition_count);
    }
    transition->conditions = conditions;
    transition->exit_time = transition->condition_count ? 0 : 1;
    transition->fade = -1;
    rp_json_read_f32(document, found[EXIT_TIME], (rp_json_range){0, 1}, &transition->exit_time);
    rp_json_read_f32(document, found[FADE], SECONDS, &transition->fade);
}

static void read_transitions(reader *from, const rp_json *array) {
    rp_graph_transition *all = room_for(from, array, RP_JSON_ARRAY, sizeof *all);
    from->graph->transitions = all;
    for (uint32_t i = 0; all && i < array->count; i++) {
        read_transition(from, &array->items[i], &all[from->graph->transition_count++]);
    }
}

static int compare_events(const void *left, const void *right) {
    const rp_graph_event *a = left;
    const rp_graph_event *b = right;
    return a->time != b->time ? RP_COMPARE(a->time, b->time) : RP_COMPARE(a->order, b->order);
}

static void read_clip_events(reader *from, const rp_json *array, rp_graph_events *events) {
    rp_json_document *document = &from->document;
    events->clip = name_of_key(from, array);
    rp_graph_event *all = room_for(from, array, RP_JSON_ARRAY, sizeof *all);
    if (!all) {
        return;
    }
    for (uint32_t i = 0; i < array->count; i++) {
        const rp_json *found[2];
        all[i].order = i;
        if (rp_json_read_object(document, &array->items[i], KEYS("name", "time"), found)) {
            all[i].name = require_name(from, &array->items[i], found[0], "name").text;
            rp_json_require(document, &array->items[i], found[1], "time");
            rp_json_read_f32(document, found[1], SECONDS, &all[i].time);
        }
    }
    rp_sort(all, array->count, sizeof *all, compare_events);
    events->items = all;
    events->count = array->count;
}

static void read_events(reader *from, const rp_json *object) {
    rp_graph_events *all = room_for(from, object, RP_JSON_OBJECT, sizeof *all);
    from->graph->events = all;
    for (uint32_t i = 0; all && i < object->count; i++) {
        read_clip_events(from, &object->items[i], &all[from->graph->events_count++]);
    }
}

static void read_root_motion(reader *from, const rp_json *object) {
    const rp_json *found[3];
    if (rp_json_read_object(&from->document, object, KEYS("joint", "rises", "turns"), found)) {
        from->graph->root = require_name(from, object, found[0], "joint");
        rp_json_read_bool(&from->document, found[1], &from->graph->root_rises);
        rp_json_read_bool(&from->document, found[2], &from->graph->root_turns);
    }
}

static void read_root(reader *from) {
    enum {
        KIND,
        VERSION,
        PARAMETERS,
        STATES,
        INITIAL,
        TRANSITIONS,
        EVENTS,
        ROOT_MOTION,
        COUNT
    };
    const rp_json *found[COUNT];
    rp_json_read_object(&from->document, from->document.root,
                        KEYS("kind", "version", "parameters", "states", "initial", "transitions",
                             "events", "root_motion"),
                        found);
    read_parameters(from, found[PARAMETERS]);
    read_states(from, found[STATES]);
    from->graph->initial = found[INITIAL] ? read_state_name(from, found[INITIAL]) : 0;
    read_transitions(from, found[TRANSITIONS]);
    read_events(from, found[EVENTS]);
    read_root_motion(from, found[ROOT_MOTION]);
}

rp_status rp_graph_read(rp_graph *graph, rp_arena *arena, const rp_services *services,
                        const char *file, rp_bytes text) {
    rp_graph read = {0};
    reader from = {.arena = arena, .graph = &read};
    rp_json_open_text(&from.document, services, file, text.bytes, text.size, RP_JSON_SINGLE);
    if (from.document.root &&
        rp_json_read_kind(&from.document, (rp_json_kind){"reprise.animation_graph", NULL, 1})) {
        read_root(&from);
    }
    rp_status status = rp_json_close(&from.document);
    *graph = status == RP_OK ? read : (rp_graph){0};
    return status;
}

rp_status rp_graph_check(const rp_services *services, const char *file, rp_bytes text) {
    rp_arena arena = {.allocator = &services->allocator};
    rp_graph graph;
    rp_status status = rp_graph_read(&graph, &arena, services, file, text);
    rp_arena_free(&arena);
    return status;
}
