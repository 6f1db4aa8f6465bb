// The run's result in the world, and its state as frame hooks see it.
#include "present/run.h"

#include "base/memory.h"
#include "base/report.h"
#include "world/engine.h"
#include "world/lifecycle.h"

// A little under the 180 ms that are promised, which leaves the last frame room.
#define HUD_FADE_SECONDS 0.16

RP_COMPONENT_DEFINE(rp_result, .name = "result", .storage = RP_STORAGE_RESOURCE, .managed = true,
                    .doc = "The run's score, and whether it is over");

rp_status rp_run_install(rp_sim *sim) {
    return rp_world_register(rp_sim_world(sim), &rp_result_type);
}

// Leaves `*result` null once the run is over.
static rp_status edit_result(rp_world *world, rp_result **result) {
    *result = NULL;
    if (rp_world_current_mode(world) == RP_WORLD_PRESENTING) {
        rp_report_error(rp_world_services(world), RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                        "a frame hook cannot score or end the run; do that in update");
        return RP_REFUSED;
    }
    const rp_result *present = RP_GET_RESOURCE(world, rp_result);
    if (present && present->is_over) {
        return RP_OK;
    }
    *result = present ? rp_managed_edit_resource(world, &rp_result_type) : NULL;
    return *result ? RP_OK : RP_REFUSED;
}

rp_status rp_run_set_score(rp_world *world, int64_t score) {
    rp_result *result;
    RP_TRY(edit_result(world, &result));
    if (result) {
        result->score = score;
        result->has_score = true;
    }
    return RP_OK;
}

rp_status rp_run_end(rp_world *world, const char *summary) {
    rp_result *result;
    RP_TRY(edit_result(world, &result));
    if (result) {
        result->is_over = true;
        result->summary = rp_string_make(world, summary);
    }
    return RP_OK;
}

rp_run_state rp_run_current_state(const rp_frame_context *cx) {
    return cx->run ? cx->run->state : RP_RUN_PLAYING;
}

uint32_t rp_run_local_player(const rp_frame_context *cx) {
    return cx->run ? cx->run->player : 1;
}

float rp_run_hud_opacity(const rp_frame_context *cx) {
    switch (rp_run_current_state(cx)) {
    case RP_RUN_PLAYING:
    case RP_RUN_PAUSED:
        return 1;
    case RP_RUN_OVER:
        return (float)RP_MAX(1 - cx->run->seconds_in_state / HUD_FADE_SECONDS, 0);
    default:
        return 0;
    }
}

void rp_run_ask(const rp_frame_context *cx, rp_run_request request) {
    rp_run *run = cx->run;
    if (run && run->request_count < RP_MOST_RUN_REQUESTS) {
        run->requests[run->request_count++] = request;
    }
}

bool rp_run_wants_options(const rp_frame_context *cx) {
    if (cx->run) {
        cx->run->game_draws_options = true;
    }
    return cx->run && cx->run->shows_options;
}

void rp_run_close_options(const rp_frame_context *cx) {
    if (cx->run) {
        cx->run->shows_options = false;
    }
}
