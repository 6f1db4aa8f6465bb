// The engine's ways out to the process: memory, files and diagnostics. Replace any of them to
// count, redirect or fail what the engine does.
#pragma once

#include "reprise/diagnostics.h"

/// Like realloc: a null block allocates, a zero size frees, and on failure the result is null and
/// the block is untouched. Blocks are aligned to 16 bytes. Must be safe on several threads.
typedef struct rp_allocator {
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
} rp_allocator;

/// An open file, as `rp_files.open` chooses to represent it.
typedef intptr_t rp_file;

typedef enum rp_file_mode {
    RP_FILE_READ,
    RP_FILE_CREATE, ///< For writing. Fails with EEXIST if the path is taken.
    RP_FILE_STREAM, ///< For writing to a device or a pipe.
} rp_file_mode;

typedef struct rp_file_info {
    bool is_folder;
    bool is_stream; ///< A device or a pipe, which is written to and never replaced.
    uint64_t size;
    /// When it last changed in any way, in nanoseconds since 1970. 0 if that is not known.
    uint64_t changed_at;
} rp_file_info;

/// A file system. Every function returns 0 or an errno value.
typedef struct rp_files {
    int (*open)(void *user, const char *path, rp_file_mode mode, rp_file *file);
    /// Reads up to `capacity` bytes. `*size` is 0 only at the end of the file.
    int (*read)(void *user, rp_file file, void *bytes, size_t capacity, size_t *size);
    /// Writes all the bytes, or fails.
    int (*write)(void *user, rp_file file, const void *bytes, size_t size);
    /// Returns once what was written would survive a power cut.
    int (*sync)(void *user, rp_file file);
    /// The file is closed even if this fails.
    int (*close)(void *user, rp_file file);
    /// Puts the file `from` in the place of `to`, in one step.
    int (*replace)(void *user, const char *from, const char *to);
    int (*remove)(void *user, const char *path);
    int (*inspect)(void *user, const char *path, rp_file_info *info);
    int (*make_folder)(void *user, const char *path);
    /// Calls `found` with the name of each entry of a folder, in any order.
    int (*list)(void *user, const char *path, void (*found)(void *context, const char *name),
                void *context);
    /// Has the next read start `offset` bytes from the start of the file.
    int (*seek)(void *user, rp_file file, uint64_t offset);
    void *user;
} rp_files;

typedef struct rp_profiler rp_profiler;
typedef struct rp_cooker rp_cooker;

typedef struct rp_services {
    rp_allocator allocator;
    rp_files files;
    rp_reporter reporter;
    rp_profiler *profiler; ///< May be null.
    /// Turns source files into assets. Without one, a project has only the packs that it was given.
    const rp_cooker *cooker;
} rp_services;

/// The process's own memory, files and standard error. Functions that take services copy them.
RP_API rp_services rp_services_default(void);
