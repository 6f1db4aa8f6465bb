// The one file that this program imports, and its ways to the process that started it.
//
// The program ends with its file. So nothing is freed, no allocation returns null, and a failure
// does not return.
#pragma once

#include "assets/data.h"
#include "base/array.h"
#include "base/json/document.h"

typedef struct rp_source {
    const char *name; ///< Without its folder.
    rp_bytes contents;
    rp_services services; ///< With no files. Every diagnostic is passed on as a warning.
    rp_arena arena;
    uint64_t bytes_read;
} rp_source;

/// Waits for the file, and limits the memory and the time that reading it may take.
void rp_source_open(rp_source *source, const char *name);

/// Ends the program, with the asset or with a reason.
_Noreturn void rp_source_finish(rp_source *source, const rp_asset_data *asset);
_Noreturn void rp_source_fail(rp_source *source, const char *format, ...) RP_PRINTF(2, 3);

void rp_source_warn(rp_source *source, const char *format, ...) RP_PRINTF(2, 3);

/// If a document has an error so far, reports its problems and ends the program.
void rp_source_check(rp_json_document *document);

/// Reads a file by its path from the source's folder. Returns why it cannot, or null.
const char *rp_source_fetch(rp_source *source, const char *path, rp_bytes *contents);

/// Says that the asset needs another.
void rp_source_refer(const char *address);

/// `count` zeroed items.
void *rp_source_take(rp_source *source, size_t count, size_t size) __attribute__((returns_nonnull));
#define RP_TAKE(source, T, count) ((T *)rp_source_take(source, count, sizeof(T)))

/// Appends to an RP_ARRAY, and gives the new item's index.
#define RP_APPEND(source, array, ...) \
    ((void)RP_ARRAY_PUSH(&(source)->services.allocator, array, __VA_ARGS__), \
     (uint32_t)(array)->count - 1)
