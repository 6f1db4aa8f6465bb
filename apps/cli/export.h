// What the targets of `reprise export` share.
#pragma once

#include "cli/cli.h"
#include "cli/export_place.h"

typedef struct cli_exporting {
    const cli_call *call;
    const rp_services *services;
    rp_arena arena;
    const struct cli_export_target *target;
    const char *template; ///< The folder of what is the same for every game.
    const char *source;   ///< The project's folder or the lone scene, absolute.
    const char *name;     ///< Of the file that a player opens.
    cli_export_place place;
} cli_exporting;

typedef struct cli_export_target {
    const char *name;
    /// Sets `template`. It may refuse the project, and exports nothing.
    rp_status (*prepare)(cli_exporting *state);
    /// Adds all else to the staging folder, which has the packs of `project`, and sets `name`.
    rp_status (*fill)(cli_exporting *state, const char *project);
} cli_export_target;

extern const cli_export_target cli_export_linux, cli_export_web;

/// A path in the staging folder. Null if memory ran out.
const char *cli_export_staged(cli_exporting *state, const char *name);

/// Copies all that is under the folder `from` to `to` in the staging folder.
rp_status cli_export_copy_folder(cli_exporting *state, const char *from, const char *to);

/// A name for a file that needs no quoting, and is not that of a folder beside it.
const char *cli_export_plain_name(rp_arena *arena, const char *title, size_t title_length);

/// Reports it if the project has bodies, characters or robots, as far as can be told beforehand.
rp_status cli_export_require_no_physics(const cli_exporting *export);
