// Finding, reading and playing playtests.
#include "host/playtest.h"

#include "base/report.h"
#include "base/text.h"
#include "reprise/checkpoint.h"
#include "scene/schema.h"
#include "world/engine.h"

#include <inttypes.h>

#define PLAYTEST_KIND "reprise.playtest"
#define AT_THE_END UINT64_MAX

enum {
    DEFAULT_TIMEOUT = 300
};

enum {
    SCENE,
    SEED,
    DOMAIN,
    INPUT,
    TICKS,
    EXPECT,
    HASH,
    FAILED_CALLS,
    TWICE,
    TIMEOUT,
};

static const char *const keys[] = {"scene", "seed",         "domain", "input",   "ticks", "expect",
                                   "hash",  "failed_calls", "twice",  "timeout", "kind",  "version",
                                   NULL};

// A file that cannot be parsed, or has a misspelt kind, counts: passing over it would hide a test.
static bool is_playtest(const rp_services *services, const char *path) {
    rp_services silent = *services;
    silent.reporter = (rp_reporter){.report = rp_report_nothing};
    rp_json_document document;
    rp_json_open_file(&document, &silent, path, RP_JSON_SINGLE);
    const rp_json *root = document.root;
    const rp_json *kind = rp_json_find(root, "kind");
    bool has_kind = kind && kind->type == RP_JSON_STRING;
    bool is_other =
        has_kind
            ? rp_text_ends_with(kind->text, ".scene") || rp_text_ends_with(kind->text, ".prefab")
            : root && (root->type == RP_JSON_ARRAY || rp_json_find(root, "actors"));
    rp_json_close(&document);
    return !is_other;
}

rp_status rp_playtests_find(const rp_project *project, rp_arena *arena, rp_paths *found) {
    *found = (rp_paths){0};
    if (!project->folder) {
        return RP_OK;
    }
    const char *folder = rp_path_join(arena, project->folder, "tests");
    rp_paths all;
    RP_TRY(folder ? rp_folder_find(&project->services, arena, folder, ".json", &all)
                  : rp_report_out_of_memory(&project->services));
    found->items = all.items;
    for (size_t i = 0; i < all.count; i++) {
        if (is_playtest(&project->services, all.items[i])) {
            found->items[found->count++] = all.items[i];
        }
    }
    return RP_OK;
}

typedef struct reading {
    const rp_project *project;
    rp_sim *sim;
    rp_playtest *playtest;
    rp_json_document document;
} reading;

// Beside the playtest, or else from the project's folder. Null if it is in neither place.
static const char *read_file_name(reading *state, const rp_json *value) {
    rp_arena *arena = &state->playtest->arena;
    if (!rp_json_expect(&state->document, value, RP_JSON_STRING)) {
        return NULL;
    }
    const char *folders[] = {rp_path_folder(arena, state->playtest->path), state->project->folder};
    for (size_t i = 0; i < RP_COUNT(folders); i++) {
        const char *path = folders[i] ? rp_path_join(arena, folders[i], value->text) : NULL;
        if (!path) {
            rp_json_out_of_memory(&state->document);
            return NULL;
        }
        if (rp_file_exists(&state->project->services, path)) {
            return path;
        }
    }
    rp_json_error(&state->document, value->offset, RP_CODE_CANNOT_READ,
                  "there is no file \"%.200s\" beside the playtest or in the project's folder",
                  value->text);
    return NULL;
}

static void check_action(reading *state, const rp_json *value) {
    const rp_bindings *bindings = &state->project->bindings;
    rp_suggestion suggestion = {.word = value->text};
    if (rp_bindings_have_action(bindings, &suggestion)) {
        return;
    }
    rp_json_warn(&state->document, value->offset, RP_CODE_UNKNOWN_ACTION,
                 "configs/input.json has no action \"%.200s\"%s", value->text,
                 rp_suggestion_hint(&suggestion));
}

static void read_input(reading *state, const rp_json *value) {
    rp_json_document *document = &state->document;
    rp_input_script *script = &state->playtest->script;
    if (value->type == RP_JSON_ARRAY) {
        rp_input_script_read(document, value, script);
        RP_JSON_EACH(entry, value) {
            const rp_json *action = rp_json_find(entry, "action");
            if (action && action->type == RP_JSON_STRING) {
                check_action(state, action);
            }
        }
    } else if (value->type == RP_JSON_STRING) {
        const char *path = read_file_name(state, value);
        rp_json_check(document, path ? rp_project_load_input(state->project, path, script) : RP_OK);
    } else {
        rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "a file's name or an array of entries");
    }
}

