// Replacing a host's simulation with one made from the project's files as they are.
#include "assets/holds.h"
#include "base/report.h"
#include "host/state.h"
#include "host/timeline_state.h"
#include "reprise/domain.h"
#include "scene/stated.h"
#include "sim/faults.h"
#include "sim/observer.h"
#include "world/edits.h"
#include "world/engine.h"
#include "world/save.h"

#include <stdio.h>

// A project and its simulation: the new ones until the swap, and the old ones after it.
typedef struct version {
    rp_project *project;
    rp_sim *sim;
    rp_devices *devices;
    rp_buffer authored;
} version;

// `authored` is what the files gave to `from`, and `now` what they give to `sim`.
static rp_status carry(const rp_host *host, rp_world *from, const rp_buffer *authored, rp_sim *sim,
                       const rp_buffer *now) {
    rp_world *world = rp_sim_world(sim);
    rp_buffer state = {.allocator = &host->services->allocator};
    rp_status status = rp_state_write(from, &state);
    if (status == RP_OK) {
        status = rp_state_read(world, host->reloader->path, state.bytes, state.size,
                               RP_UNKNOWN_TYPES_DROP);
    }
    rp_buffer_free(&state);
    RP_TRY(status);
    rp_reloader *reloader = host->reloader;
    RP_TRY(rp_project_renew_partition(host->desc.project, world, reloader->scene,
                                      reloader->has_edited_scenes));
    rp_stated_fields stated = {
        .world = world, .project = host->desc.project->folder, .scene = host->reloader->scene};
    bool is_elsewhere = rp_project_has_left_scene(host->desc.project, world, reloader->scene);
    status = rp_world_apply_edits(world, (rp_authored){authored, from}, now,
                                  (rp_author){rp_field_is_stated, &stated, is_elsewhere});
    rp_stated_fields_free(&stated);
    RP_TRY(status);
    RP_TRY(stated.is_incomplete ? rp_report_out_of_memory(host->services) : RP_OK);
    return rp_sim_reloaded(sim);
}

rp_status rp_host_enter_era(rp_host *host, const rp_era *era) {
    rp_reloader *reloader = host->reloader;
    reloader->is_quiet = true; // The reload itself has told of all that is dropped.
    rp_status status = carry(host, era->world, &era->authored, host->sim, &reloader->authored);
    reloader->is_quiet = false;
    RP_TRY(status);
    return rp_rewind_amend(&host->rewind);
}

static rp_status point_at(rp_host *host, const rp_project *project, rp_sim *sim) {
    host->desc.project = project;
    host->sim = sim;
    host->world = rp_sim_world(sim);
    rp_host_prepare_supply(host);
    return rp_host_watch_faults(host);
}

// Leaves the host pointing at the new simulation, whose world is as in a new game.
static rp_status make_version(rp_host *host, version *next) {
    rp_reloader *reloader = host->reloader;
    next->project = rp_project_open_cooked(&reloader->services, reloader->path, &reloader->code,
                                           reloader->catalog);
    next->sim =
        next->project ? rp_project_make_sim(next->project, host->jobs, host->desc.seed) : NULL;
    if (!next->sim) {
        return RP_BAD_INPUT;
    }
    RP_TRY(point_at(host, next->project, next->sim));
    RP_TRY(rp_built_in_tools_install(host->sim));
    RP_TRY(rp_world_set_domain(host->world, host->desc.domain));
    RP_TRY(host->desc.is_physics_only ? rp_sim_run_physics_only(host->sim) : RP_OK);
    if (host->desc.observer) {
        rp_observer_forget_world(host->desc.observer);
    }
    RP_TRY(rp_host_launch_new_code(host));
    RP_TRY(reloader->scene ? rp_project_load_scene(next->project, host->world, reloader->scene)
                           : RP_OK);
    if (host->devices) {
        next->devices = rp_devices_rebind(host->devices, &next->project->bindings);
        RP_TRY(next->devices ? RP_OK : RP_OUT_OF_MEMORY);
    }
    return rp_state_write(host->world, &next->authored);
}

