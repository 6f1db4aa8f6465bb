// What a page's scripts open and close: an exported game, whose packs they have put in /data.
#pragma once

#include "host/host.h"

typedef struct web_game web_game;

/// With a shell, its events go to the module's `hear`. `seed` is that of the first run, and `save`
/// a file to start from, or empty. Null on failure.
RP_API web_game *web_game_open(bool has_shell, uint32_t seed, const char *player_folder,
                               const char *save);

/// Disposes of the game first, if that has not been done.
RP_API void web_game_close(web_game *game);

/// It has loaded nothing yet.
RP_API rp_host *web_game_host(const web_game *game);

/// Whether the project gives this control of a gamepad any job.
RP_API bool web_game_uses_gamepad(const web_game *game, rp_gamepad_control control);

/// Both write a file, and say whether they could.
RP_API bool web_game_write_recording(web_game *game, const char *path);
RP_API bool web_game_write_save(web_game *game, const char *path);
