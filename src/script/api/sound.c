// One-shots, emitters and music.
#include "reprise/sound.h"
#include "script/api/api.h"

enum {
    COST_OF_A_SOUND = 50
};

static const char *const buses[] = {"effects", "music", "interface", "voice", NULL};

typedef struct request {
    rp_sound_options options; ///< First, so that its offsets hold for the whole.
    float volume;
    rp_vec3 at;
    rp_entity on;
} request;

#define VOLUME RP_OPTION(request, volume, F32, "From 0 to 4: 1 by default")
#define PITCH RP_OPTION(rp_sound_options, pitch, F32, "From 0.1 to 4. 2 is an octave up")

static const rp_option sound_keys[] = {
    VOLUME,
    PITCH,
    RP_OPTION(request, at, VEC3, "The point of the world that it comes from"),
    RP_OPTION(request, on, ENTITY, "The actor that it comes from, and follows"),
    RP_OPTION(rp_sound_options, bus, ENUM, "Effects by default", .choices = buses),
    RP_OPTION(rp_sound_options, min_distance, F32, "Within this it has its full volume: 5 m"),
    RP_OPTION(rp_sound_options, max_distance, F32, "Where it has faded out: 80 m"),
    RP_OPTION(rp_sound_options, priority, I32, "When there are too many sounds, higher ones stay"),
};
static const rp_options sound_options = {"SoundOptions", RP_ALL(sound_keys), false};

static const rp_option interface_keys[] = {VOLUME, PITCH};
static const rp_options interface_options = {"InterfaceSoundOptions", RP_ALL(interface_keys),
                                             false};

static request check_request(lua_State *L, const rp_options *options) {
    request asked = {.volume = 1};
    rp_lua_read_options(L, 3, options, &asked);
    rp_lua_charge(L, COST_OF_A_SOUND);
    return asked;
}

static int play_sound(lua_State *L, rp_context *cx) {
    const char *address = rp_lua_check_text(L, 2);
    request asked = check_request(L, &sound_options);
    bool has_point = rp_lua_push_option(L, 3, "at");
    bool has_actor = rp_lua_push_option(L, 3, "on");
    if (has_point && has_actor) {
        rp_lua_fail(L, "a sound is either `at` a point or `on` an actor");
    } else if (has_point) {
        rp_sound_play_at(cx, address, asked.volume, asked.at, &asked.options);
    } else if (has_actor) {
        rp_sound_play_on(cx, address, asked.volume, asked.on, &asked.options);
    } else {
        rp_sound_play(cx, address, asked.volume, &asked.options);
    }
    return 0;
}

static int play_interface_sound(lua_State *L, rp_context *cx) {
    const char *address = rp_lua_check_text(L, 2);
    request asked = check_request(L, &interface_options);
    rp_frame_context frame = *((const rp_call *)cx)->frame;
    frame.world = cx->world;
    rp_sound_play_interface(&frame, address, asked.volume, asked.options.pitch);
    return 0;
}

static int restart_emitter(lua_State *L, rp_context *cx) {
    rp_entity entity = rp_lua_check_entity(L, 2);
    return rp_lua_give_bool(L, rp_lua_require_component(L, entity, &rp_sound_emitter_type) &&
                                   rp_sound_emitter_restart(cx->world, entity));
}

static float optional_fade(lua_State *L, int index) {
    return lua_isnoneornil(L, index) ? 0 : rp_lua_check_float(L, index);
}

static int play_music(lua_State *L, rp_context *cx) {
    const char *address = rp_lua_check_text(L, 2);
    rp_music_play(cx->world, address, optional_fade(L, 3));
    return 0;
}

static int stop_music(lua_State *L, rp_context *cx) {
    rp_music_stop(cx->world, optional_fade(L, 2));
    return 0;
}

static int music_time(lua_State *L, rp_context *cx) {
    lua_pushnumber(L, rp_music_time(cx->world));
    return 1;
}

static const rp_binding bindings[] = {
    {"play_sound", play_sound, RP_USE_SIMULATION, "address: string, options?: SoundOptions", "",
     "rp_sound_play rp_sound_play_at rp_sound_play_on",
     "Plays a sound once. It is not heard again when the tick is repeated."},
    {"play_interface_sound", play_interface_sound, RP_USE_FRAME,
     "address: string, options?: InterfaceSoundOptions", "", "rp_sound_play_interface",
     "Plays a sound once, on the interface bus."},
    {"restart_emitter", restart_emitter, RP_USE_SIMULATION, "entity: Entity?", "boolean",
     "rp_sound_emitter_restart", "Plays the entity's `sound_emitter` from the beginning."},
    {"play_music", play_music, RP_USE_SIMULATION, "address: string, fade?: number", "",
     "rp_music_play",
     "Fades to another piece, over `fade` seconds. The resource `soundtrack` has its volume."},
    {"stop_music", stop_music, RP_USE_SIMULATION, "fade?: number", "", "rp_music_stop",
     "Fades the music out."},
    {"music_time", music_time, RP_USE_ANYWHERE, "", "number", "rp_music_time",
     "Seconds since the piece began, counted in ticks, or 0 with no music."},
};
const rp_topic rp_sound_topic = {"Sound", RP_ALL(bindings), {&sound_options, &interface_options}};
