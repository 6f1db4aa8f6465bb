// The host's side of settings. Everything is for one thread, except the meter.
#pragma once

#include "base/arena.h"
#include "settings/catalogue.h"
#include "settings/meter.h"

/// Where a game's player keeps settings: $XDG_DATA_HOME/reprise/NAME, or else under ~/.local/share.
/// Any name gives one folder there. Null, with a warning, if the player has no home.
const char *rp_settings_data_folder(const rp_services *services, rp_arena *arena, const char *name);

/// What settings need of a project. A zeroed one states nothing.
typedef struct rp_settings_project {
    const rp_settings_layer *layer; ///< What its configs state.
    const rp_services *services;    ///< Through which documents are read from
    const char *folder;             ///< its folder, if it has one.
} rp_settings_project;

typedef struct rp_settings_desc {
    const rp_services *services;
    rp_settings_project project; ///< What it points to must last until it is replaced.
    const char *player_folder;   ///< If null, changes last only until the close.
} rp_settings_desc;

/// Whatever is wrong with the player's files is a warning. Null only if memory ran out.
rp_settings *rp_settings_open(const rp_settings_desc *desc);

/// Writes what is waiting. Null is ignored.
void rp_settings_close(rp_settings *settings);

/// Takes a project that was reloaded, and forgets the documents read from the one before.
void rp_settings_set_project(rp_settings *settings, rp_settings_project project);

/// Lets real time pass, and writes changes that have stood still for long enough.
void rp_settings_advance(rp_settings *settings, double seconds);

/// Writes what is waiting now. A failure is a warning, and the changes wait for the next try.
void rp_settings_flush(rp_settings *settings);

/// Services that report errors as warnings, for reading what a player wrote.
const rp_services *rp_settings_lenient_services(const rp_settings *settings);

/// For the render thread to report to. It lasts until the close.
rp_frame_meter *rp_settings_meter(rp_settings *settings);
