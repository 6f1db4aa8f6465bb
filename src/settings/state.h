// What the files of this layer share.
#pragma once

#include "settings/player_files.h"
#include "settings/store.h"

struct rp_settings {
    rp_services services;
    rp_player_files files;
    rp_arena arena;
    rp_settings_project source;
    const char *paths[RP_SETTINGS_FILE_COUNT]; ///< In the player's folder.

    rp_settings_layer project, player;
    rp_player_options options, at_start;

    bool unwritten[RP_SETTING_COUNT];
    bool is_waiting;       ///< Something has changed since the last try at writing.
    double still_seconds;  ///< Since the latest such change,
    double waited_seconds; ///< and since the first.

    rp_services quiet;
    RP_ARRAY(struct rp_document *) documents;
    rp_frame_meter meter;
};

/// Notes that there is something to write.
static inline void rp_settings_touch(rp_settings *settings) {
    settings->waited_seconds = settings->is_waiting ? settings->waited_seconds : 0;
    settings->still_seconds = 0;
    settings->is_waiting = true;
}

/// Works the options out from the layers.
void rp_settings_resolve(rp_settings *settings);

// documents.c

/// False, with an error, if there can be no document of that name.
bool rp_document_open(rp_settings *settings, const char *name);

void rp_documents_flush(rp_settings *settings);
void rp_documents_forget_project(rp_settings *settings);
void rp_documents_free(rp_settings *settings);
