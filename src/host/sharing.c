// Confirming and predicting ticks.
#include "base/report.h"
#include "host/state.h"
#include "reprise/domain.h"
#include "world/engine.h"
#include "world/lifecycle.h"
#include "world/save.h"

enum {
    // The hashes of a tick are compared a round trip later, and a desync goes back to that tick.
    KEPT_SECONDS = 10,
    LEAST_KEPT_TICKS = 2048,
    LEAST_KEPT_MEGABYTES = 256,
};

void rp_host_conduct(rp_host *host, const rp_conductor *conductor) {
    host->sharing.conductor = conductor;
}

uint32_t rp_host_local_player(const rp_host *host) {
    return host->sharing.conductor ? host->sharing.conductor->player : 1;
}

const rp_input_script *rp_host_script(const rp_host *host) {
    return host->script;
}

void rp_host_set_fraction(rp_host *host, double fraction) {
    host->ticks_due = fraction;
}

void rp_host_leave(rp_host *host, bool has_diverged) {
    host->lifecycle.wants_to_quit = true;
    host->has_diverged |= has_diverged;
}

static rp_status adopt(rp_host *host, const rp_buffer *state) {
    rp_sim_detach(host->sim);
    rp_status status = rp_state_read(host->world, "the host's save", state->bytes, state->size,
                                     RP_UNKNOWN_TYPES_DROP);
    rp_sim_attach(host->sim);
    RP_TRY(status);
    RP_TRY(rp_world_update_transforms(host->world));
    return host->presenter ? rp_presenter_cut(host->presenter) : RP_OK;
}

static rp_status begin_sharing(rp_host *host, const rp_buffer *state) {
    const rp_game_config *config = &host->desc.project->config;
    rp_sharing *sharing = &host->sharing;
    RP_TRY(state ? adopt(host, state) : RP_OK);
    RP_TRY(rp_world_set_domain(host->world, RP_DOMAIN_SHARED)); // A save brings its own.
    rp_host_note_jump(host);
    sharing->confirmed = rp_host_tick(host);
    sharing->result = *RP_GET_RESOURCE(host->world, rp_result);
    sharing->looks.allocator = &host->services->allocator;
    RP_TRY(rp_rewind_init(
        &sharing->past, host->world,
        RP_MAX((size_t)KEPT_SECONDS * config->tick_rate, (size_t)LEAST_KEPT_TICKS),
        RP_MAX((size_t)config->rewind_megabytes, (size_t)LEAST_KEPT_MEGABYTES) << 20));
    RP_TRY(rp_rewind_keep(&sharing->past));
    return rp_host_start_recording(host);
}

rp_status rp_host_begin_sharing(rp_host *host, const rp_buffer *state) {
    return host->failure = begin_sharing(host, state);
}

static void keep_look(rp_buffer *looks, const rp_type *type, rp_entity entity, const void *value) {
    rp_buffer_append(looks, (const void *)&type, sizeof(const rp_type *));
    rp_buffer_append(looks, &entity, sizeof entity);
    rp_buffer_append(looks, value, type->size);
}

// Presentation state is in checkpoints, and a HUD's springs would never move if each correction
// took them back.
static rp_status keep_looks(rp_host *host) {
    rp_buffer *looks = &host->sharing.looks;
    const rp_type *type;
    rp_buffer_clear(looks);
    for (size_t i = 0; host->presenter && (type = rp_world_type_at(host->world, i)); i++) {
        if (type->presentation && type->storage == RP_STORAGE_RESOURCE) {
            keep_look(looks, type, (rp_entity){0}, rp_resource_get(host->world, type));
        } else if (type->presentation && type->storage == RP_STORAGE_ATTACHABLE) {
            rp_attachments all = rp_stored_attachments(host->world, type);
            for (size_t at = 0; at < all.count && type->size > 0; at++) {
                keep_look(looks, type, all.entities[at],
                          (const char *)all.values + at * type->size);
            }
        }
    }
    host->sharing.shown = looks->size > 0 ? rp_world_checkpoint(host->world) : NULL;
    return looks->failed || (looks->size > 0 && !host->sharing.shown)
               ? rp_report_out_of_memory(host->services)
               : RP_OK;
}

static void put_looks_back(rp_host *host) {
    rp_sharing *sharing = &host->sharing;
    for (const char *at = sharing->looks.bytes;
         sharing->shown && at < sharing->looks.bytes + sharing->looks.size;) {
        const rp_type *type;
        rp_entity entity;
        memcpy((void *)&type, at, sizeof(const rp_type *));
        memcpy(&entity, at += sizeof(const rp_type *), sizeof entity);
        at += sizeof entity;
        void *value = rp_entity_is_null(entity) ? rp_managed_edit_resource(host->world, type)
                      : rp_stored_has(host->world, entity, type)
                          ? rp_stored_edit(host->world, entity, type)
                          : NULL;
        if (value) {
            memcpy(value, at, type->size);
        }
        at += type->size;
    }
    rp_checkpoint_destroy(sharing->shown);
    sharing->shown = NULL;
}

