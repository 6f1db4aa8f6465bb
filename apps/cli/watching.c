// The program's side of hot reload.
#include "cli/watching.h"

#include "base/files.h"
#include "base/process.h"
#include "base/real_time.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "host/faults.h"
#include "host/toolchain.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

void cli_tell_of_reload(void *call, const rp_host *host, rp_reload_event event) {
    cli_console *console = ((const cli_call *)call)->console;
    pthread_mutex_lock(&console->lock);
    if (event == RP_RELOAD_BEGUN) {
        // A mistake that is still there after a save is worth repeating.
        memset(console->recent, 0, sizeof console->recent);
    } else if (event == RP_RELOAD_DONE && !console->hides_warnings) {
        fprintf(stderr, "reloaded at tick %" PRIu64 "\n", rp_host_tick(host));
    }
    pthread_mutex_unlock(&console->lock);
}

#define MATCH_ROUND_SECONDS 0.002 // Every packet waits for this long.

void cli_play_paced(rp_host *host, double speed, bool is_match) {
    double before = rp_seconds_now();
    for (double now = before; rp_frontend_advance(host, now - before); now = rp_seconds_now()) {
        before = now;
        fflush(stdout); // Whoever edits the game is reading what it prints.
        double rate =
            RP_GET_RESOURCE(rp_host_world(host), rp_clock)->rate * (speed > 0 ? speed : 1);
        // Twice a tick, and often enough to notice a save at once in a slow game.
        double left =
            is_match ? MATCH_ROUND_SECONDS : now + 0.5 / RP_MAX(rate, 60) - rp_seconds_now();
        if (left > 0) {
            nanosleep(&(struct timespec){.tv_nsec = (long)(left * 1e9)}, NULL);
        }
    }
}

// Returns only if the process could not be replaced, with the cause.
static const char *start_again(const cli_call *call, rp_arena *arena) {
    const char *command[FLAG_COUNT + 5] = {0};
    size_t count = 0;
    command[count++] = rp_program_path(arena);
    command[count++] = cli_run.name;
    for (int flag = 0; flag < FLAG_COUNT; flag++) {
        if (call->text[flag]) {
            command[count++] = cli_spell_flag(arena, (cli_flag)flag, call->text[flag]);
        }
    }
    command[count++] = "--";
    command[count++] = call->operands[0];
    for (size_t i = 0; i < count; i++) {
        if (!command[i]) {
            return "out of memory";
        }
    }
    fflush(stdout);
    return strerror(rp_process_replace(command));
}

// With the flags of this run, but for where it starts and how many ticks are left.
static const char *start_from_save(const cli_call *call, const rp_host *host, rp_arena *arena,
                                   const char *save) {
    cli_call next = *call;
    uint64_t last = rp_host_last_tick(host);
    next.text[FLAG_LOAD] = NULL;
    next.text[FLAG_RESTARTED] = save;
    next.text[FLAG_RECORD] = rp_host_recording_path(host);
    next.text[FLAG_SCENE] = rp_host_watched_scene(host); // The start-up scene may be another.
    if (last != RP_ENDLESS) {
        next.text[FLAG_TICKS] = rp_arena_format(arena, "%" PRIu64, last - rp_host_tick(host));
    }
    return last == RP_ENDLESS || next.text[FLAG_TICKS] ? start_again(&next, arena)
                                                       : "out of memory";
}

// A restart keeps the process's id, which tells its own save from any other that it is given.
static const char *own_file(rp_arena *arena, const char *folder, const char *ending) {
    return folder ? rp_arena_format(arena, "%s/restart-%ld.%s", folder, (long)getpid(), ending)
                  : NULL;
}

// Null unless this process restarted itself.
static const char *own_folder(const cli_call *call, rp_arena *arena) {
    const char *save = call->text[FLAG_RESTARTED];
    const char *folder = save ? rp_path_folder(arena, save) : NULL;
    const char *own = own_file(arena, folder, "sav");
    return own && strcmp(own, save) == 0 ? folder : NULL;
}

static void restart_from_save(const cli_call *call, rp_host *host, rp_arena *arena) {
    const char *folder = rp_folder_make_temporary(call->services, arena);
    const char *save = own_file(arena, folder, "sav");
    const char *faults = own_file(arena, folder, "faults");
    if (save && faults && rp_host_save_for_restart(host, save) == RP_OK) {
        if (!call->text[FLAG_QUIET]) {
            fprintf(stderr, "restarting at tick %" PRIu64 "\n", rp_host_tick(host));
        }
        rp_sim_terminate(rp_host_sim(host));
        rp_host_save_faults(host, faults); // If it fails it says so, and the game is worth more.
        const char *cause = start_from_save(call, host, arena, save);
        rp_report_error(call->services, RP_CODE_RELOAD_FAILED, rp_place_of_file(save),
                        "cannot restart: %s; the game is saved in this file, for --load", cause);
    }
}

cli_exit cli_restart(const cli_call *call, rp_host *host) {
    rp_arena arena = {.allocator = &call->services->allocator};
    if (rp_frontend_state(host) == RP_RUN_ARMED) {
        // No run has begun, and the world is only a preview of one.
        rp_sim_terminate(rp_host_sim(host));
        const char *cause = start_again(call, &arena);
        rp_report_error(call->services, RP_CODE_RELOAD_FAILED, RP_NOWHERE, "cannot restart: %s",
                        cause);
    } else {
        restart_from_save(call, host, &arena);
    }
    rp_arena_free(&arena);
    return CLI_BAD_INPUT;
}

void cli_end_restart(const cli_call *call, rp_host *host) {
    const rp_files *files = &call->services->files;
    rp_arena arena = {.allocator = &call->services->allocator};
    const char *folder = own_folder(call, &arena);
    const char *faults = own_file(&arena, folder, "faults");
    if (faults) {
        rp_host_load_faults(host, faults);
        files->remove(files->user, faults);
        files->remove(files->user, call->text[FLAG_RESTARTED]);
        files->remove(files->user, folder);
    }
    rp_arena_free(&arena);
}

void cli_tell_of_failed_restart(const cli_call *call) {
    const char *save = call->text[FLAG_RESTARTED];
    rp_arena arena = {.allocator = &call->services->allocator};
    if (own_folder(call, &arena) && rp_file_exists(call->services, save)) {
        rp_report_error(call->services, RP_CODE_RELOAD_FAILED, rp_place_of_file(save),
                        "cannot restart, for what is reported above; the game is saved in this "
                        "file, for --load");
    }
    rp_arena_free(&arena);
}
