// Hosting and joining from the command line.
#include "cli/netplay.h"

#include "base/real_time.h"
#include "cli/arguments.h"
#include "host/fault_files.h"
#include "host/sharing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    USUAL_INPUT_DELAY = 2,
    USUAL_WINDOW = 16,
    USUAL_PATIENCE = 5000,
    KEPT_RECORDINGS = 32,
};

static cli_exit forbid(const cli_call *call, const cli_flag *flags, size_t count,
                       const char *reason) {
    for (size_t i = 0; i < count; i++) {
        if (call->text[flags[i]]) {
            return cli_usage_error(call, "%s %s", cli_flag_name(flags[i]), reason);
        }
    }
    return CLI_FINE;
}

#define FORBID(call, reason, ...) \
    forbid(call, (const cli_flag[]){__VA_ARGS__}, RP_COUNT(((const cli_flag[]){__VA_ARGS__})), \
           reason)

cli_exit cli_check_match(const cli_call *call) {
    if (!cli_is_match(call)) {
        return FORBID(call, "is for a match: add --host or --join", FLAG_PLAYERS, FLAG_PLAYER,
                      FLAG_LOCAL_PLAYERS, FLAG_INPUT_DELAY, FLAG_ROLLBACK, FLAG_PATIENCE,
                      FLAG_NET_DELAY, FLAG_NET_JITTER, FLAG_NET_LOSS);
    }
    cli_exit result =
        FORBID(call, "does not go with a match, in which all run one and the same game", FLAG_WATCH,
               FLAG_POSTPONE, FLAG_DOMAIN, FLAG_RANDOM_INPUT, FLAG_PHYSICS_ONLY, FLAG_NO_PACING);
    return result == CLI_FINE && call->text[FLAG_JOIN]
               ? FORBID(call, "is for the host to give, and does not go with --join", FLAG_HOST,
                        FLAG_PLAYERS, FLAG_INPUT_DELAY, FLAG_ROLLBACK, FLAG_PATIENCE, FLAG_LOAD,
                        FLAG_SEED, FLAG_SPEED)
               : result;
}

// Several peers may share one project's folder, so the name has the process's id.
static const char *name_recording(rp_arena *arena, const rp_host_desc *desc) {
    rp_services quiet = rp_services_quiet(&desc->project->services);
    const char *home = desc->is_exported ? desc->player_folder : desc->project->folder;
    const char *folder = home ? rp_private_folder_make(&quiet, arena, home, "matches") : NULL;
    return rp_recordings_next(&quiet, arena, folder, "-match-",
                              rp_arena_format(arena, "%ld", (long)getpid()), KEPT_RECORDINGS);
}

void cli_describe_match(rp_arena *arena, rp_host_desc *desc) {
    desc->is_shared = true;
    desc->watched = NULL;
    desc->ticks = RP_ENDLESS;
    desc->record_to = desc->record_to ? desc->record_to : name_recording(arena, desc);
}

static uint32_t number_or(const cli_call *call, cli_flag flag, uint32_t usual) {
    return call->text[flag] ? (uint32_t)call->number[flag] : usual;
}

static void tell(void *call, const char *news) {
    if (!((const cli_call *)call)->text[FLAG_QUIET]) {
        fprintf(stderr, "%s\n", news);
    }
}

static rp_transport *open_transport(const cli_call *call) {
    const char *address = call->text[FLAG_HOST];
    uint16_t port;
    rp_transport *transport = address ? rp_transport_listen(call->services, address, &port)
                                      : rp_transport_connect(call->services, call->text[FLAG_JOIN]);
    if (transport && address && !call->text[FLAG_QUIET]) {
        fprintf(stderr, "waiting for players on %.*s:%u\n", (int)(strrchr(address, ':') - address),
                address, port);
    }
    rp_conditions conditions = {number_or(call, FLAG_NET_DELAY, 0) / 1e3,
                                number_or(call, FLAG_NET_JITTER, 0) / 1e3,
                                number_or(call, FLAG_NET_LOSS, 0) / 1e2, (uint64_t)getpid()};
    return transport && conditions.round_trip + conditions.jitter + conditions.loss > 0
               ? rp_transport_worsen(call->services, transport, conditions)
               : transport;
}

rp_match *cli_open_match(const cli_call *call, rp_host *host, const rp_host_desc *desc) {
    const rp_input_script *script = rp_host_script(host);
    rp_match_desc match = {
        .host = host,
        .project = desc->project,
        .is_host = call->text[FLAG_HOST] != NULL,
        .seats = number_or(call, FLAG_LOCAL_PLAYERS, 1),
        .player = number_or(call, FLAG_PLAYER, 0),
        .secret = getenv("REPRISE_SECRET"),
        .last_tick = call->text[FLAG_TICKS]        ? call->number[FLAG_TICKS]
                     : script && !desc->has_player ? rp_input_script_end(script)
                                                   : RP_ENDLESS,
        .stays = desc->has_player,
        .players = number_or(call, FLAG_PLAYERS, RP_MAX(desc->project->config.players, 2u)),
        .input_delay = number_or(call, FLAG_INPUT_DELAY, USUAL_INPUT_DELAY),
        .window = number_or(call, FLAG_ROLLBACK, USUAL_WINDOW),
        .speed = call->speed > 0 ? call->speed : 1,
        .patience = number_or(call, FLAG_PATIENCE, USUAL_PATIENCE) / 1e3,
        .tell = tell,
        .user = (void *)call,
    };
    if (match.is_host && match.seats + RP_MAX(match.player, 1u) - 1 > match.players) {
        cli_usage_error(call,
                        "--player and --local-players ask for more than the match's %u players",
                        match.players);
        return NULL;
    }
    if (script && script->call_count > 0) {
        cli_usage_error(call, "a match shares only actions, and this --input calls tools");
        return NULL;
    }
    match.transport = open_transport(call);
    return match.transport ? rp_match_create(&match) : NULL;
}