// The first half of a file often makes sense by itself, and then declares too little. So losing a
// type is refused while a document names it, and otherwise takes a second look a moment later.
static rp_swap_outcome check_losses(rp_host *host, const rp_world *old) {
    rp_reloader *reloader = host->reloader;
    bool loses = false;
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(old, i)); i++) {
        if (type->managed || rp_world_find_type(host->world, type->name)) {
            continue;
        }
        char unknown[160];
        snprintf(unknown, sizeof unknown, "\"%s\" is ignored", type->name);
        if (strstr(rp_buffer_text(&reloader->unknown_types), unknown)) {
            rp_report_error(&reloader->services, RP_CODE_RELOAD_FAILED,
                            rp_place_of_file(reloader->path),
                            "no code declares %s any more, but a scene, prefab or config still "
                            "uses it; remove it there too, or give its new name with .was",
                            type->name);
            return RP_SWAP_FAILED;
        }
        loses = true;
    }
    if (loses && reloader->doubted_at != reloader->saving.events) {
        rp_saving_wait(&reloader->saving, RP_PART_CONTENT);
        reloader->doubted_at = reloader->saving.events;
        return RP_SWAP_PUT_OFF;
    }
    return RP_SWAP_DONE;
}

static rp_swap_outcome prepare(rp_host *host, version *next) {
    rp_reloader *reloader = host->reloader;
    rp_world *old = host->world;
    rp_status status = make_version(host, next);
    rp_saving_look(&reloader->saving);
    if (reloader->saving.has_changed[RP_PART_CONTENT]) {
        return RP_SWAP_PUT_OFF;
    }
    rp_swap_outcome outcome = status == RP_OK ? check_losses(host, old) : RP_SWAP_FAILED;
    if (outcome != RP_SWAP_DONE) {
        return outcome;
    }
    rp_assets_carry(old, host->world);
    return carry(host, old, &reloader->authored, next->sim, &next->authored) == RP_OK
               ? RP_SWAP_DONE
               : RP_SWAP_FAILED;
}

static bool needs_restart(const rp_host *host) {
    const rp_project *first = host->desc.watched, *now = host->desc.project;
    return first->config.tick_rate != now->config.tick_rate ||
           (host->desc.has_player && strcmp(first->title, now->title) != 0);
}

// Leaves the old version in `other`. Only memory can run out here, and that ends the run, so all
// that points at the old simulation is moved whatever happens.
static rp_status commit(rp_host *host, version *other, rp_sim *old) {
    rp_reloader *reloader = host->reloader;
    version next = *other;
    *other = (version){reloader->project, old, host->devices, reloader->authored};
    reloader->project = next.project;
    host->devices = next.devices;
    reloader->authored = next.authored;
    reloader->has_edited_scenes = false;
    reloader->wants_restart |= needs_restart(host);
    host->must_catch_up = true;
    rp_host_forget_calls(host); // They have acted, on the state that was carried over.
    rp_sim_detach(old);
    rp_sim_attach(host->sim);
    rp_status status = host->timeline ? rp_timeline_reloaded(host) : RP_OK;
    if (host->recorder && !host->timeline) {
        // A full disk need not end the game. Finishing fails for it.
        rp_recorder_reloaded(host->recorder, host->world, next.project->rules_hash,
                             &next.project->code.sources);
    }
    status = rp_first_failure(status, rp_host_move_audience(host));
    if (host->rewind.world) {
        status = rp_first_failure(
            status, rp_rewind_begin_era(&host->rewind, host->world, &other->authored));
    }
    return rp_first_failure(status, rp_host_limit_rewind(host));
}

rp_swap_outcome rp_host_swap(rp_host *host) {
    const rp_project *project = host->desc.project;
    rp_sim *old = host->sim;
    version other = {.authored = {.allocator = &host->services->allocator}};
    rp_swap_outcome outcome = prepare(host, &other);
    if (outcome == RP_SWAP_DONE) {
        host->failure = commit(host, &other, old);
    } else if (host->sim != old) {
        host->failure = point_at(host, project, old);
    }
    rp_buffer_free(&other.authored);
    rp_devices_destroy(other.devices);
    rp_sim_destroy(other.sim);
    rp_project_close(other.project);
    if (outcome == RP_SWAP_DONE) {
        rp_game_code_unload(&host->desc.watched->code);
    }
    return outcome;
}
