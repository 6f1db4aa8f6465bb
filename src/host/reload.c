// Deciding when to build and when to reload, and keeping what went wrong.
#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "host/project_files.h"
#include "host/state.h"
#include "world/engine.h"
#include "world/save.h"

#include <inttypes.h>

// While it listens, no system runs, so only one thread reports.
static void listen(void *user, const rp_diagnostic *diagnostic) {
    rp_reloader *reloader = user;
    if (reloader->is_listening) {
        rp_append_error(&reloader->load_errors, diagnostic);
        if (diagnostic->code == RP_CODE_UNKNOWN_COMPONENT) {
            rp_buffer_append_text(&reloader->unknown_types, diagnostic->message);
        }
    }
    if (!reloader->is_quiet || diagnostic->severity == RP_SEVERITY_ERROR) {
        reloader->reporter.report(reloader->reporter.user, diagnostic);
    }
}

static void catch_up_with_files(const rp_project *project, rp_saving *saving) {
    uint64_t hash;
    if (!project->folder || project->is_packed) {
        return;
    }
    // The first build and the first cook take a while, and nothing was watching.
    if (rp_sources_hash(&project->services, project->folder, &hash) == RP_OK &&
        rp_project_hash_content(&project->services, project->folder, project->catalog, &hash) ==
            RP_OK) {
        saving->has_changed[RP_PART_CODE] = hash != project->rules_hash;
    }
    saving->has_changed[RP_PART_ASSETS] = project->catalog && project->catalog->entries.count > 0;
}

rp_status rp_host_start_reloading(rp_host *host) {
    const rp_project *project = host->desc.project;
    const rp_allocator *allocator = &host->services->allocator;
    rp_reloader *reloader = host->reloader = RP_NEW(allocator, rp_reloader);
    if (!reloader) {
        return rp_report_out_of_memory(host->services);
    }
    reloader->services = *host->services;
    reloader->services.reporter = (rp_reporter){.report = listen, .user = reloader};
    reloader->reporter = host->services->reporter;
    reloader->arena.allocator = allocator;
    reloader->authored = reloader->build_errors = reloader->load_errors = reloader->unknown_types =
        reloader->cook_errors = reloader->problems = (rp_buffer){.allocator = allocator};
    reloader->path = project->folder ? project->folder : project->scene;
    reloader->scene = rp_project_find_scene(project, &reloader->arena, host->desc.scene);
    reloader->asked_scene = reloader->scene;
    reloader->folder = project->absolute_folder; // The first project lasts as long as the host.
    reloader->catalog = rp_catalog_retain(project->catalog);
    // A save needs no scene, so one that does not load is only left unwatched.
    if (rp_host_starts_elsewhere(host) && reloader->scene &&
        !rp_project_try_scene(project, host->world, reloader->scene)) {
        reloader->scene = NULL;
    }
    rp_saving_start(&reloader->saving, host->services, project->folder, reloader->scene);
    catch_up_with_files(project, &reloader->saving);
    RP_TRY(rp_game_code_share(host->services, &project->code, &reloader->code));
    return rp_state_write(host->world, &reloader->authored);
}

void rp_host_stop_reloading(rp_host *host) {
    rp_reloader *reloader = host->reloader;
    if (!reloader) {
        return;
    }
    rp_background_free(&reloader->build);
    rp_background_free(&reloader->cook);
    rp_game_code_unload(&reloader->built);
    rp_catalog_release(reloader->cooked);
    rp_catalog_release(reloader->last_cooked);
    rp_catalog_release(reloader->catalog);
    rp_saving_free(&reloader->saving);
    rp_project_close(reloader->project);
    rp_game_code_unload(&reloader->code);
    rp_buffer_free(&reloader->authored);
    rp_buffer_free(&reloader->build_errors);
    rp_buffer_free(&reloader->cook_errors);
    rp_buffer_free(&reloader->load_errors);
    rp_buffer_free(&reloader->unknown_types);
    rp_buffer_free(&reloader->problems);
    rp_arena_free(&reloader->arena);
    rp_free(&host->services->allocator, reloader);
}

static void tell(const rp_host *host, rp_reload_event event) {
    if (host->desc.on_reload) {
        host->desc.on_reload(host->desc.listener, host, event);
    }
}

