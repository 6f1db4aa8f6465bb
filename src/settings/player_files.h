// The documents in a player's folder. No trouble with them stops a game, so all of it is warnings.
#pragma once

#include "base/json/read.h"

enum {
    RP_PLAYER_FILE_MAX_BYTES = 16 << 20
};

/// It must stay where it was set up.
typedef struct rp_player_files {
    rp_services services; ///< They report errors as warnings.
    rp_reporter reporter;
    const char *folder; ///< Null if there is none.
} rp_player_files;

void rp_player_files_init(rp_player_files *files, const rp_services *services, const char *folder);

/// The path of the document `name` in a project's or a player's folder. Null if memory ran out.
const char *rp_document_path(rp_arena *arena, const char *folder, const char *name);

/// Puts a document's text in the empty buffer `text`, which stays empty if there is none. One that
/// is not JSON, or not an object of `kind` where that is given, is set aside and counts as none.
/// After a failure the file is still there, and must not be written.
rp_status rp_player_file_read(const rp_player_files *files, const char *path, const char *kind,
                              rp_buffer *text);

/// Replaces a document, or removes it if `text` is empty.
rp_status rp_player_file_write(const rp_player_files *files, const char *path,
                               const rp_buffer *text);
