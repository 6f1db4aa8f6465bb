// configs/game.json: a project's settings. docs/configs.md describes the file.
#pragma once

#include "base/arena.h"
#include "host/frontend.h"
#include "host/run_config.h"
#include "reprise/scene.h"
#include "script/engine.h"
#include "settings/catalogue.h"

typedef struct rp_game_config {
    rp_window_settings window;  ///< With no player's layer. The title may be null.
    rp_settings_layer settings; ///< Those that a player may override.
    const char *data_folder;    ///< The name of the player's folder, if that is not the title.
    rp_run_config lifecycle;
    const char *startup_scene;    ///< Relative to the project's folder.
    rp_place startup_scene_place; ///< Nowhere for the default.
    uint32_t tick_rate, players;
    float rewind_seconds; ///< 0 turns rewinding off.
    uint32_t rewind_megabytes;
    rp_script_limits scripts;
    float watchdog_seconds;    ///< 0 turns the watchdog off.
    uint32_t fault_recordings; ///< How many are kept.

    const char *path;
    const char *source; ///< Kept if the file has "resources".
    size_t source_size;
    rp_arena arena;
} rp_game_config;

/// Also reads render.json and audio.json from beside `path`. A null path or a missing file gives
/// the defaults, and so does a failure. `services` must outlive the result.
rp_status rp_game_config_load(const rp_services *services, const char *path,
                              rp_game_config *config);

/// Sets the resources that the file lists, once the world knows their types. On failure none is
/// set. `checks` may be null.
rp_status rp_game_config_apply(const rp_game_config *config, rp_world *world,
                               const rp_scene_checks *checks);

void rp_game_config_free(rp_game_config *config);
