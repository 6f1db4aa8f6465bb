// Writing and reading recovery files. docs/formats.md gives the layout.
#include "edit/recovery.h"

#include "base/blocks.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/real_time.h"
#include "base/report.h"
#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#define ENDING ".unsaved"

static const rp_format format = {
    {'R', 'P', 'E', 'D', 'I', 'T', '\r', '\n'}, 1, .noun = "recovery file"};

/// Each starts with a byte that is 1 if the document is then as it was saved.
enum {
    BLOCK_SCENE = 1,
    BLOCK_STEP,
};

// -1 if another editor has it.
static int lock_file(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        close(descriptor);
        return -1;
    }
    return descriptor;
}

void rp_recovery_stop(rp_recovery *recovery, bool is_kept) {
    const rp_files *files = &recovery->services->files;
    if (!recovery->path) {
        return;
    }
    if (!is_kept) {
        files->remove(files->user, recovery->path);
    }
    files->close(files->user, recovery->file);
    if (recovery->lock >= 0) {
        close(recovery->lock);
    }
    rp_free(&recovery->services->allocator, recovery->path);
    recovery->path = NULL;
}

static void warn(const rp_recovery *recovery) {
    rp_report_warning(recovery->services, RP_CODE_CANNOT_WRITE, RP_NOWHERE,
                      "cannot write to .reprise/unsaved, so a crash would lose what is not saved");
}

static void put_block(rp_buffer *file, uint32_t kind, rp_buffer *contents) {
    file->failed |= contents->failed;
    if (!contents->failed) {
        rp_block_put(file, kind, contents->bytes, contents->size);
    }
    rp_buffer_free(contents);
}

void rp_recovery_start(rp_recovery *recovery, const char *folder, const char *scene,
                       const rp_buffer *text, bool is_saved, uint64_t file_hash) {
    rp_services quiet = rp_services_for_cache(recovery->services);
    rp_buffer path = {.allocator = &recovery->services->allocator}, file = path, contents = path;
    rp_buffer_format(&path, "%s/%016" PRIx64 "-%016" PRIx64 ENDING, folder ? folder : "",
                     rp_hash_text(scene), rp_nanoseconds_since_1970());
    rp_buffer_text(&path);
    rp_buffer_put_u8(&contents, is_saved);
    rp_buffer_put_u64(&contents, file_hash);
    rp_buffer_append(&contents, text->bytes, text->size);
    rp_format_put_header(&file, &format);
    put_block(&file, BLOCK_SCENE, &contents);
    rp_file started;
    bool has_started = folder && !path.failed && !file.failed && !text->failed &&
                       rp_file_start(&quiet, path.bytes, file.bytes, file.size, &started) == RP_OK;
    rp_buffer_free(&file);
    rp_recovery_stop(recovery, false);
    if (has_started) {
        *recovery = (rp_recovery){recovery->services, path.bytes, started, lock_file(path.bytes)};
    } else {
        rp_buffer_free(&path);
        warn(recovery);
    }
}

void rp_recovery_add(rp_recovery *recovery, rp_sweep sweep, bool is_saved) {
    if (!recovery->path) {
        return;
    }
    rp_buffer contents = {.allocator = &recovery->services->allocator}, file = contents;
    rp_buffer_put_u8(&contents, is_saved);
    for (size_t i = 0; i < sweep.count; i++) {
        const rp_delta *delta = rp_sweep_at(sweep, i);
        rp_placing placing = delta->sides[!sweep.goes_back];
        if (delta->kind <= RP_DELTA_ROOT) {
            rp_buffer_put_u8(&contents, (uint8_t)delta->kind);
            rp_buffer_put_u64(&contents, delta->key);
            rp_buffer_put_u64(&contents, placing.follows);
            rp_buffer_put_text(&contents, placing.excerpt ? placing.excerpt->text : "");
        }
    }
    put_block(&file, BLOCK_STEP, &contents);
    const rp_files *files = &recovery->services->files;
    if (file.failed || files->write(files->user, recovery->file, file.bytes, file.size) != 0) {
        // Later steps would make no sense without this one.
        warn(recovery);
        rp_recovery_stop(recovery, true);
    }
    rp_buffer_free(&file);
}

