// A game's own documents: read once, changed in memory, and written with the settings.
#include "settings/documents.h"

#include "base/files.h"
#include "base/report.h"
#include "base/text.h"
#include "settings/state.h"

enum {
    LONGEST_NAME = 100,
    MOST_DOCUMENTS = 1024,
};

typedef struct version {
    bool is_known;
    rp_buffer text; // Empty if there is no such document.
    rp_json_document json;
} version;

typedef struct rp_document {
    char name[LONGEST_NAME + 1];
    version player, project;
    bool is_unwritten;
    bool is_unread; // The player has a file that the game has not seen, and so must not replace.
} rp_document;

const char *rp_document_objection(const char *name) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-/";
    size_t length = name ? strspn(name, allowed) : 0;
    if (length == 0 || length > LONGEST_NAME || name[length] || name[0] == '/' ||
        name[length - 1] == '/' || strstr(name, "//")) {
        return "a name is 1 to 100 letters, digits, _ and -, with / between folders and no .json";
    }
    for (rp_settings_file file = 0; file < RP_SETTINGS_FILE_COUNT; file++) {
        if (rp_text_equals_folded(name, rp_settings_files[file].name)) {
            return "it holds the engine's settings, which have functions of their own";
        }
    }
    return NULL;
}

static void forget(version *old) {
    if (old->text.size) {
        rp_json_close(&old->json);
    }
    rp_buffer_free(&old->text);
    *old = (version){0};
}

// Takes `text` over, unless it is not JSON. `services` hear of what is wrong with it.
static rp_status adopt(rp_settings *settings, const rp_services *services, const char *file,
                       rp_buffer *text, version *kept) {
    version next = {.is_known = true, .text = *text};
    rp_status status = RP_OK;
    if (text->size) {
        rp_json_open_text(&next.json, services, file, rp_buffer_text(text), text->size,
                          RP_JSON_SINGLE);
        next.text = *text;
        if (text->failed) {
            rp_json_out_of_memory(&next.json);
        }
        status = rp_json_is_valid(&next.json) ? RP_OK : rp_json_close(&next.json);
    }
    if (status != RP_OK) {
        rp_buffer_free(text);
        return status;
    }
    next.json.services = &settings->quiet;
    next.json.file = NULL;
    forget(kept);
    *kept = next;
    return RP_OK;
}

// What is wrong with a project's file is no fault of the hook that asks, so it too is a warning.
static rp_status read_version(rp_settings *settings, const char *path, bool of_player,
                              version *kept) {
    rp_buffer text = {.allocator = &settings->services.allocator};
    rp_status status = RP_OK;
    if (of_player) {
        status = rp_player_file_read(&settings->files, path, NULL, &text);
    } else {
        rp_services services = settings->files.services;
        services.files = settings->source.services->files;
        if (rp_file_exists(&services, path)) {
            status = rp_file_read(&services, path, RP_PLAYER_FILE_MAX_BYTES, &text);
        }
    }
    if (status != RP_OK) {
        rp_buffer_free(&text);
        return status;
    }
    return adopt(settings, &settings->files.services, path, &text, kept);
}

static version *look_up(rp_settings *settings, rp_document *document, bool of_player) {
    version *kept = of_player ? &document->player : &document->project;
    const char *folder = of_player ? settings->files.folder : settings->source.folder;
    if (!kept->is_known && folder) {
        rp_arena arena = {.allocator = &settings->services.allocator};
        const char *path = rp_document_path(&arena, folder, document->name);
        rp_status status = path ? read_version(settings, path, of_player, kept)
                                : rp_report_out_of_memory(&settings->files.services);
        kept->is_known = true;
        document->is_unread |= of_player && status != RP_OK;
        rp_arena_free(&arena);
    }
    return kept->text.size ? kept : NULL;
}

// Null, with an error, if there can be none of that name.
static rp_document *find(rp_settings *settings, const char *name) {
    for (size_t i = 0; name && i < settings->documents.count; i++) {
        if (strcmp(settings->documents.items[i]->name, name) == 0) {
            return settings->documents.items[i];
        }
    }
    const char *objection = settings->documents.count < MOST_DOCUMENTS
                                ? rp_document_objection(name)
                                : "a game may use 1024 documents at most";
    if (objection) {
        rp_report_error(&settings->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "\"%.120s\" cannot be a document: %s", name ? name : "", objection);
        return NULL;
    }
    const rp_allocator *allocator = &settings->services.allocator;
    rp_document *document = RP_NEW(allocator, rp_document);
    if (!document || !RP_ARRAY_PUSH(allocator, &settings->documents, document)) {
        rp_free(allocator, document);
        rp_report_out_of_memory(&settings->services);
        return NULL;
    }
    memcpy(document->name, name, strlen(name) + 1);
    return document;
}

