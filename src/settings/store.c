// Opening settings, and keeping the player's layer in step with its files.
#include "base/json/edit.h"
#include "base/real_time.h"
#include "base/report.h"
#include "settings/layer_text.h"
#include "settings/state.h"

#include <stdio.h>

// A slider's drag is written when it ends, and a very long one also on the way.
static const double still_seconds = 0.5, longest_wait_seconds = 10;

static void read_file(rp_settings *settings, rp_settings_file file, const char *path) {
    const rp_services *services = &settings->files.services;
    rp_buffer text = {.allocator = &services->allocator};
    const char *kind = rp_settings_files[file].kind.name;
    if (rp_player_file_read(&settings->files, path, kind, &text) == RP_OK && text.size) {
        rp_json_document document;
        rp_json_open_text(&document, services, path, text.bytes, text.size, RP_JSON_SINGLE);
        if (document.root) {
            rp_settings_read_file(&document, file, &settings->player);
        }
        rp_json_close(&document);
    }
    rp_buffer_free(&text);
}

static rp_status edit_text(const rp_settings *settings, rp_settings_file file, rp_buffer *text) {
    const rp_services *services = &settings->files.services;
    rp_json_kind kind = rp_settings_files[file].kind;
    if (text->size == 0) {
        rp_buffer_format(text, "{\"kind\": \"%s\", \"version\": %u}", kind.name, kind.version);
    }
    rp_buffer value = {.allocator = &services->allocator};
    rp_status status = RP_OK;
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT && status == RP_OK; setting++) {
        rp_setting_place place = rp_setting_place_of(setting);
        if (place.file == file && settings->unwritten[setting]) {
            rp_buffer_clear(&value);
            rp_setting_put(&value, setting, settings->player.values[setting]);
            const char *spelt = settings->player.has[setting] ? rp_buffer_text(&value) : NULL;
            status = value.failed ? rp_report_out_of_memory(services)
                                  : rp_json_edit(services, text, place.path, spelt);
        }
    }
    rp_buffer_free(&value);
    return status;
}

static bool is_only_header(rp_buffer *text, rp_json_kind kind) {
    char header[80];
    snprintf(header, sizeof header, "{\n  \"kind\": \"%s\",\n  \"version\": %u\n}\n", kind.name,
             kind.version);
    return text->size == strlen(header) && memcmp(text->bytes, header, text->size) == 0;
}

// The file is read again and edited, so that all else in it stays, whoever wrote it and when.
static void write_file(rp_settings *settings, rp_settings_file file, const char *path) {
    rp_json_kind kind = rp_settings_files[file].kind;
    rp_buffer text = {.allocator = &settings->services.allocator};
    rp_status status = rp_player_file_read(&settings->files, path, kind.name, &text);
    status = status == RP_OK ? edit_text(settings, file, &text) : status;
    if (is_only_header(&text, kind)) {
        rp_buffer_clear(&text);
    }
    if (status == RP_OK && rp_player_file_write(&settings->files, path, &text) == RP_OK) {
        for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
            settings->unwritten[setting] &= rp_setting_place_of(setting).file != file;
        }
    }
    rp_buffer_free(&text);
}

static bool has_unwritten(const rp_settings *settings, rp_settings_file file) {
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        if (settings->unwritten[setting] && rp_setting_place_of(setting).file == file) {
            return true;
        }
    }
    return false;
}

static bool keep_paths(rp_settings *settings, const rp_settings_desc *desc) {
    const char *given = desc->player_folder;
    const char *folder = given ? rp_arena_text(&settings->arena, given, strlen(given)) : NULL;
    bool is_kept = folder || !given;
    rp_player_files_init(&settings->files, desc->services, folder);
    for (rp_settings_file file = 0; is_kept && folder && file < RP_SETTINGS_FILE_COUNT; file++) {
        settings->paths[file] =
            rp_document_path(&settings->arena, folder, rp_settings_files[file].name);
        is_kept = settings->paths[file] != NULL;
    }
    return is_kept;
}

rp_settings *rp_settings_open(const rp_settings_desc *desc) {
    rp_settings *settings = RP_NEW(&desc->services->allocator, rp_settings);
    if (settings) {
        settings->services = *desc->services;
        settings->quiet = settings->services;
        settings->quiet.reporter = (rp_reporter){.report = rp_report_nothing};
        settings->arena.allocator = &settings->services.allocator;
    }
    if (!settings || !keep_paths(settings, desc)) {
        rp_settings_close(settings);
        rp_report_out_of_memory(desc->services);
        return NULL;
    }
    for (rp_settings_file file = 0; desc->player_folder && file < RP_SETTINGS_FILE_COUNT; file++) {
        read_file(settings, file, settings->paths[file]);
    }
    rp_settings_set_project(settings, desc->project);
    settings->at_start = settings->options;
    return settings;
}

void rp_settings_close(rp_settings *settings) {
    if (settings) {
        rp_allocator allocator = settings->services.allocator;
        rp_settings_flush(settings);
        rp_documents_free(settings);
        rp_arena_free(&settings->arena);
        rp_free(&allocator, settings);
    }
}

void rp_settings_set_project(rp_settings *settings, rp_settings_project project) {
    rp_documents_forget_project(settings);
    settings->source = project;
    settings->project = project.layer ? *project.layer : (rp_settings_layer){0};
    rp_settings_resolve(settings);
}

void rp_settings_advance(rp_settings *settings, double seconds) {
    if (settings->is_waiting) {
        settings->still_seconds += seconds;
        settings->waited_seconds += seconds;
        if (settings->still_seconds >= still_seconds ||
            settings->waited_seconds >= longest_wait_seconds) {
            rp_settings_flush(settings);
        }
    }
}

void rp_settings_flush(rp_settings *settings) {
    settings->is_waiting = false;
    rp_documents_flush(settings);
    for (rp_settings_file file = 0; settings->files.folder && file < RP_SETTINGS_FILE_COUNT;
         file++) {
        if (has_unwritten(settings, file)) {
            write_file(settings, file, settings->paths[file]);
        }
    }
}

const rp_services *rp_settings_lenient_services(const rp_settings *settings) {
    return &settings->files.services;
}

rp_frame_meter *rp_settings_meter(rp_settings *settings) {
    return &settings->meter;
}

float rp_settings_frame_rate(const rp_settings *settings) {
    return settings ? rp_frame_meter_read(&settings->meter, rp_seconds_now()) : 0;
}