static void gather_problems(rp_reloader *reloader) {
    rp_buffer_clear(&reloader->problems);
    rp_buffer_append_text(&reloader->problems, rp_buffer_text(&reloader->build_errors));
    rp_buffer_append_text(&reloader->problems, rp_buffer_text(&reloader->cook_errors));
    rp_buffer_append_text(&reloader->problems, rp_buffer_text(&reloader->load_errors));
}

static void report_failure(rp_host *host) {
    gather_problems(host->reloader);
    rp_report_error(host->services, RP_CODE_RELOAD_FAILED, rp_place_of_file(host->reloader->path),
                    "not reloaded at tick %" PRIu64
                    ", so the game goes on as it was; fix what is reported above, and save",
                    rp_host_tick(host));
    tell(host, RP_RELOAD_FAILED);
}

static void finish_build(rp_host *host) {
    rp_reloader *reloader = host->reloader;
    rp_background *build = &reloader->build;
    reloader->is_building = false;
    if (reloader->saving.has_changed[RP_PART_CODE]) {
        rp_game_code_unload(&reloader->built); // It may be of a half-written file.
        return;
    }
    rp_buffer_clear(&reloader->build_errors);
    if (build->status != RP_OK) {
        rp_buffer_append_text(&reloader->build_errors, rp_buffer_text(&build->messages));
        report_failure(host);
        return;
    }
    rp_game_code_unload(&reloader->code);
    reloader->code = reloader->built;
    reloader->built = (rp_game_code){0};
    reloader->saving.has_changed[RP_PART_CONTENT] = true;
}

static rp_status build_code(void *user) {
    rp_reloader *reloader = user;
    return rp_game_code_rebuild(&reloader->build.services, reloader->folder, reloader->running_code,
                                &reloader->build.messages, &reloader->built);
}

static void start_build(rp_host *host) {
    rp_reloader *reloader = host->reloader;
    tell(host, RP_RELOAD_BEGUN);
    memcpy(reloader->running_code, host->desc.project->code.path, sizeof reloader->running_code);
    reloader->is_building = true;
    rp_background_start(&reloader->build, host->services, build_code, reloader);
}

static void report_success(rp_host *host) {
    gather_problems(host->reloader);
    host->reloader->reloaded_at = host->real_time;
    tell(host, RP_RELOAD_DONE);
}

static rp_status cook_assets(void *user) {
    rp_reloader *reloader = user;
    rp_cook_request request = {
        .folder = reloader->path, .running = reloader->catalog, .previous = reloader->last_cooked};
    return rp_project_find_catalog(&reloader->cook.services, &request, &reloader->cooked);
}

static void start_cook(rp_host *host) {
    if (host->services->cooker) {
        tell(host, RP_RELOAD_BEGUN);
        host->reloader->is_cooking = true;
        rp_background_start(&host->reloader->cook, host->services, cook_assets, host->reloader);
    }
}

// 0 if there are none.
static uint64_t hash_split_scenes(const rp_catalog *catalog) {
    uint64_t hash = 0;
    for (size_t i = 0; catalog && i < catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        hash = entry->kind == RP_ASSET_SCENE ? rp_hash_pair(hash, entry->id) : hash;
    }
    return hash;
}

static void take_up_assets(rp_host *host, const rp_catalog *catalog) {
    rp_reloader *reloader = host->reloader;
    const rp_project *project = host->desc.project;
    bool has_same_packs = rp_catalog_has_same_packs(catalog, project->catalog);
    bool is_new = catalog->id != reloader->catalog->id ||
                  !rp_catalog_has_same_packs(catalog, reloader->catalog);
    rp_catalog_release(reloader->catalog);
    reloader->catalog = rp_catalog_retain(catalog);
    if (!is_new) {
        gather_problems(reloader);
    } else if (!has_same_packs || catalog->rules_id != project->catalog->rules_id ||
               hash_split_scenes(catalog) != hash_split_scenes(project->catalog)) {
        reloader->saving.has_changed[RP_PART_CONTENT] = true;
    } else if (rp_assets_mount(project->assets, catalog) == RP_OK) {
        report_success(host);
    }
}

