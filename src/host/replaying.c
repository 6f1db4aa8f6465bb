// A host that plays a recording: where it starts, and which code plays each stretch.
#include "base/report.h"
#include "host/overlay.h"
#include "host/replay_state.h"
#include "sim/engine.h"

#include <inttypes.h>

// Changed code descends from the last that ran, so that is what it is compared with.
static void find_replaced_rules(rp_replaying *state, uint64_t project_rules) {
    const rp_recording *recording = state->recording;
    state->is_changed = true;
    for (size_t i = 0; i < recording->stretches.count; i++) {
        const rp_stretch *stretch = &recording->stretches.items[i];
        state->is_changed &= stretch->rules_hash != project_rules;
        if (i == 0 || stretch->first_tick < rp_recording_last_tick(recording)) {
            state->replaced_rules = stretch->rules_hash;
        }
    }
}

static bool needs_kept_code(const rp_host *host, const rp_stretch *stretch) {
    const rp_replaying *state = host->replaying;
    return state->review->manner == RP_REPLAY_WHOLE &&
           stretch->rules_hash != state->project->rules_hash &&
           !(state->is_changed && stretch->rules_hash == state->replaced_rules);
}

static void turn_to(rp_host *host, const rp_stretch *stretch) {
    rp_replaying *state = host->replaying;
    bool is_own = state->kept || state->review->manner != RP_REPLAY_WHOLE ||
                  stretch->rules_hash == state->project->rules_hash;
    state->stretch = stretch;
    state->fidelity = is_own                           ? RP_ON_ITS_OWN_CODE
                      : needs_kept_code(host, stretch) ? RP_ON_OTHER_CODE
                                                       : RP_ON_CHANGED_CODE;
}

// The history is of the old simulation, so a viewer cannot rewind past this point.
static rp_status move_viewer(rp_host *host) {
    rp_rewind old = host->rewind;
    rp_rewind_free(&host->rewind);
    host->rewind = (rp_rewind){0};
    rp_status status = rp_host_move_audience(host);
    return status == RP_OK && old.world
               ? rp_rewind_init(&host->rewind, host->world, old.capacity - 1, old.byte_limit)
               : status;
}

// Gives the host an empty simulation of `kept`, or of the project. It takes `kept` in any case.
static rp_status change_code(rp_host *host, rp_rules *kept) {
    rp_replaying *state = host->replaying;
    const rp_project *project = kept ? kept->project : state->project;
    rp_sim *sim = rp_project_make_sim(project, host->jobs, host->desc.seed);
    if (!sim) {
        rp_rules_close(kept);
        return RP_BAD_INPUT;
    }
    rp_sim *old = host->sim;
    rp_sim_terminate(old);
    host->desc.project = project;
    host->sim = sim;
    host->world = rp_sim_world(sim);
    rp_host_prepare_supply(host);
    rp_status watched = rp_host_watch_faults(host);
    rp_status moved = move_viewer(host);
    rp_sim_destroy(old);
    rp_rules_close(state->kept);
    state->kept = kept;
    RP_TRY(watched);
    RP_TRY(moved);
    RP_TRY(rp_built_in_tools_install(sim));
    return rp_sim_launch(sim);
}

static rp_status choose_code(rp_host *host, const rp_stretch *stretch) {
    rp_replaying *state = host->replaying;
    if (state->stretch && state->stretch->rules_hash == stretch->rules_hash) {
        return RP_OK;
    }
    rp_rules *kept =
        needs_kept_code(host, stretch)
            ? rp_rules_open(host->services, state->project->folder, stretch->rules_hash)
            : NULL;
    if (kept) {
        kept->project->title = state->project->title;
        kept->project->scenes.folder = state->project->scenes.folder;
        rp_project_take_scenes(kept->project, state->project->scenes.catalog);
        kept->project->services.reporter = host->services->reporter;
        kept->project->services.profiler = host->services->profiler;
    }
    return kept || state->kept ? change_code(host, kept) : RP_OK;
}

static void warn_of_other_code(rp_host *host, uint64_t from) {
    rp_replaying *state = host->replaying;
    const rp_recording *recording = state->recording;
    rp_place place = rp_place_of_file(recording->path);
    uint64_t end = rp_recording_stretch_end(recording, state->stretch);
    if (state->fidelity == RP_ON_OTHER_CODE && from < end) {
        rp_report_warning(host->services, RP_CODE_CODE_DIFFERS, place,
                          "ticks %" PRIu64 " to %" PRIu64
                          " were recorded with other code, of which the project has no copy; they "
                          "play unchecked on today's, and are as recorded only at keyframes",
                          state->stretch->first_tick, end);
    } else if (state->fidelity == RP_ON_CHANGED_CODE && !state->review->code_differs) {
        state->review->code_differs = true;
        rp_report_warning(
            host->services, RP_CODE_CODE_DIFFERS, place,
            "the project's code, archetypes, prefabs or models differ from those that this "
            "was recorded with, from tick %" PRIu64 " on",
            state->stretch->first_tick);
        if (from > state->stretch->first_tick) {
            rp_report_warning(host->services, RP_CODE_CODE_DIFFERS, place,
                              "the ticks before %" PRIu64 " are skipped unchecked", from);
        }
    }
}

