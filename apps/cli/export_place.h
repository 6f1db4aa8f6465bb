// Where an export goes: checking the folder, and putting a finished export there in one step.
#pragma once

#include "base/arena.h"
#include "reprise/services.h"

typedef struct cli_export_place {
    const rp_services *services;
    rp_arena *arena;
    const char *given;   ///< As the user wrote it.
    const char *folder;  ///< Absolute, with no links.
    const char *staging; ///< A hidden folder beside it, in which the export is made.
    int lock;
} cli_export_place;

/// Writes nothing. It refuses a folder that holds anything but an earlier export, or that overlaps
/// what is exported: the absolute paths `project`, a folder or a scene, and `template`.
rp_status cli_export_place_check(cli_export_place *place, const char *project,
                                 const char *template);

/// Makes the empty staging folder. Call the end whether or not this fails.
rp_status cli_export_place_begin(cli_export_place *place);

/// Lists what the staging folder holds, and moves it into place. Adds its size to `bytes`.
rp_status cli_export_place_commit(cli_export_place *place, uint64_t *bytes);

/// Removes the unfinished export, or the one that was replaced.
void cli_export_place_end(cli_export_place *place);

/// Removes a folder with all in it, following no link.
void cli_remove_tree(const char *folder);