static void finish_cook(rp_host *host) {
    rp_reloader *reloader = host->reloader;
    reloader->is_cooking = false;
    // Otherwise it may be of a half-written file.
    if (!reloader->saving.has_changed[RP_PART_ASSETS] &&
        !reloader->saving.has_changed[RP_PART_SCENES]) {
        reloader->awaits_split = false;
        rp_buffer_clear(&reloader->cook_errors);
        if (reloader->cooked) {
            take_up_assets(host, reloader->cooked);
        } else {
            rp_buffer_append_text(&reloader->cook_errors, rp_buffer_text(&reloader->cook.messages));
            report_failure(host);
        }
    }
    if (reloader->cooked) {
        rp_catalog_release(reloader->last_cooked);
        reloader->last_cooked = reloader->cooked;
        reloader->cooked = NULL;
    }
}

// Whether the C sources have changed since the latest code that built.
static bool reloader_code_lags(const rp_reloader *reloader) {
    return reloader->is_building || reloader->build_errors.size > 0 ||
           reloader->saving.has_changed[RP_PART_CODE];
}

static void reload(rp_host *host) {
    RP_ZONE(host->services->profiler, "reload");
    rp_reloader *reloader = host->reloader;
    tell(host, RP_RELOAD_BEGUN);
    rp_buffer_clear(&reloader->load_errors);
    rp_buffer_clear(&reloader->unknown_types);
    reloader->is_listening = true;
    rp_swap_outcome outcome = rp_host_swap(host);
    reloader->is_listening = false;
    if (outcome == RP_SWAP_FAILED) {
        report_failure(host);
        return;
    }
    rp_buffer_clear(&reloader->load_errors);
    if (outcome == RP_SWAP_DONE) {
        report_success(host);
        // The rewound input waits for the whole of a fix.
        if (!reloader_code_lags(reloader) && !host->is_rewinding) {
            rp_host_retrace(host);
        }
    }
}

static bool take_change(rp_saving *saving, rp_part part) {
    bool is_due = saving->has_changed[part] && rp_saving_is_over(saving, part);
    saving->has_changed[part] &= !is_due;
    return is_due;
}

// Only the cook can tell whether a scene has become partitioned, so it always has a look.
static void take_up_scenes(rp_host *host) {
    rp_reloader *reloader = host->reloader;
    reloader->saving.has_changed[RP_PART_ASSETS] = true;
    reloader->has_edited_scenes = true;
    reloader->awaits_split = host->services->cooker != NULL;
}

// Cells must not meet prefabs that they were not cooked with, and one save is one reload.
static bool waits_for_cook(const rp_reloader *reloader) {
    return (reloader->awaits_split || reloader->saving.has_changed[RP_PART_SCENES]) &&
           hash_split_scenes(reloader->catalog) != 0;
}

void rp_host_poll_files(rp_host *host) {
    rp_reloader *reloader = host->reloader;
    rp_saving *saving = &reloader->saving;
    // In this order, the look sees every save that the build or the cook may have read.
    bool has_built = rp_background_finish(&reloader->build);
    bool has_cooked = rp_background_finish(&reloader->cook);
    rp_saving_look(saving);
    if (has_built) {
        finish_build(host);
    }
    if (!reloader->is_building && take_change(saving, RP_PART_CODE)) {
        start_build(host);
    }
    if (has_cooked) {
        finish_cook(host);
    }
    if (take_change(saving, RP_PART_SCENES)) {
        take_up_scenes(host);
    }
    if (!reloader->is_cooking && take_change(saving, RP_PART_ASSETS)) {
        start_cook(host);
    }
    if (!waits_for_cook(reloader) && take_change(saving, RP_PART_CONTENT)) {
        reload(host);
    }
    // A new process that could not open the project would be the end of the game.
    host->must_restart = reloader->wants_restart && !reloader_code_lags(reloader) &&
                         reloader->problems.size == 0 && !saving->has_changed[RP_PART_CONTENT];
}

const char *rp_host_reload_problems(const rp_host *host) {
    return host->reloader ? rp_buffer_text(&host->reloader->problems) : "";
}

void rp_frontend_restart(rp_host *host) {
    if (host->reloader) {
        host->reloader->wants_restart = true;
    }
}

bool rp_host_must_restart(const rp_host *host) {
    return host->must_restart;
}

const char *rp_host_watched_scene(const rp_host *host) {
    return host->reloader ? host->reloader->asked_scene : NULL;
}

rp_status rp_host_save_for_restart(rp_host *host, const char *path) {
    if (host->desc.project->config.tick_rate != host->desc.watched->config.tick_rate) {
        rp_clock *clock = rp_managed_edit_resource(host->world, &rp_clock_type);
        clock->rate = host->desc.project->config.tick_rate;
    }
    return rp_world_save(host->world, path);
}
