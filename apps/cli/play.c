// Playing, with or without a window.
#include "cli/play.h"

#include "base/files.h"
#include "cli/console.h"
#include "cli/netplay.h"
#include "cli/outputs.h"
#include "cli/signals.h"
#include "cli/watching.h"
#include "host/faults.h"
#include "sdl/desktop.h"
#include "world/engine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && value[0];
}

bool cli_has_display(void) {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") || is_set("SDL_VIDEODRIVER");
}

bool cli_is_headless(const cli_call *call, bool ends) {
    if (call->text[FLAG_HEADLESS]) {
        return true;
    }
    bool has_display = cli_has_display();
    if (!has_display && ends) {
        rp_report_warning(call->services, RP_CODE_NO_DISPLAY, RP_NOWHERE,
                          "there is no display, so this runs as with --headless");
    }
    return !has_display && ends;
}

void cli_end_game(const rp_host *host) {
    size_t pending = __fpending(stdout);
    rp_sim_terminate(rp_host_sim(host));
    if (__fpending(stdout) != pending) {
        putchar('\n');
    }
}

void cli_put_result(const rp_host *host, rp_buffer *json) {
    rp_world *world = rp_host_world(host);
    rp_buffer_format(
        json, "\"tick\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\", \"actors\": %zu, \"faults\": ",
        rp_host_tick(host), rp_world_hash(world), rp_actor_count(world));
    rp_host_put_faults(host, json);
    const rp_result *result = RP_GET_RESOURCE(world, rp_result);
    if (result->has_score) {
        rp_buffer_format(json, ", \"score\": %" PRId64, result->score);
    }
    rp_buffer_append_text(json, result->is_over ? ", \"over\": true" : "");
}

void cli_print_json(const rp_host *host) {
    rp_buffer json = {.allocator = &rp_world_services(rp_host_world(host))->allocator};
    cli_put_result(host, &json);
    printf("{%s}\n", json.failed ? "" : rp_buffer_text(&json));
    rp_buffer_free(&json);
}

static void print_result(const cli_call *call, const rp_host *host) {
    const char *dump = call->text[FLAG_DUMP];
    rp_world *world = rp_host_world(host);
    if (call->text[FLAG_JSON]) {
        cli_print_json(host);
    } else if (!call->text[FLAG_QUIET] && !rp_host_has_diverged(host) &&
               !(dump && cli_is_standard_output(dump))) {
        printf("tick %" PRIu64 ", hash %016" PRIx64 ", actors %zu\n", rp_host_tick(host),
               rp_world_hash(world), rp_actor_count(world));
    }
}

static rp_status play_headless(const cli_call *call, rp_host *host, const char *work) {
    if (cli_is_match(call) || call->text[FLAG_WATCH] || call->text[FLAG_POSTPONE]) {
        cli_play_paced(host, call->speed, cli_is_match(call));
        return RP_OK;
    }
    while (!rp_host_has_ended(host)) {
        RP_TRY(rp_host_step(host));
        rp_report_progress(call->services, work, rp_host_tick(host), rp_host_last_tick(host));
    }
    cli_console_clear(call->console);
    return RP_OK;
}

static cli_exit play_host(const cli_call *call, rp_host *host, const rp_host_desc *desc,
                          const char *work) {
    cli_console_clear(call->console);
    cli_end_restart(call, host);
    rp_match *match = desc->is_shared ? cli_open_match(call, host, desc) : NULL;
    if (desc->is_shared && !match) {
        return CLI_BAD_INPUT;
    }
    rp_status played = desc->has_player && !rp_host_has_ended(host)
                           ? rp_desktop_play(host)
                           : play_headless(call, host, work);
    rp_match_outcome outcome = match ? rp_match_describe(match).outcome : RP_MATCH_GOING;
    rp_match_destroy(match);
    bool recorded = rp_host_finish(host) == RP_OK;
    if (played != RP_OK || outcome == RP_MATCH_REFUSED || rp_host_has_failed(host)) {
        return CLI_BAD_INPUT;
    }
    if (rp_host_must_restart(host)) {
        return cli_restart(call, host);
    }
    if (__fbufsize(stdout) > 0) {
        putchar('\n'); // The game has printed something, perhaps half a line.
    }
    bool written = cli_write_outputs(call, host);
    written &=
        !desc->observer || rp_observer_write(desc->observer, call->text[FLAG_OBSERVE]) == RP_OK;
    cli_end_game(host);
    print_result(call, host);
    bool was_cut_off =
        desc->is_shared
            ? outcome == RP_MATCH_LOST || (call->text[FLAG_TICKS] && outcome == RP_MATCH_GOING)
            : !desc->has_player && !desc->watched && rp_host_tick(host) < rp_host_last_tick(host);
    bool has_failed = rp_host_has_diverged(host) || was_cut_off || rp_host_fault_count(host) > 0;
    return !recorded || !written ? CLI_BAD_INPUT : has_failed ? CLI_CHECK_FAILED : CLI_FINE;
}

cli_exit cli_play(const cli_call *call, rp_host_desc desc, const char *work) {
    desc.threads = (uint32_t)call->number[FLAG_THREADS];
    desc.speed = call->speed;
    desc.is_unpaced = call->text[FLAG_NO_PACING] != NULL;
    desc.read_delay = (uint32_t)call->number[FLAG_READ_DELAY];
    desc.postpones = call->text[FLAG_POSTPONE] != NULL;
    desc.goes_on = cli_goes_on;
    desc.warms_up = desc.has_player;
    if (cli_check_outputs(call, &desc) != CLI_FINE) {
        return CLI_BAD_INPUT;
    }
    const char *fields = call->text[FLAG_FIELDS];
    if (!fields != !call->text[FLAG_OBSERVE] || (call->text[FLAG_EVERY] && !fields)) {
        return cli_usage_error(call,
                               "to observe a run, give both --observe FILE and --fields LIST");
    }
    desc.observer =
        fields ? rp_observer_create(call->services, fields, (uint32_t)call->number[FLAG_EVERY])
               : NULL;
    rp_host *host = !fields || desc.observer ? rp_host_create(&desc) : NULL;
    cli_exit result = host ? play_host(call, host, &desc, work) : CLI_BAD_INPUT;
    rp_host_destroy(host);
    rp_observer_destroy(desc.observer);
    return result;
}

bool cli_open_project_of(const cli_call *call, const rp_recording *recording,
                         rp_project **project) {
    const rp_recording_about *about = &recording->about;
    const char *path = call->text[FLAG_PROJECT];
    uint64_t hash = 0;
    if (!path && about->project_folder[0] == '/' &&
        rp_folder_exists(call->services, about->project_folder) &&
        rp_project_hash_rules(call->services, about->project_folder, &hash) == RP_OK &&
        hash == about->rules_hash) {
        path = about->project_folder;
    }
    // With no code, archetypes, tags or prefabs, the engine alone can replay it.
    bool found = path || about->rules_hash == 0;
    *project = found ? rp_project_open(call->services, path) : NULL;
    return found;
}
