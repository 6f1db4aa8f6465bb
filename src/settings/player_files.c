// Finding the player's folder, and reading and writing documents there without losing any.
#include "settings/player_files.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "base/text.h"
#include "settings/store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_FOLDER_NAME = 200,
    MOST_SET_ASIDE = 10000,
};

// Different names stay different, and none is special to a file system.
static void put_folder_name(rp_buffer *path, const char *name) {
    size_t start = path->size;
    const char *at = name;
    for (; *at; at++) {
        uint8_t byte = (uint8_t)*at;
        if (path->size - start >= LONGEST_FOLDER_NAME &&
            ((byte & 0xc0) != 0x80 || path->size - start > LONGEST_FOLDER_NAME + 3)) {
            break;
        }
        if (byte < ' ' || byte == 0x7f || strchr("/\\%", byte) || (at == name && byte == '.')) {
            rp_buffer_format(path, "%%%02X", byte);
        } else {
            rp_buffer_append(path, at, 1);
        }
    }
    if (*at || at == name) {
        rp_buffer_format(path, "%%%016" PRIx64, rp_hash_text(name));
    }
}

const char *rp_settings_data_folder(const rp_services *services, rp_arena *arena,
                                    const char *name) {
    // A relative path in either would put the files wherever the game was started from.
    const char *data = getenv("XDG_DATA_HOME");
    bool has_data = data && data[0] == '/';
    const char *base = has_data ? data : getenv("HOME");
    if (!base || base[0] != '/') {
        rp_report_warning(services, RP_CODE_BAD_SETTINGS, RP_NOWHERE,
                          "settings will not be kept, because neither XDG_DATA_HOME nor HOME is "
                          "an absolute path");
        return NULL;
    }
    rp_buffer path = {.allocator = &services->allocator};
    rp_buffer_format(&path, "%s%s/reprise/", base, has_data ? "" : "/.local/share");
    put_folder_name(&path, name);
    const char *folder = path.failed ? NULL : rp_arena_text(arena, path.bytes, path.size);
    rp_buffer_free(&path);
    if (!folder) {
        rp_report_out_of_memory(services);
    }
    return folder;
}

static void report_as_warning(void *user, const rp_diagnostic *diagnostic) {
    const rp_reporter *reporter = user;
    rp_diagnostic warning = *diagnostic;
    warning.severity = RP_SEVERITY_WARNING;
    reporter->report(reporter->user, &warning);
}

void rp_player_files_init(rp_player_files *files, const rp_services *services, const char *folder) {
    *files = (rp_player_files){*services, services->reporter, folder};
    files->services.reporter = (rp_reporter){report_as_warning, &files->reporter, NULL};
}

const char *rp_document_path(rp_arena *arena, const char *folder, const char *name) {
    const char *inside = rp_arena_format(arena, "configs/%s.json", name);
    return inside ? rp_path_join(arena, folder, inside) : NULL;
}

// The new name is taken before the move, which would otherwise replace an earlier file of its kind.
static rp_status set_aside(const rp_services *services, const char *path) {
    const rp_files *files = &services->files;
    rp_buffer name = {.allocator = &services->allocator};
    rp_file file = 0;
    int error = EEXIST;
    for (int number = 1; error == EEXIST && number <= MOST_SET_ASIDE; number++) {
        rp_buffer_clear(&name);
        rp_buffer_format(&name, "%s.corrupt-%d", path, number);
        error = name.failed
                    ? ENOMEM
                    : files->open(files->user, rp_buffer_text(&name), RP_FILE_CREATE, &file);
    }
    if (!error) {
        files->close(files->user, file);
        error = files->replace(files->user, path, rp_buffer_text(&name));
        if (error) {
            files->remove(files->user, rp_buffer_text(&name));
        }
    }
    rp_report_warning(services, RP_CODE_BAD_SETTINGS, rp_place_of_file(path),
                      error ? "the file is corrupt and is not used; it cannot be set aside: %s"
                            : "the file is corrupt and is not used; it has been set aside as %s",
                      error ? strerror(error) : rp_path_name(rp_buffer_text(&name)));
    rp_buffer_free(&name);
    return error ? RP_IO_FAILED : RP_OK;
}

// Leaves the text as UTF-8, whatever it was.
static rp_status check(const rp_services *services, const char *path, const char *kind,
                       const rp_buffer *bytes, rp_buffer *text) {
    rp_json_document document;
    rp_json_open_text(&document, services, path, bytes->bytes, bytes->size, RP_JSON_SINGLE);
    if (kind) {
        rp_json_read_kind(&document, (rp_json_kind){kind, NULL, UINT32_MAX});
    }
    if (rp_json_is_valid(&document)) {
        rp_buffer_append(text, document.source, document.size);
        if (text->failed) {
            rp_json_out_of_memory(&document);
        }
    }
    return rp_json_close(&document);
}

rp_status rp_player_file_read(const rp_player_files *files, const char *path, const char *kind,
                              rp_buffer *text) {
    const rp_services *services = &files->services;
    if (!rp_file_exists(services, path) || rp_file_is_stream(services, path)) {
        return RP_OK;
    }
    rp_buffer bytes = {.allocator = &services->allocator};
    rp_status status = rp_file_read(services, path, RP_PLAYER_FILE_MAX_BYTES, &bytes);
    status = status == RP_OK ? check(services, path, kind, &bytes, text) : status;
    rp_buffer_free(&bytes);
    return status == RP_BAD_INPUT ? set_aside(services, path) : status;
}

rp_status rp_player_file_write(const rp_player_files *files, const char *path,
                               const rp_buffer *text) {
    const rp_services *services = &files->services;
    if (text->size == 0) {
        int error = services->files.remove(services->files.user, path);
        return error && error != ENOENT && error != ENOTDIR
                   ? rp_file_report_unwritten(services, path, error)
                   : RP_OK;
    }
    if (rp_file_is_stream(services, path)) {
        return rp_file_report_unwritten(services, path, EINVAL);
    }
    rp_arena arena = {.allocator = &services->allocator};
    const char *folder = rp_path_folder(&arena, path);
    rp_status status =
        folder ? rp_folder_make(services, folder) : rp_report_out_of_memory(services);
    rp_arena_free(&arena);
    return status == RP_OK ? rp_file_write(services, path, text->bytes, text->size) : status;
}
