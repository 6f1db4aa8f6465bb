// Reading configs/input.json.
#include "host/bindings.h"

#include "base/files.h"
#include "base/json/read.h"
#include "host/controls.h"
#include "reprise/input.h"

// No stick comes to rest at exactly 0.
static const float stick_dead_zone = 0.15f;

static uint32_t read_control(rp_json_document *document, const rp_json *value) {
    if (!rp_json_expect(document, value, RP_JSON_STRING)) {
        return 0;
    }
    uint32_t control = rp_control_find(value->text);
    if (control == 0) {
        rp_suggestion suggestion = {.word = value->text};
        rp_control_suggest(&suggestion);
        rp_json_error(document, value->offset, RP_CODE_UNKNOWN_CONTROL,
                      "unknown control \"%.200s\"%s", value->text,
                      suggestion.best ? rp_suggestion_hint(&suggestion)
                                      : "; controls look like \"key:space\", \"mouse:left\" and "
                                        "\"gamepad:south\"");
    }
    return control;
}

static rp_binding read_binding(rp_json_document *document, const rp_json *value) {
    static const char *const keys[] = {"control", "scale", "dead_zone", NULL};
    const rp_json *found[RP_COUNT(keys)] = {value};
    if (value->type == RP_JSON_OBJECT) {
        rp_json_read_object(document, value, keys, found);
        rp_json_require(document, value, found[0], keys[0]);
    }
    rp_binding binding = {read_control(document, found[0]), 1, 0};
    binding.dead_zone = rp_control_is_stick(binding.control) ? stick_dead_zone : 0;
    rp_json_read_f32(document, found[1], (rp_json_range){-1e6, 1e6}, &binding.scale);
    if (found[2] &&
        rp_json_read_f32(document, found[2], (rp_json_range){0, 0.99}, &binding.dead_zone) &&
        rp_control_is_movement(binding.control)) {
        rp_json_warn(document, found[2]->offset, RP_CODE_IGNORED_KEY,
                     "\"dead_zone\" has no effect on the mouse");
    }
    return binding;
}

// One binding needs no array around it.
static rp_binding_list read_list(rp_json_document *document, const rp_json *value, rp_arena *arena,
                                 bool must_hold) {
    bool is_array = value->type == RP_JSON_ARRAY;
    size_t count = is_array ? value->count : 1;
    rp_binding *items = rp_arena_zeroed(arena, count, sizeof *items);
    if (!items) {
        rp_json_out_of_memory(document);
        return (rp_binding_list){0};
    }
    for (size_t i = 0; i < count; i++) {
        const rp_json *item = is_array ? &value->items[i] : value;
        items[i] = read_binding(document, item);
        if (must_hold && rp_control_is_movement(items[i].control)) {
            rp_json_error(document, item->offset, RP_CODE_UNKNOWN_CONTROL,
                          "%s needs a control that can be held, which movement cannot", value->key);
        }
    }
    return (rp_binding_list){items, count};
}

static void read_actions(rp_json_document *document, const rp_json *object, rp_bindings *bindings) {
    rp_json *members =
        rp_arena_copy(&document->arena, object->items, object->count * sizeof *members);
    const char **names = rp_arena_zeroed(&bindings->arena, object->count, sizeof *names);
    rp_binding_list *lists = rp_arena_zeroed(&bindings->arena, object->count, sizeof *lists);
    if (!members || !names || !lists) {
        rp_json_out_of_memory(document);
        return;
    }
    rp_sort(members, object->count, sizeof *members, rp_json_compare_keys);
    for (size_t i = 0; i < object->count; i++) {
        if (members[i].key[0] == '\0') {
            rp_json_error(document, rp_json_key_offset(document, &members[i]), RP_CODE_OUT_OF_RANGE,
                          "an action's name must not be empty");
        }
        lists[i] = read_list(document, &members[i], &bindings->arena, false);
        names[i] = rp_arena_text(&bindings->arena, members[i].key, strlen(members[i].key));
        if (!names[i]) {
            rp_json_out_of_memory(document);
        }
    }
    bindings->action_names = names;
    bindings->actions = lists;
    bindings->action_count = object->count;
}

rp_status rp_bindings_load(const rp_services *services, const char *path, rp_bindings *bindings) {
    static const char *const keys[] = {"actions",   "rewind",   "pause",  "step",
                                       "step_back", "profiler", "replay", "restart",
                                       "kind",      "version",  NULL};
    *bindings = (rp_bindings){.arena = {.allocator = &services->allocator}};
    if (!path || !rp_file_exists(services, path)) {
        return RP_OK;
    }
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_SINGLE);
    if (rp_json_read_kind(&document, (rp_json_kind){"reprise.input", NULL, 1})) {
        const rp_json *found[RP_COUNT(keys)];
        rp_json_read_object(&document, document.root, keys, found);
        if (rp_json_expect(&document, found[0], RP_JSON_OBJECT)) {
            read_actions(&document, found[0], bindings);
        }
        if (found[1]) {
            bindings->rewind = read_list(&document, found[1], &bindings->arena, true);
        }
        for (size_t i = 0; i < RP_SHORTCUT_COUNT; i++) {
            if (found[2 + i]) {
                bindings->shortcuts[i] = read_list(&document, found[2 + i], &bindings->arena, true);
            }
        }
    }
    rp_status status = rp_json_close(&document);
    if (status != RP_OK) {
        rp_bindings_free(bindings);
    }
    return status;
}

