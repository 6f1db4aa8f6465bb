// Settings to and from JSON.
#pragma once

#include "settings/catalogue.h"

/// Reads those of a group's settings that `object`, which may be null, has. Problems are noted in
/// the document. Keys that are no settings get a warning, except for `others`, which ends in null.
void rp_settings_read_group(rp_json_document *document, const rp_json *object,
                            rp_settings_group group, const char *const *others,
                            rp_settings_layer *layer);

/// Reads a project's render.json and audio.json, if the folder `configs` has them. The settings in
/// game.json are left to whoever reads the rest of that.
rp_status rp_settings_read_project(const rp_services *services, const char *configs,
                                   rp_settings_layer *layer);

/// Reads the settings of one of the player's files, whose root is an object.
void rp_settings_read_file(rp_json_document *document, rp_settings_file file,
                           rp_settings_layer *layer);

/// Appends a valid value as files spell it.
void rp_setting_put(rp_buffer *text, rp_setting setting, double value);
