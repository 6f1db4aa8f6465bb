// Where the recordings go that no one has named: those of faults, matches and the editor's Play.
#pragma once

#include "host/project.h"

enum {
    RP_FAULT_PATH_SIZE = 1024
};

/// Chooses a path under `home` for a recording, and removes the oldest beyond those that the
/// project keeps. The path is empty if there is nowhere to write. Nothing is reported.
void rp_fault_recording_path(const rp_project *project, const char *home, uint64_t tick,
                             char path[static RP_FAULT_PATH_SIZE]);

/// Makes a folder of this name in the project's .reprise, which git ignores. Null if it cannot be
/// written to.
const char *rp_private_folder_make(const rp_services *services, rp_arena *arena,
                                   const char *project, const char *name);

/// The path for the next in a folder of recordings, whose names are a number, `mark` and a tail.
/// Removes the oldest, so that with this one there are `kept`. Null on failure, or with no folder.
const char *rp_recordings_next(const rp_services *services, rp_arena *arena, const char *folder,
                               const char *mark, const char *tail, uint32_t kept);