bool rp_document_open(rp_settings *settings, const char *name) {
    return find(settings, name) != NULL;
}

static version *resolve(rp_settings *settings, const char *name, rp_document_layer layer) {
    rp_document *document = settings ? find(settings, name) : NULL;
    version *found = document ? look_up(settings, document, true) : NULL;
    return found || !document || layer == RP_DOCUMENT_PLAYER ? found
                                                             : look_up(settings, document, false);
}

const rp_json *rp_document_root(rp_settings *settings, const char *name, rp_document_layer layer) {
    version *found = resolve(settings, name, layer);
    return found ? found->json.root : NULL;
}

const char *rp_document_load(rp_settings *settings, const char *name) {
    version *found = resolve(settings, name, RP_DOCUMENT_EITHER);
    return found ? found->text.bytes : NULL;
}

const char *rp_document_load_override(rp_settings *settings, const char *name) {
    version *found = resolve(settings, name, RP_DOCUMENT_PLAYER);
    return found ? found->text.bytes : NULL;
}

// An empty text removes the player's version.
static rp_status replace(rp_settings *settings, const char *name, const char *json) {
    rp_document *document = settings ? find(settings, name) : NULL;
    if (!document) {
        return settings ? RP_BAD_INPUT : RP_REFUSED;
    }
    const version *old = look_up(settings, document, true);
    if (strcmp(old ? old->text.bytes : "", json) == 0) {
        return RP_OK;
    }
    rp_buffer text = {.allocator = &settings->services.allocator};
    rp_buffer_append_text(&text, json);
    if (text.failed) {
        rp_buffer_free(&text);
        return rp_report_out_of_memory(&settings->services);
    }
    RP_TRY(adopt(settings, &settings->services, document->name, &text, &document->player));
    document->is_unwritten = true;
    rp_settings_touch(settings);
    return RP_OK;
}

rp_status rp_document_save(rp_settings *settings, const char *name, const char *json) {
    if (settings && (!json || !json[0] || strlen(json) > RP_PLAYER_FILE_MAX_BYTES)) {
        rp_report_error(&settings->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "the document \"%.120s\" must be JSON of 1 byte to 16 MiB",
                        name ? name : "");
        return RP_BAD_INPUT;
    }
    return replace(settings, name, json);
}

rp_status rp_document_reset(rp_settings *settings, const char *name) {
    return replace(settings, name, "");
}

// Reading first sets aside a file that has become corrupt, and stops at one that cannot be read.
static rp_status write_document(rp_settings *settings, const rp_document *document) {
    if (document->is_unread) {
        rp_report_warning(
            &settings->services, RP_CODE_BAD_SETTINGS, RP_NOWHERE,
            "changes to the document \"%s\" are not kept, because its file could not be read",
            document->name);
        return RP_IO_FAILED;
    }
    rp_arena arena = {.allocator = &settings->services.allocator};
    rp_buffer old = {.allocator = &settings->services.allocator};
    const char *path = rp_document_path(&arena, settings->files.folder, document->name);
    rp_status status = path ? rp_player_file_read(&settings->files, path, NULL, &old)
                            : rp_report_out_of_memory(&settings->files.services);
    if (status == RP_OK) {
        status = rp_player_file_write(&settings->files, path, &document->player.text);
    }
    rp_buffer_free(&old);
    rp_arena_free(&arena);
    return status;
}

void rp_documents_flush(rp_settings *settings) {
    for (size_t i = 0; settings->files.folder && i < settings->documents.count; i++) {
        rp_document *document = settings->documents.items[i];
        document->is_unwritten =
            document->is_unwritten && write_document(settings, document) != RP_OK;
    }
}

void rp_documents_forget_project(rp_settings *settings) {
    for (size_t i = 0; i < settings->documents.count; i++) {
        forget(&settings->documents.items[i]->project);
    }
}

void rp_documents_free(rp_settings *settings) {
    rp_documents_forget_project(settings);
    for (size_t i = 0; i < settings->documents.count; i++) {
        forget(&settings->documents.items[i]->player);
        rp_free(&settings->services.allocator, settings->documents.items[i]);
    }
    RP_ARRAY_FREE(&settings->services.allocator, &settings->documents);
}
