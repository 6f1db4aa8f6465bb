// The program of a web export. It has no loop of its own: the page's scripts call it.
#include "game.h"

#include "base/files.h"
#include "base/memory.h"
#include "host/controls.h"

#include <emscripten.h>

// Only a game with C code has one.
extern const rp_module game_module __attribute__((weak));

struct web_game {
    rp_services services;
    rp_arena texts;
    rp_project *project;
    rp_host *host;
};

// clang-format off
EM_JS(void, tell_page, (int kind, int state, double number, bool flag, const char *text), {
    Module["hear"](kind, state, number, flag, UTF8ToString(text));
})
EM_JS(void, tell_of_file, (const char *path), { Module["noteFile"](UTF8ToString(path)); })
// clang-format on

static void hear(void *user, const rp_event *event) {
    (void)user;
    tell_page((int)event->kind, (int)event->state,
              event->kind == RP_EVENT_PROGRESS ? event->progress : (double)event->score,
              event->kind == RP_EVENT_ERROR ? event->is_fatal : event->has_score, event->text);
}

// Every file gets its name so, which tells the page when to store the player's and to drop an
// earlier run's recording.
static int replace_file(void *user, const char *from, const char *to) {
    int error = rp_services_default().files.replace(user, from, to);
    if (!error) {
        tell_of_file(from);
        tell_of_file(to);
    }
    return error;
}

static int remove_file(void *user, const char *path) {
    int error = rp_services_default().files.remove(user, path);
    if (!error) {
        tell_of_file(path);
    }
    return error;
}

static rp_host *open_host(web_game *game, rp_host_desc desc) {
    game->project =
        rp_project_open_with(&game->services, "/data", &(rp_game_code){.module = &game_module});
    desc.project = game->project;
    desc.threads = 1;
    desc.ticks = RP_ENDLESS;
    desc.record_to = "/recordings/run.rec";
    desc.records_sparsely = desc.has_player = desc.warms_up = true;
    desc.is_exported = desc.cannot_quit = true;
    return game->project ? rp_host_open(&desc) : NULL;
}

static const char *keep(web_game *game, const char *text) {
    return text[0] ? rp_arena_text(&game->texts, text, strlen(text)) : NULL;
}

web_game *web_game_open(bool has_shell, uint32_t seed, const char *player_folder,
                        const char *save) {
    rp_services services = rp_services_default();
    web_game *game = RP_NEW(&services.allocator, web_game);
    if (!game) {
        return NULL;
    }
    game->services = services;
    game->services.files.replace = replace_file;
    game->services.files.remove = remove_file;
    game->texts.allocator = &game->services.allocator;
    game->host = open_host(
        game, (rp_host_desc){.seed = seed,
                             .save = keep(game, save),
                             .player_folder = keep(game, player_folder),
                             .shell = {.hear = has_shell ? hear : NULL, .starts_runs = has_shell}});
    if (!game->host) {
        web_game_close(game);
        return NULL;
    }
    return game;
}

void web_game_close(web_game *game) {
    rp_allocator allocator = game->services.allocator;
    if (game->host) {
        rp_frontend_send(game->host, (rp_command){.kind = RP_COMMAND_DISPOSE});
    }
    rp_host_destroy(game->host);
    rp_project_close(game->project);
    rp_arena_free(&game->texts);
    rp_free(&allocator, game);
}

rp_host *web_game_host(const web_game *game) {
    return game->host;
}

bool web_game_uses_gamepad(const web_game *game, rp_gamepad_control control) {
    return rp_bindings_use(&game->project->bindings, RP_CONTROL_FIRST_GAMEPAD + control);
}

bool web_game_write_recording(web_game *game, const char *path) {
    rp_buffer bytes = {.allocator = &game->services.allocator};
    bool is_written = rp_host_copy_recording(game->host, &bytes) == RP_OK &&
                      rp_file_write(&game->services, path, bytes.bytes, bytes.size) == RP_OK;
    rp_buffer_free(&bytes);
    return is_written;
}

bool web_game_write_save(web_game *game, const char *path) {
    rp_run_state state = rp_frontend_state(game->host);
    return state > RP_RUN_ARMED && !rp_host_has_ended(game->host) &&
           rp_world_save(rp_host_world(game->host), path) == RP_OK;
}
