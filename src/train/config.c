// Reading configs/training.json.
#include "train/config.h"

#include "base/files.h"
#include "base/json/read.h"
#include "base/report.h"
#include "base/text.h"

#include <math.h>

enum {
    SCENE,
    PHYSICS_ONLY,
    TICKS_PER_STEP,
    MAX_STEPS,
    OBSERVATIONS,
    ACTIONS,
    CHOICES,
    REWARD,
    ENDING,
};

typedef struct reading {
    rp_json_document document;
    const rp_project *project;
    rp_training_config *config;
} reading;

static void *make(reading *state, size_t count, size_t size) {
    void *items = rp_arena_zeroed(&state->config->arena, count + 1, size);
    if (!items) {
        rp_json_out_of_memory(&state->document);
    }
    return items;
}

static const char *keep(reading *state, const char *text) {
    char *copy = make(state, strlen(text), 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : "";
}

static rp_chosen_field read_field(reading *state, const rp_json *value) {
    const char *text;
    return rp_json_read_string(&state->document, value, &text)
               ? (rp_chosen_field){keep(state, text),
                                   rp_json_place(&state->document, value->offset)}
               : (rp_chosen_field){0};
}

// Null unless it is an array.
static void *make_for_items(reading *state, const rp_json *array, size_t size, uint32_t *count) {
    void *items = rp_json_expect(&state->document, array, RP_JSON_ARRAY)
                      ? make(state, array->count, size)
                      : NULL;
    *count = items ? array->count : 0;
    return items;
}

static void check_action(reading *state, const rp_json *member) {
    const rp_bindings *bindings = &state->project->bindings;
    rp_suggestion suggestion = {.word = member->key};
    bool is_known = bindings->action_count == 0 || rp_bindings_have_action(bindings, &suggestion);
    if (!is_known || !member->key[0]) {
        rp_json_error(&state->document, rp_json_key_offset(&state->document, member),
                      RP_CODE_UNKNOWN_ACTION, "configs/input.json has no action \"%s\"%s",
                      member->key, rp_suggestion_hint(&suggestion));
    }
}

static bool make_actions(reading *state, size_t most) {
    rp_training_config *config = state->config;
    config->actions = (const char **)make(state, most, sizeof *config->actions);
    config->lows = make(state, most, sizeof(float));
    config->highs = make(state, most, sizeof(float));
    return config->actions && config->lows && config->highs;
}

static uint32_t find_or_add_action(reading *state, const rp_json *member) {
    rp_training_config *config = state->config;
    uint32_t index = 0;
    while (index < config->action_count && strcmp(config->actions[index], member->key) != 0) {
        index++;
    }
    if (index == config->action_count) {
        check_action(state, member);
        config->actions[config->action_count++] = keep(state, member->key);
    }
    return index;
}

static void read_actions(reading *state, const rp_json *actions) {
    if (!rp_json_expect(&state->document, actions, RP_JSON_OBJECT) ||
        !make_actions(state, actions->count)) {
        return;
    }
    RP_JSON_EACH(member, actions) {
        uint32_t index = find_or_add_action(state, member);
        float range[2] = {0};
        if (rp_json_read_floats(&state->document, member, RP_JSON_ANY, 2, range) &&
            range[0] > range[1]) {
            rp_json_refuse(&state->document, member, RP_CODE_OUT_OF_RANGE, "[lowest, highest]");
        }
        state->config->lows[index] = range[0];
        state->config->highs[index] = range[1];
    }
}

static void read_choices(reading *state, const rp_json *choices) {
    rp_training_config *config = state->config;
    size_t most = 0;
    if (!rp_json_expect(&state->document, choices, RP_JSON_ARRAY)) {
        return;
    }
    RP_JSON_EACH(choice, choices) {
        most += rp_json_expect(&state->document, choice, RP_JSON_OBJECT) ? choice->count : 0;
    }
    if (!rp_json_is_valid(&state->document) || !make_actions(state, most)) {
        return;
    }
    RP_JSON_EACH(choice, choices) {
        RP_JSON_EACH(member, choice) {
            find_or_add_action(state, member);
        }
    }
    config->choice_count = choices->count;
    config->choices = make(state, (size_t)choices->count * config->action_count, sizeof(float));
    for (size_t i = 0; config->choices && i < choices->count; i++) {
        RP_JSON_EACH(member, &choices->items[i]) {
            rp_json_read_f32(
                &state->document, member, RP_JSON_ANY,
                &config->choices[i * config->action_count + find_or_add_action(state, member)]);
        }
    }
}

static rp_reward_term read_term(reading *state, const rp_json *value) {
    static const char *const keys[] = {"field", "weight", "of", NULL};
    static const char *const forms[] = {"value", "change", "square", "absolute", NULL};
    const rp_json *found[RP_COUNT(keys)];
    rp_reward_term term = {.weight = 1};
    if (value->type == RP_JSON_NUMBER) {
        rp_json_read_f64(&state->document, value, RP_JSON_ANY, &term.weight);
    } else if (value->type == RP_JSON_STRING) {
        term.field = read_field(state, value);
    } else if (rp_json_read_object(&state->document, value, keys, found)) {
        rp_json_require(&state->document, value, found[0], keys[0]);
        term.field = read_field(state, found[0]);
        rp_json_read_f64(&state->document, found[1], RP_JSON_ANY, &term.weight);
        rp_json_read_choice(&state->document, found[2], forms, &term.form);
    }
    return term;
}

static void read_reward(reading *state, const rp_json *reward) {
    rp_training_config *config = state->config;
    bool is_sum = reward && reward->type == RP_JSON_ARRAY;
    config->term_count = is_sum ? reward->count : 1;
    config->terms = make(state, config->term_count, sizeof *config->terms);
    for (uint32_t i = 0; config->terms && i < config->term_count; i++) {
        config->terms[i] = reward ? read_term(state, is_sum ? &reward->items[i] : reward)
                                  : (rp_reward_term){{.text = "result.score"}, 1, RP_REWARD_CHANGE};
    }
}

static rp_ending read_ending(reading *state, const rp_json *value) {
    static const char *const keys[] = {"field", "below", "above", NULL};
    const rp_json *found[RP_COUNT(keys)];
    rp_ending ending = {.below = -INFINITY, .above = INFINITY};
    if (value->type == RP_JSON_STRING) {
        return (rp_ending){read_field(state, value), 0, 0};
    }
    if (rp_json_read_object(&state->document, value, keys, found)) {
        rp_json_require(&state->document, value, found[0], keys[0]);
        rp_json_require(&state->document, value, found[1] ? found[1] : found[2], keys[2]);
        ending.field = read_field(state, found[0]);
        rp_json_read_f64(&state->document, found[1], RP_JSON_ANY, &ending.below);
        rp_json_read_f64(&state->document, found[2], RP_JSON_ANY, &ending.above);
    }
    return ending;
}

static void read_lists(reading *state, const rp_json *const *found) {
    rp_training_config *config = state->config;
    config->observations = make_for_items(state, found[OBSERVATIONS], sizeof *config->observations,
                                          &config->observation_count);
    for (uint32_t i = 0; i < config->observation_count; i++) {
        config->observations[i] = read_field(state, &found[OBSERVATIONS]->items[i]);
    }
    config->endings =
        make_for_items(state, found[ENDING], sizeof *config->endings, &config->ending_count);
    for (uint32_t i = 0; i < config->ending_count; i++) {
        config->endings[i] = read_ending(state, &found[ENDING]->items[i]);
    }
    read_reward(state, found[REWARD]);
    if (found[CHOICES]) {
        read_choices(state, found[CHOICES]);
    } else {
        read_actions(state, found[ACTIONS]);
    }
}

static void read_config(reading *state) {
    static const char *const keys[] = {
        "scene",   "physics_only", "ticks_per_step", "max_steps", "observations", "actions",
        "choices", "reward",       "ending",         "kind",      "version",      NULL};
    rp_json_document *document = &state->document;
    rp_training_config *config = state->config;
    const rp_json *found[RP_COUNT(keys)];
    if (!rp_json_read_kind(document, (rp_json_kind){"reprise.training", NULL, 1}) ||
        !rp_json_read_object(document, document->root, keys, found)) {
        return;
    }
    config->scene = read_field(state, found[SCENE]).text;
    rp_json_read_bool(document, found[PHYSICS_ONLY], &config->is_physics_only);
    rp_json_read_u32(document, found[TICKS_PER_STEP], (rp_json_range){1, 1e6},
                     &config->ticks_per_step);
    rp_json_read_u32(document, found[MAX_STEPS], (rp_json_range){1, UINT32_MAX},
                     &config->most_steps);
    read_lists(state, found);
    if (found[ACTIONS] && found[CHOICES]) {
        rp_json_error(document, found[CHOICES]->offset, RP_CODE_CONFLICTING_KEYS,
                      "give \"actions\" or \"choices\", not both");
    } else if (rp_json_is_valid(document) &&
               (!config->observation_count || !config->action_count)) {
        rp_json_error(document, document->root->offset, RP_CODE_MISSING_KEY,
                      "this needs some \"observations\", and some \"actions\" or \"choices\"");
    }
}

rp_status rp_training_config_load(const rp_project *project, const char *path,
                                  rp_training_config *config) {
    *config =
        (rp_training_config){.arena.allocator = &project->services.allocator, .ticks_per_step = 1};
    reading state = {.project = project, .config = config};
    // The places of its fields name the file for as long as the config lasts.
    const char *file = path ? rp_arena_text(&config->arena, path, strlen(path))
                            : rp_path_join(&config->arena, project->folder ? project->folder : ".",
                                           "configs/training.json");
    if (!file) {
        return rp_report_out_of_memory(&project->services);
    }
    rp_json_open_file(&state.document, &project->services, file, RP_JSON_SINGLE);
    read_config(&state);
    return rp_json_close(&state.document);
}