static rp_status read_delta(rp_document *document, rp_reader *reader) {
    const rp_services *services = document->services;
    bool is_root = rp_reader_u8(reader) == RP_DELTA_ROOT;
    uint64_t key = rp_reader_u64(reader);
    rp_placing placing = {.follows = rp_reader_u64(reader)};
    const char *text = rp_reader_text(reader);
    if (reader->failed || key == 0) {
        return rp_report_damaged(services, NULL, "a step of unsaved work is not whole");
    }
    if (is_root || text[0]) {
        placing.excerpt = (is_root ? rp_excerpt_parse_root : rp_excerpt_parse_actor)(services, text,
                                                                                     strlen(text));
        RP_TRY(placing.excerpt ? RP_OK : RP_BAD_INPUT);
    }
    rp_status status = is_root ? RP_OK : rp_document_prepare(document, key, placing);
    if (status == RP_OK) {
        rp_delta delta = {is_root ? RP_DELTA_ROOT : RP_DELTA_ACTOR, key, {[1] = placing}};
        rp_sweep_apply((rp_sweep){&delta, 1, false}, document);
    }
    rp_excerpt_release(&services->allocator, placing.excerpt);
    return status;
}

typedef struct reading {
    const rp_services *services;
    const char *path;
    rp_buffer file, contents;
    rp_reader blocks;
} reading;

static rp_status open_file(reading *state, const rp_services *services, const char *path) {
    rp_buffer empty = {.allocator = &services->allocator};
    *state = (reading){services, path, empty, empty, {0}};
    RP_TRY(rp_file_read(services, path, RP_LARGEST_STORED_FILE, &state->file));
    state->blocks = (rp_reader){.next = state->file.bytes, .left = state->file.size};
    return rp_format_read_header(services, path, &format, &state->blocks);
}

static void close_file(reading *state) {
    rp_buffer_free(&state->file);
    rp_buffer_free(&state->contents);
}

static rp_status read_blocks(reading *state, rp_document **document, uint64_t *file_hash) {
    // A crash may have cut the last one short.
    for (rp_block block; rp_block_read(&state->blocks, &block) == RP_BLOCK_READ;) {
        RP_TRY(rp_block_expand(state->services, state->path, &block, &state->contents));
        rp_reader reader = {.next = state->contents.bytes, .left = state->contents.size};
        rp_reader_u8(&reader);
        if (!*document) {
            *file_hash = rp_reader_u64(&reader);
            *document = rp_document_create(state->services, state->path, reader.next, reader.left);
            RP_TRY(*document ? RP_OK : RP_BAD_INPUT);
        }
        while (block.kind == BLOCK_STEP && reader.left > 0) {
            RP_TRY(read_delta(*document, &reader));
        }
    }
    return *document ? RP_OK : rp_report_damaged(state->services, state->path, "it has no scene");
}

rp_document *rp_recovery_read(const rp_services *services, const char *path, uint64_t *file_hash) {
    reading state;
    rp_document *document = NULL;
    if (open_file(&state, services, path) != RP_OK ||
        read_blocks(&state, &document, file_hash) != RP_OK) {
        rp_document_destroy(document);
        document = NULL;
    }
    close_file(&state);
    return document;
}

// One that cannot be read may have something.
static bool has_nothing_unsaved(const rp_services *services, const char *path) {
    reading state;
    rp_block last = {0};
    if (open_file(&state, services, path) == RP_OK) {
        for (rp_block block; rp_block_read(&state.blocks, &block) == RP_BLOCK_READ;) {
            last = block;
        }
    }
    bool is_saved = last.kind && rp_block_expand(services, path, &last, &state.contents) == RP_OK &&
                    state.contents.size > 0 && state.contents.bytes[0];
    close_file(&state);
    return is_saved;
}

const char *rp_recovery_find(const rp_services *services, rp_arena *arena, const char *folder,
                             const char *scene) {
    rp_services quiet = rp_services_quiet(services);
    rp_paths paths = {0};
    char start[20];
    snprintf(start, sizeof start, "%016" PRIx64, rp_hash_text(scene));
    if (!folder || rp_folder_find(&quiet, arena, folder, ENDING, &paths) != RP_OK) {
        return NULL;
    }
    const char *newest = NULL;
    for (size_t i = 0; i < paths.count; i++) {
        int lock = lock_file(paths.items[i]);
        if (lock < 0) {
            continue;
        }
        if (has_nothing_unsaved(&quiet, paths.items[i])) {
            quiet.files.remove(quiet.files.user, paths.items[i]);
        } else if (rp_text_starts_with(rp_path_name(paths.items[i]), start)) {
            newest = paths.items[i];
        }
        close(lock);
    }
    return newest;
}