static void read_expectations(reading *state, const rp_json *array, const rp_json *hash) {
    rp_json_document *document = &state->document;
    rp_playtest *playtest = state->playtest;
    size_t count = rp_json_expect(document, array, RP_JSON_ARRAY) ? array->count : 0;
    rp_expectation *all = rp_arena_zeroed(&playtest->arena, count + 1, sizeof *all);
    if (!all) {
        rp_json_out_of_memory(document);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        all[i].tick = AT_THE_END;
        rp_expectation_read(document, &array->items[i], rp_sim_world(state->sim), &playtest->arena,
                            &all[i]);
    }
    if (hash) {
        all[count] = (rp_expectation){.tick = AT_THE_END,
                                      .place = rp_json_place(document, hash->offset),
                                      .subject = RP_SUBJECT_HASH};
        rp_json_read_hash(document, hash, &all[count++].hash);
    }
    playtest->expectations = all;
    playtest->expectation_count = count;
}

static int compare_expectations(const void *first, const void *second) {
    const rp_expectation *a = first;
    const rp_expectation *b = second;
    return a->tick != b->tick               ? RP_COMPARE(a->tick, b->tick)
           : a->place.line != b->place.line ? RP_COMPARE(a->place.line, b->place.line)
                                            : RP_COMPARE(a->place.column, b->place.column);
}

static void read_ticks(reading *state, const rp_json *value) {
    rp_playtest *playtest = state->playtest;
    uint64_t latest = 0;
    for (size_t i = 0; i < playtest->expectation_count; i++) {
        uint64_t tick = playtest->expectations[i].tick;
        latest = tick == AT_THE_END ? latest : RP_MAX(latest, tick);
    }
    uint64_t script_end = RP_MIN(rp_input_script_end(&playtest->script), (uint64_t)INT64_MAX);
    playtest->ticks = RP_MAX(latest, script_end);
    if (rp_json_read_u64(&state->document, value, (rp_json_range){0, 0x1p62}, &playtest->ticks) &&
        playtest->ticks < latest) {
        rp_json_refuse(&state->document, value, RP_CODE_OUT_OF_RANGE,
                       "at least %" PRIu64 ", the tick of the last expectation", latest);
    }
    for (size_t i = 0; i < playtest->expectation_count; i++) {
        rp_expectation *expectation = &playtest->expectations[i];
        expectation->tick = RP_MIN(expectation->tick, playtest->ticks);
        expectation->place.file = playtest->path;
    }
    rp_sort(playtest->expectations, playtest->expectation_count, sizeof(rp_expectation),
            compare_expectations);
}

static void read_playtest(reading *state) {
    rp_json_document *document = &state->document;
    rp_playtest *playtest = state->playtest;
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_strictly(document, document->root, keys, found);
    playtest->scene = read_file_name(state, found[SCENE]);
    rp_json_range natural = {0, __builtin_inf()};
    rp_json_read_u64(document, found[SEED], natural, &playtest->seed);
    int32_t domain = RP_DOMAIN_BOTH;
    rp_json_read_choice(document, found[DOMAIN], rp_domain_names, &domain);
    playtest->domain = (rp_domain)domain;
    rp_json_read_u64(document, found[FAILED_CALLS], natural, &playtest->failed_calls);
    rp_json_read_bool(document, found[TWICE], &playtest->twice);
    rp_json_read_u32(document, found[TIMEOUT], (rp_json_range){1, 86400}, &playtest->timeout);
    if (found[INPUT]) {
        read_input(state, found[INPUT]);
    }
    read_expectations(state, found[EXPECT], found[HASH]);
    read_ticks(state, found[TICKS]);
    if (rp_json_is_valid(document) && playtest->ticks == 0 && !found[TICKS]) {
        rp_json_error(document, document->root->offset, RP_CODE_MISSING_KEY,
                      "say how long the playtest runs: add \"ticks\"");
    }
}

