// Reading configs/game.json.
#include "host/game_config.h"

#include "base/files.h"
#include "base/report.h"
#include "scene/decode.h"
#include "settings/layer_text.h"

static void take_window(rp_game_config *config) {
    rp_player_options options = rp_options_default();
    rp_options_overlay(&options, &config->settings);
    config->window.width = options.window.width;
    config->window.height = options.window.height;
    config->window.vsync = options.window.vsync;
}

static rp_game_config defaults(const rp_allocator *allocator) {
    rp_game_config config = {
        .startup_scene = "scenes/main.json",
        .tick_rate = 60,
        .players = 1,
        .rewind_seconds = 30,
        .rewind_megabytes = 256,
        .watchdog_seconds = 10,
        .fault_recordings = 16,
        .arena = {.allocator = allocator},
    };
    take_window(&config);
    return config;
}

static const char *keep(rp_json_document *document, rp_game_config *config, const char *text,
                        size_t length) {
    const char *copy = rp_arena_text(&config->arena, text, length);
    if (!copy) {
        rp_json_out_of_memory(document);
    }
    return copy;
}

static void read_window(rp_json_document *document, const rp_json *value, rp_game_config *config) {
    static const char *const fixed[] = {"capture_mouse", NULL};
    rp_settings_read_group(document, value, RP_GROUP_WINDOW, fixed, &config->settings);
    rp_json_read_bool(document, rp_json_find(value, fixed[0]), &config->window.capture_mouse);
    take_window(config);
}

static void read_rewind(rp_json_document *document, const rp_json *value, rp_game_config *config) {
    static const char *const keys[] = {"seconds", "megabytes", NULL};
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_object(document, value, keys, found);
    rp_json_read_f32(document, found[0], (rp_json_range){0, 3600}, &config->rewind_seconds);
    rp_json_read_u32(document, found[1], (rp_json_range){0, 1 << 20}, &config->rewind_megabytes);
}

static void read_scripts(rp_json_document *document, const rp_json *value,
                         rp_script_limits *limits) {
    static const char *const keys[] = {"steps", "megabytes", NULL};
    const rp_json *found[RP_COUNT(keys)];
    uint32_t steps = 0;
    rp_json_read_object(document, value, keys, found);
    rp_json_read_u32(document, found[0], (rp_json_range){10000, UINT32_MAX}, &steps);
    rp_json_read_u32(document, found[1], (rp_json_range){1, 1 << 20}, &limits->megabytes);
    limits->steps = steps;
}

static void read_faults(rp_json_document *document, const rp_json *value, rp_game_config *config) {
    static const char *const keys[] = {"watchdog_seconds", "recordings", NULL};
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_object(document, value, keys, found);
    rp_json_read_f32(document, found[0], (rp_json_range){0, 86400}, &config->watchdog_seconds);
    rp_json_read_u32(document, found[1], (rp_json_range){0, 1000}, &config->fault_recordings);
}

static void read_root(rp_json_document *document, rp_game_config *config) {
    enum {
        TITLE,
        STARTUP_SCENE,
        TICK_RATE,
        PLAYERS,
        WINDOW,
        REWIND,
        SCRIPTS,
        FAULTS,
        RESOURCES,
        LIFECYCLE,
        INTERFACE,
        DATA_FOLDER
    };
    static const char *const keys[] = {
        "title",     "startup_scene", "tick_rate", "players",   "window",
        "rewind",    "scripts",       "faults",    "resources", "lifecycle",
        "interface", "data_folder",   "kind",      "version",   NULL,
    };
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_object(document, document->root, keys, found);
    config->path = keep(document, config, document->file, strlen(document->file));
    const char *text;
    if (rp_json_read_string(document, found[TITLE], &text)) {
        config->window.title = keep(document, config, text, strlen(text));
    }
    if (rp_json_read_string(document, found[DATA_FOLDER], &text)) {
        config->data_folder = keep(document, config, text, strlen(text));
    }
    if (rp_json_read_string(document, found[STARTUP_SCENE], &text)) {
        if (text[0] == '\0') {
            rp_json_refuse(document, found[STARTUP_SCENE], RP_CODE_OUT_OF_RANGE, "a scene's path");
        }
        config->startup_scene = keep(document, config, text, strlen(text));
        config->startup_scene_place = rp_json_place(document, found[STARTUP_SCENE]->offset);
        config->startup_scene_place.file = config->path;
    }
    rp_json_read_u32(document, found[TICK_RATE], (rp_json_range){1, 1000}, &config->tick_rate);
    rp_json_read_u32(document, found[PLAYERS], (rp_json_range){1, RP_MAX_PLAYERS},
                     &config->players);
    read_window(document, found[WINDOW], config);
    rp_settings_read_group(document, found[INTERFACE], RP_GROUP_INTERFACE, NULL, &config->settings);
    rp_run_config_read(document, found[LIFECYCLE], &config->arena, &config->lifecycle);
    read_rewind(document, found[REWIND], config);
    read_scripts(document, found[SCRIPTS], &config->scripts);
    read_faults(document, found[FAULTS], config);
    if (rp_json_expect(document, found[RESOURCES], RP_JSON_OBJECT)) {
        config->source = keep(document, config, document->source, document->size);
        config->source_size = document->size;
    }
}

static rp_status read_file(const rp_services *services, const char *path, rp_game_config *config) {
    rp_json_document document;
    rp_json_open_file(&document, services, path, RP_JSON_SINGLE);
    if (rp_json_read_kind(&document, rp_settings_files[RP_SETTINGS_GAME].kind)) {
        read_root(&document, config);
    }
    return rp_json_close(&document);
}

rp_status rp_game_config_load(const rp_services *services, const char *path,
                              rp_game_config *config) {
    *config = defaults(&services->allocator);
    if (!path) {
        return RP_OK;
    }
    rp_status status = rp_file_exists(services, path) ? read_file(services, path, config) : RP_OK;
    const char *folder = rp_path_folder(&config->arena, path);
    status = rp_first_failure(status,
                              folder ? rp_settings_read_project(services, folder, &config->settings)
                                     : rp_report_out_of_memory(services));
    if (status != RP_OK) {
        rp_game_config_free(config);
    }
    return status;
}

rp_status rp_game_config_apply(const rp_game_config *config, rp_world *world,
                               const rp_scene_checks *checks) {
    if (!config->source) {
        return RP_OK;
    }
    rp_json_document document;
    rp_json_open_text(&document, rp_world_services(world), config->path, config->source,
                      config->source_size, RP_JSON_SINGLE);
    rp_decoder decoder = rp_decoder_make(&document, world, checks);
    rp_value_set resources =
        rp_decode_resources(&decoder, rp_json_find(document.root, "resources"));
    if (rp_json_is_valid(&document)) {
        rp_json_check(&document, rp_resources_set(world, resources));
    }
    rp_decoder_free(&decoder);
    return rp_json_close(&document);
}

void rp_game_config_free(rp_game_config *config) {
    rp_arena_free(&config->arena);
    *config = defaults(config->arena.allocator);
}
