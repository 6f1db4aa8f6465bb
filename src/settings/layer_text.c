// Reading layers of settings from documents, and spelling their values.
#include "settings/layer_text.h"

#include "base/files.h"
#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"

enum {
    MOST_OTHER_KEYS = 4
};

static const char *const header_keys[] = {"kind", "version", NULL};

static bool read_value(rp_json_document *document, const rp_json *member, rp_setting setting,
                       double *value) {
    const rp_setting_info *info = rp_setting_describe(setting);
    bool is_on = false;
    int32_t choice = 0;
    float number = 0;
    bool is_read = false;
    if (info->type == RP_SETTING_IS_SWITCH) {
        is_read = rp_json_read_bool(document, member, &is_on);
        *value = is_on;
    } else if (info->type == RP_SETTING_IS_CHOICE) {
        is_read = rp_json_read_choice(document, member, info->choices, &choice);
        *value = choice;
    } else if (info->type == RP_SETTING_IS_WHOLE) {
        is_read =
            rp_json_read_i32(document, member, (rp_json_range){info->min, info->max}, &choice);
        *value = choice;
    } else {
        is_read =
            rp_json_read_f32(document, member, (rp_json_range){info->min, info->max}, &number);
        *value = number;
    }
    char text[RP_OBJECTION_SIZE];
    const char *expected = is_read ? rp_setting_objection(setting, *value, text) : NULL;
    return expected ? rp_json_refuse(document, member, RP_CODE_OUT_OF_RANGE, "%s", expected)
                    : is_read;
}

void rp_settings_read_group(rp_json_document *document, const rp_json *object,
                            rp_settings_group group, const char *const *others,
                            rp_settings_layer *layer) {
    const char *keys[RP_SETTING_COUNT + MOST_OTHER_KEYS + 1] = {0};
    const rp_json *found[RP_COUNT(keys)];
    rp_setting settings[RP_SETTING_COUNT];
    size_t count = 0;
    for (rp_setting setting = 0; setting < RP_SETTING_COUNT; setting++) {
        rp_setting_place place = rp_setting_place_of(setting);
        if (place.group == group) {
            settings[count] = setting;
            keys[count++] = place.key;
        }
    }
    for (size_t i = 0; others && others[i]; i++) {
        assert(i < MOST_OTHER_KEYS);
        keys[count + i] = others[i];
    }
    rp_json_read_object(document, object, keys, found);
    for (size_t i = 0; i < count; i++) {
        double value;
        if (found[i] && read_value(document, found[i], settings[i], &value)) {
            layer->has[settings[i]] = true;
            layer->values[settings[i]] = value;
        }
    }
}

void rp_settings_read_file(rp_json_document *document, rp_settings_file file,
                           rp_settings_layer *layer) {
    if (file != RP_SETTINGS_GAME) {
        rp_settings_read_group(document, document->root,
                               file == RP_SETTINGS_RENDER ? RP_GROUP_RENDER : RP_GROUP_AUDIO,
                               header_keys, layer);
        return;
    }
    static const char *const keys[] = {"window", "interface", "kind", "version", NULL};
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_object(document, document->root, keys, found);
    rp_settings_read_group(document, found[0], RP_GROUP_WINDOW, NULL, layer);
    rp_settings_read_group(document, found[1], RP_GROUP_INTERFACE, NULL, layer);
}

static rp_status read_project_file(const rp_services *services, const char *path,
                                   rp_settings_file file, rp_settings_layer *layer) {
    if (!path || !rp_file_exists(services, path)) {
        return path ? RP_OK : rp_report_out_of_memory(services);
    }
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_SINGLE);
    if (rp_json_read_kind(&document, rp_settings_files[file].kind)) {
        rp_settings_read_file(&document, file, layer);
    }
    return rp_json_close(&document);
}

rp_status rp_settings_read_project(const rp_services *services, const char *configs,
                                   rp_settings_layer *layer) {
    rp_arena arena = {.allocator = &services->allocator};
    rp_status status = RP_OK;
    for (rp_settings_file file = RP_SETTINGS_RENDER; file < RP_SETTINGS_FILE_COUNT; file++) {
        const char *name = rp_arena_format(&arena, "%s.json", rp_settings_files[file].name);
        const char *path = name ? rp_path_join(&arena, configs, name) : NULL;
        status = rp_first_failure(status, read_project_file(services, path, file, layer));
    }
    rp_arena_free(&arena);
    return status;
}

void rp_setting_put(rp_buffer *text, rp_setting setting, double value) {
    const rp_setting_info *info = rp_setting_describe(setting);
    switch (info->type) {
    case RP_SETTING_IS_SWITCH:
        rp_buffer_append_text(text, value != 0 ? "true" : "false");
        break;
    case RP_SETTING_IS_CHOICE:
        rp_json_put_string(text, info->choices[(size_t)value]);
        break;
    case RP_SETTING_IS_WHOLE:
        rp_buffer_format(text, "%u", (unsigned)value);
        break;
    case RP_SETTING_IS_NUMBER:
        rp_json_put_f32(text, (float)value);
        break;
    }
}
