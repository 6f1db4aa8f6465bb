// What settings there are, where each stands in the files, and how layers of them combine.
#pragma once

#include "base/json/read.h"
#include "reprise/settings.h"

/// The documents that hold settings. A project and a player have each under the same name.
typedef enum rp_settings_file {
    RP_SETTINGS_GAME,
    RP_SETTINGS_RENDER,
    RP_SETTINGS_AUDIO,
    RP_SETTINGS_FILE_COUNT,
} rp_settings_file;

typedef struct rp_settings_file_info {
    const char *name; ///< It is configs/NAME.json.
    rp_json_kind kind;
} rp_settings_file_info;

extern const rp_settings_file_info rp_settings_files[RP_SETTINGS_FILE_COUNT];

/// Settings that stand in one object.
typedef enum rp_settings_group {
    RP_GROUP_RENDER,    ///< The root of render.json.
    RP_GROUP_WINDOW,    ///< "window" in game.json.
    RP_GROUP_AUDIO,     ///< The root of audio.json.
    RP_GROUP_INTERFACE, ///< "interface" in game.json.
} rp_settings_group;

typedef struct rp_setting_place {
    rp_settings_group group;
    rp_settings_file file;
    const char *path; ///< From the file's root, with dots between keys.
    const char *key;  ///< The last of those.
} rp_setting_place;

rp_setting_place rp_setting_place_of(rp_setting setting);

/// Whether a preset decides it.
static inline bool rp_setting_is_tier(rp_setting setting) {
    return setting > RP_SETTING_PRESET && setting <= RP_SETTING_RENDER_SCALE;
}

/// Brings a number into its range and to a float's precision. Other settings' values stay.
double rp_setting_clamp(rp_setting setting, double value);

enum {
    RP_OBJECTION_SIZE = 96
};

/// Null if the setting can have the value. Otherwise what it must be, which may be put in `text`.
const char *rp_setting_objection(rp_setting setting, double value,
                                 char text[static RP_OBJECTION_SIZE]);

rp_player_options rp_options_default(void);
double rp_options_get(const rp_player_options *options, rp_setting setting);

/// Some of the settings. A zeroed one has none.
typedef struct rp_settings_layer {
    bool has[RP_SETTING_COUNT];
    double values[RP_SETTING_COUNT];
} rp_settings_layer;

/// A layer's preset replaces every tier below it, and its own tiers go on top of that.
void rp_options_overlay(rp_player_options *options, const rp_settings_layer *layer);
