// Unsaved work on the disk, for after a crash: the scene as it was last opened or saved, and then
// each step since. An editor holds a lock on its own file, so one with no lock has been abandoned.
#pragma once

#include "edit/history.h"

/// Start one with its services.
typedef struct rp_recovery {
    const rp_services *services;
    char *path; ///< Null while nothing is being written.
    rp_file file;
    int lock;
} rp_recovery;

/// Starts anew in `folder` from a scene's text, in the place of the file that it had. `scene` is
/// its path in the project, and `file_hash` is of the file that the work is based on. A failure is
/// only a warning, here and below.
void rp_recovery_start(rp_recovery *recovery, const char *folder, const char *scene,
                       const rp_buffer *text, bool is_saved, uint64_t file_hash);

/// Appends deltas that the document has had. `is_saved` says that they lead back to the saved
/// scene.
void rp_recovery_add(rp_recovery *recovery, rp_sweep sweep, bool is_saved);

/// Lets go of the file, and removes it unless it is to be found later.
void rp_recovery_stop(rp_recovery *recovery, bool is_kept);

/// The newest abandoned file that has unsaved work on a scene. Null if there is none. Those with
/// nothing unsaved are removed on the way.
const char *rp_recovery_find(const rp_services *services, rp_arena *arena, const char *folder,
                             const char *scene);

/// The document as of the last whole step in such a file. Null on failure.
rp_document *rp_recovery_read(const rp_services *services, const char *path, uint64_t *file_hash);