static void override_list(rp_json_document *document, const rp_json *value, rp_arena *arena,
                          bool must_hold, rp_binding_list *list) {
    size_t errors = document->errors;
    rp_binding_list own = value ? read_list(document, value, arena, must_hold) : *list;
    if (own.items && document->errors == errors) {
        *list = own;
    }
}

void rp_bindings_override(const rp_services *services, const char *text, const rp_bindings *project,
                          rp_bindings *bindings) {
    *bindings = *project;
    bindings->arena = (rp_arena){.allocator = &services->allocator};
    rp_arena *arena = &bindings->arena;
    rp_json_document document;
    rp_json_open_text(&document, services, "the player's input.json", text, strlen(text),
                      RP_JSON_SINGLE);
    rp_binding_list *lists =
        rp_arena_copy(arena, project->actions, project->action_count * sizeof *lists);
    if (!lists) {
        rp_json_out_of_memory(&document);
    } else if (rp_json_read_kind(&document, (rp_json_kind){"reprise.input", NULL, UINT32_MAX})) {
        const rp_json *actions = rp_json_find(document.root, "actions");
        rp_json_expect(&document, actions, RP_JSON_OBJECT);
        for (size_t i = 0; i < project->action_count; i++) {
            override_list(&document, rp_json_find(actions, project->action_names[i]), arena, false,
                          &lists[i]);
        }
        bindings->actions = lists;
        if (project->rewind.count > 0) {
            override_list(&document, rp_json_find(document.root, "rewind"), arena, true,
                          &bindings->rewind);
        }
    }
    rp_json_close(&document);
}

bool rp_action_is_form_of(const char *name, const char *action) {
    const char *rest = rp_text_starts_with(name, action) ? name + strlen(action) : "?";
    return !rest[0] ||
           (rest[0] == '@' && rest[1] >= '2' && rest[1] <= '0' + RP_MAX_PLAYERS && !rest[2]);
}

static bool any_uses(const rp_binding_list *lists, size_t count, uint32_t control) {
    for (const rp_binding_list *list = lists; count > 0; list++, count--) {
        for (size_t i = 0; i < list->count; i++) {
            if (list->items[i].control == control) {
                return true;
            }
        }
    }
    return false;
}

bool rp_bindings_have_action(const rp_bindings *bindings, rp_suggestion *suggestion) {
    for (size_t i = 0; i < bindings->action_count; i++) {
        if (rp_action_is_form_of(suggestion->word, bindings->action_names[i])) {
            return true;
        }
    }
    for (size_t i = 0; i < bindings->action_count; i++) {
        rp_suggestion_offer(suggestion, bindings->action_names[i]);
    }
    return false;
}

bool rp_bindings_use(const rp_bindings *bindings, uint32_t control) {
    return any_uses(bindings->actions, bindings->action_count, control) ||
           any_uses(&bindings->rewind, 1, control) ||
           any_uses(bindings->shortcuts, RP_SHORTCUT_COUNT, control);
}

rp_binding_list rp_bindings_shortcut(const rp_bindings *bindings, rp_shortcut shortcut) {
    static const rp_binding usual[RP_SHORTCUT_COUNT] = {
        [RP_SHORTCUT_PROFILER] = {RP_CONTROL_F1 + 3, 1, 0},
        [RP_SHORTCUT_PAUSE] = {RP_CONTROL_F1 + 4, 1, 0},
        [RP_SHORTCUT_STEP_BACK] = {RP_CONTROL_F1 + 5, 1, 0},
        [RP_SHORTCUT_STEP] = {RP_CONTROL_F1 + 6, 1, 0},
        [RP_SHORTCUT_REPLAY] = {RP_CONTROL_F1 + 7, 1, 0},
        [RP_SHORTCUT_RESTART] = {RP_CONTROL_F1 + 8, 1, 0},
    };
    if (bindings->shortcuts[shortcut].items) {
        return bindings->shortcuts[shortcut];
    }
    bool is_taken = rp_bindings_use(bindings, usual[shortcut].control);
    return (rp_binding_list){&usual[shortcut], is_taken ? 0 : 1};
}

void rp_bindings_free(rp_bindings *bindings) {
    rp_arena_free(&bindings->arena);
    *bindings = (rp_bindings){0};
}