static rp_status load_keyframe(rp_host *host, const rp_keyframe *keyframe) {
    const rp_recording *recording = host->desc.replay;
    RP_TRY(rp_recording_load_keyframe(recording, keyframe, host->world, RP_UNKNOWN_TYPES_DROP));
    if (rp_host_tick(host) != keyframe->tick) {
        return rp_report_damaged(host->services, recording->path, "a keyframe is of another tick");
    }
    RP_TRY(rp_world_update_transforms(host->world));
    rp_sim_attach(host->sim);
    rp_replay_check_keyframe(host);
    if (host->audience.hearing) {
        rp_hearing_cut(host->audience.hearing);
    }
    return host->presenter ? rp_presenter_cut(host->presenter) : RP_OK;
}

static rp_status enter_stretch(rp_host *host, const rp_keyframe *keyframe) {
    const rp_stretch *stretch = rp_recording_stretch_at(host->desc.replay, keyframe->tick);
    RP_TRY(choose_code(host, stretch));
    turn_to(host, stretch);
    warn_of_other_code(host, keyframe->tick);
    return load_keyframe(host, keyframe);
}

static void note_world(rp_host *host) {
    rp_replay_review *review = host->replaying->review;
    review->tick = rp_host_tick(host);
    review->hash = rp_world_hash(host->world);
    review->actors = rp_actor_count(host->world);
}

rp_status rp_host_start_replay(rp_host *host) {
    const rp_host_desc *desc = &host->desc;
    rp_replaying *state = host->replaying = RP_NEW(&host->services->allocator, rp_replaying);
    if (!state) {
        return rp_report_out_of_memory(host->services);
    }
    const rp_keyframe *keyframe = rp_recording_keyframe_before(desc->replay, desc->replay_from);
    state->recording = desc->replay;
    state->project = desc->project;
    state->review = desc->review ? desc->review : &state->own_review;
    state->review->first_tick = state->furthest_tick = keyframe->tick;
    state->witness = (rp_witness){
        .recording = desc->replay, .folder = desc->project->folder, .threads = desc->threads};
    find_replaced_rules(state, desc->project->rules_hash);
    RP_TRY(enter_stretch(host, keyframe));
    note_world(host);
    host->last_tick = desc->replay_from;
    while (!rp_host_has_ended(host)) {
        RP_TRY(rp_host_step(host));
        rp_report_progress(host->services, "seeking tick", rp_host_tick(host), host->last_tick);
    }
    // The viewer's controls are bound next, and must outlast any kept code.
    host->desc.project = state->project;
    return RP_OK;
}

rp_status rp_host_prepare_replayed_tick(rp_host *host) {
    const rp_replaying *state = host->replaying;
    host->desc.project = state->kept ? state->kept->project : state->project;
    // A rewind may have gone back past a reload, but never past a change of code.
    turn_to(host, rp_recording_stretch_at(host->desc.replay, rp_host_tick(host)));
    return RP_OK;
}

static rp_status follow_keyframe(rp_host *host) {
    rp_replaying *state = host->replaying;
    uint64_t tick = rp_host_tick(host);
    const rp_keyframe *keyframe = rp_recording_keyframe_before(state->recording, tick);
    if (keyframe->tick != tick) {
        return RP_OK;
    }
    if (rp_recording_stretch_at(state->recording, tick) != state->stretch) {
        return enter_stretch(host, keyframe);
    }
    return state->fidelity == RP_ON_OTHER_CODE ? load_keyframe(host, keyframe) : RP_OK;
}

void rp_host_check_replay(rp_host *host) {
    rp_replaying *state = host->replaying;
    rp_replay_review *review = state->review;
    uint64_t tick = rp_host_tick(host);
    const rp_stretch *next = rp_recording_stretch_at(state->recording, tick);
    bool is_skipped = next != state->stretch && next->skips_a_tick;
    bool is_checked = !is_skipped && rp_replay_check_tick(host);
    if (tick > state->furthest_tick) {
        state->furthest_tick = tick;
        review->unchecked_ticks += !is_checked;
        review->ticks_on_kept_code += is_checked && state->kept;
    }
    if (review->manner == RP_REPLAY_WHOLE && !host->has_diverged &&
        follow_keyframe(host) != RP_OK) {
        review->has_failed = host->has_diverged = true;
    }
    note_world(host);
}

const char *rp_host_replay_notice(const rp_host *host) {
    const rp_replaying *state = host->replaying;
    if (!state) {
        return NULL;
    }
    if (state->fidelity == RP_ON_OTHER_CODE) {
        return "Recorded with other code: exact only at keyframes";
    }
    bool differs =
        state->review->outcome_differs && state->review->differs_at <= rp_host_tick(host);
    return differs ? state->notice : NULL;
}

void rp_host_draw_replay_notice(const rp_host *host, rp_canvas *canvas) {
    const char *notice = rp_host_replay_notice(host);
    if (notice) {
        rp_overlay_draw_warning(canvas, notice);
    }
}

void rp_host_free_replaying(rp_host *host) {
    rp_replaying *state = host->replaying;
    if (!state) {
        return;
    }
    if (state->kept) {
        // The simulation must go before its code does.
        rp_rewind_free(&host->rewind);
        rp_presenter_destroy(host->presenter);
        rp_sim_destroy(host->sim);
        host->rewind = (rp_rewind){0};
        host->presenter = NULL;
        host->sim = NULL;
        host->desc.project = state->project;
        rp_rules_close(state->kept);
    }
    rp_witness_free(&state->witness);
    rp_free(&host->services->allocator, state);
    host->replaying = NULL;
}
