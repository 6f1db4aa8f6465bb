// Whole-file work over rp_files. Every failure is reported, with the path and the cause.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

/// Appends a file's bytes to `contents`. A file longer than `limit` is refused.
rp_status rp_file_read(const rp_services *services, const char *path, size_t limit,
                       rp_buffer *contents);

/// Replaces a file in one step: whatever happens, it has all the old bytes or all the new.
/// A device or a pipe is simply written to.
rp_status rp_file_write(const rp_services *services, const char *path, const void *bytes,
                        size_t size);

/// Quiet services that do not wait for the disk, for files that have checksums and can be done
/// without. A power cut may damage those.
rp_services rp_services_for_cache(const rp_services *services);

/// Replaces `to` in the same way with the bytes of `from`.
rp_status rp_file_copy(const rp_services *services, const char *from, const char *to);

/// As rp_file_write, but leaves the file open for more to be appended.
rp_status rp_file_start(const rp_services *services, const char *path, const void *bytes,
                        size_t size, rp_file *file);

/// Reports an errno value from writing to `path`, and returns RP_IO_FAILED.
rp_status rp_file_report_unwritten(const rp_services *services, const char *path, int error);

bool rp_file_exists(const rp_services *services, const char *path);
bool rp_file_is_stream(const rp_services *services, const char *path);
bool rp_folder_exists(const rp_services *services, const char *path);

/// Whether a link leads a path back to a folder that it has already gone through.
bool rp_folder_is_loop(const char *path);

/// Makes a folder, and those above it that are missing.
rp_status rp_folder_make(const rp_services *services, const char *path);

/// Makes a new folder in the system's place for such, and returns its path. Null on failure.
const char *rp_folder_make_temporary(const rp_services *services, rp_arena *arena);

typedef struct rp_paths {
    const char **items;
    size_t count;
} rp_paths;

/// The files in and below `folder` whose names end in `ending`, as sorted paths that start with
/// `folder`. Hidden ones are left out. A missing folder has none.
rp_status rp_folder_find(const rp_services *services, rp_arena *arena, const char *folder,
                         const char *ending, rp_paths *found);

/// The same, but a folder that is forbidden, or a loop of links, is only a warning, and adds to
/// `*passed_over`. With that null, it is an error as above.
rp_status rp_folder_find_readable(const rp_services *services, rp_arena *arena, const char *folder,
                                  const char *ending, rp_paths *found, uint32_t *passed_over);

/// Both are null if memory ran out.
const char *rp_path_join(rp_arena *arena, const char *folder, const char *name);
const char *rp_path_folder(rp_arena *arena, const char *path);

/// The part after the last slash.
const char *rp_path_name(const char *path);