static rp_status go_back(rp_host *host, uint64_t tick) {
    rp_sharing *sharing = &host->sharing;
    const rp_era *era;
    RP_ZONE(host->services->profiler, "roll back");
    RP_TRY(rp_side_leave(&sharing->side, host->world));
    RP_TRY(keep_looks(host));
    if (tick >= sharing->confirmed) {
        rp_host_begin_predicting(host); // The black box's ticks still lead to where this goes.
    }
    rp_status status = rp_rewind_go_back(
        &sharing->past, (size_t)(sharing->confirmed - RP_MIN(tick, sharing->confirmed)), &era);
    rp_host_end_predicting(host);
    sharing->confirmed = rp_host_tick(host);
    sharing->is_ahead = false;
    RP_TRY(status);
    return host->audience.hearing ? rp_hearing_rewind(host->audience.hearing) : RP_OK;
}

void rp_host_begin_correction(rp_host *host, uint64_t tick) {
    if (host->failure == RP_OK && (host->sharing.is_ahead || tick < host->sharing.confirmed)) {
        host->failure = go_back(host, tick);
    }
}

static void set_hushed(rp_sharing *sharing, bool is_hushed) {
    if (is_hushed && !sharing->is_hushed) {
        sharing->hush = rp_hush_begin();
    } else if (!is_hushed && sharing->is_hushed) {
        rp_hush_end(sharing->hush);
    }
    sharing->is_hushed = is_hushed;
}

void rp_host_confirm_tick(rp_host *host, rp_journal journal) {
    rp_sharing *sharing = &host->sharing;
    for (size_t i = 0; i < journal.count && host->failure == RP_OK; i++) {
        host->failure = rp_host_add_entry(host, journal.entries[i]);
    }
    set_hushed(sharing, sharing->confirmed < sharing->spoken);
    if (rp_host_step(host) == RP_OK) {
        RP_ZONE(host->services->profiler, "checkpoint");
        sharing->confirmed = rp_host_tick(host);
        sharing->result = *RP_GET_RESOURCE(host->world, rp_result);
        host->failure = rp_rewind_keep(&sharing->past);
    }
}

static rp_status predict(rp_host *host, rp_journal journal) {
    uint64_t failed_calls = 0;
    for (size_t i = 0; i < journal.count; i++) {
        RP_TRY(rp_journal_apply_entry(&journal.entries[i], host->sim, &failed_calls));
    }
    rp_host_await_recorded_layers(host, journal);
    RP_TRY(rp_sim_tick(host->sim));
    return host->audience.hearing ? rp_hearing_tick(host->audience.hearing) : RP_OK;
}

void rp_host_wake_sides(rp_host *host, uint32_t sides) {
    if (host->failure == RP_OK) {
        host->sharing.is_ahead = true;
        host->failure = rp_side_wake(&host->sharing.side, host->world, sides);
    }
}

bool rp_host_predict_tick(rp_host *host, rp_journal journal, bool is_certain) {
    RP_ZONE(host->services->profiler, "predict");
    if (host->failure != RP_OK) {
        return false;
    }
    host->sharing.is_ahead = true;
    host->sharing.spoken = is_certain ? rp_host_tick(host) + 1 : host->sharing.spoken;
    set_hushed(&host->sharing, !is_certain);
    rp_host_begin_predicting(host);
    host->failure = predict(host, journal);
    return rp_host_end_predicting(host);
}

void rp_host_end_correction(rp_host *host) {
    set_hushed(&host->sharing, false);
    put_looks_back(host);
    if (host->failure != RP_OK) {
        return;
    }
    // No frame hook may see an end that a late input could still take back.
    if (host->sharing.is_ahead && RP_GET_RESOURCE(host->world, rp_result)->is_over) {
        *(rp_result *)rp_managed_edit_resource(host->world, &rp_result_type) = host->sharing.result;
    }
    host->failure = rp_world_update_transforms(host->world);
    if (host->presenter && host->failure == RP_OK) {
        host->failure = rp_presenter_step(host->presenter);
    }
}

void rp_host_stop_sharing(rp_host *host) {
    rp_checkpoint_destroy(host->sharing.shown);
    rp_side_free(&host->sharing.side, &host->services->allocator);
    rp_rewind_free(&host->sharing.past);
    if (host->sharing.looks.allocator) {
        rp_buffer_free(&host->sharing.looks);
    }
}