rp_status rp_playtest_load(const rp_project *project, rp_sim *sim, const char *path,
                           rp_playtest *playtest) {
    *playtest = (rp_playtest){.path = path,
                              .timeout = DEFAULT_TIMEOUT,
                              .arena = {.allocator = &project->services.allocator}};
    reading state = {.project = project, .sim = sim, .playtest = playtest};
    rp_json_open_file(&state.document, &project->services, path, RP_JSON_SINGLE);
    if (rp_json_read_kind(&state.document, (rp_json_kind){PLAYTEST_KIND, NULL, 1})) {
        read_playtest(&state);
    }
    RP_TRY(rp_json_close(&state.document));
    return rp_input_script_check(&playtest->script, sim);
}

void rp_playtest_free(rp_playtest *playtest) {
    rp_input_script_free(&playtest->script);
    rp_arena_free(&playtest->arena);
}

static rp_status check_one(const rp_project *project, rp_sim *sim, const rp_checkpoint *empty,
                           const char *path) {
    rp_playtest playtest;
    rp_status status = rp_playtest_load(project, sim, path, &playtest);
    if (status == RP_OK && playtest.scene) {
        status = rp_project_load_scene(project, rp_sim_world(sim), playtest.scene);
        rp_world_restore(rp_sim_world(sim), empty);
    }
    rp_playtest_free(&playtest);
    return status;
}

static rp_status check_all(const rp_project *project, rp_paths paths) {
    rp_sim *sim = rp_project_make_sim(project, NULL, 0);
    if (!sim) {
        return RP_BAD_INPUT;
    }
    // The game object may define archetypes that the scenes use.
    rp_checkpoint *empty =
        rp_sim_launch(sim) == RP_OK ? rp_world_checkpoint(rp_sim_world(sim)) : NULL;
    rp_status status = empty ? RP_OK : RP_BAD_INPUT;
    for (size_t i = 0; empty && i < paths.count; i++) {
        status = rp_first_failure(status, check_one(project, sim, empty, paths.items[i]));
    }
    rp_sim_terminate(sim);
    rp_sim_destroy(sim);
    return status;
}

rp_status rp_playtests_check(const rp_project *project, size_t *count) {
    rp_arena arena = {.allocator = &project->services.allocator};
    rp_paths paths;
    rp_status status = rp_playtests_find(project, &arena, &paths);
    *count = paths.count;
    status = status == RP_OK && paths.count > 0 ? check_all(project, paths) : status;
    rp_arena_free(&arena);
    return status;
}

rp_host_desc rp_playtest_describe_host(const rp_project *project, const rp_playtest *playtest) {
    return (rp_host_desc){.project = project,
                          .scene = playtest->scene,
                          .seed = playtest->seed,
                          .domain = playtest->domain,
                          .script = &playtest->script,
                          .ticks = playtest->ticks};
}

static bool has_expected_failures(const rp_playtest *playtest, const rp_host *host) {
    uint64_t failed = rp_host_failed_calls(host);
    if (failed != playtest->failed_calls) {
        rp_report_error(rp_world_services(rp_host_world(host)), RP_CODE_EXPECTATION_FAILED,
                        rp_place_of_file(playtest->path),
                        "expected %" PRIu64 " of the tool calls to fail, but %" PRIu64
                        " did; \"failed_calls\" says how many should",
                        playtest->failed_calls, failed);
    }
    return failed == playtest->failed_calls;
}

rp_status rp_playtest_play(const rp_playtest *playtest, rp_host *host, rp_buffer *hashes,
                           bool *passed) {
    rp_world *world = rp_host_world(host);
    *passed = true;
    for (size_t next = 0;;) {
        for (; next < playtest->expectation_count &&
               playtest->expectations[next].tick <= rp_host_tick(host);
             next++) {
            *passed &= rp_expectation_holds(&playtest->expectations[next], world);
        }
        bool is_over = rp_host_has_ended(host);
        if (is_over || playtest->twice) {
            rp_buffer_put_u64(hashes, rp_world_hash(world));
        }
        if (is_over) {
            break;
        }
        RP_TRY(rp_host_step(host));
    }
    *passed &= rp_host_tick(host) == playtest->ticks && has_expected_failures(playtest, host);
    return hashes->failed ? rp_report_out_of_memory(rp_world_services(world)) : RP_OK;
}
