// Music in the simulation.
#include "present/sound/music.h"

#include "assets/store.h"
#include "present/gather.h"
#include "world/engine.h"

double rp_sound_age(const rp_clock *clock, uint64_t started) {
    return clock->tick > started ? (double)(clock->tick - started) / RP_MAX(clock->rate, 1u) : 0;
}

// Close to a quarter of a sine, so that the two pieces together keep their loudness.
static float rise(float way) {
    return way * (2 - way);
}

void rp_music_pieces(const rp_music_state *state, double age, rp_piece pieces[static 2]) {
    float way = age < state->fade ? (float)(age / state->fade) : 1;
    pieces[0] = (rp_piece){state->sound, state->started, state->volume * rise(way), state->loop};
    pieces[1] = (rp_piece){state->old_sound, state->old_started, state->old_volume * rise(1 - way),
                           state->old_loop};
}

// A change during a fade would make three pieces. The quieter of the old two ends.
static void retire(rp_music_state *state, const rp_clock *clock) {
    rp_piece pieces[2];
    rp_music_pieces(state, rp_sound_age(clock, state->started), pieces);
    rp_piece old = pieces[!pieces[0].sound.key || pieces[1].volume > pieces[0].volume];
    state->old_sound = old.volume > 0 ? old.sound : (rp_asset){0};
    state->old_started = old.started;
    state->old_volume = old.sound.key ? old.volume : 0;
    state->old_loop = old.loops;
}

static void change(rp_world *world, const rp_soundtrack *track, rp_music_state *state) {
    const rp_clock *clock = RP_GET_RESOURCE(world, rp_clock);
    // A piece that was chosen in this very tick has not been heard.
    if (state->started != clock->tick + 1) {
        retire(state, clock);
    }
    state->sound = track->sound;
    state->started = clock->tick + 1;
    state->loop = track->loop;
    state->fade = rp_limit(track->fade, 0, 600);
    // This loads it, or warns of it, also where there is nobody to listen.
    rp_assets_find(world, track->sound, RP_ASSET_SOUND);
}

void rp_music_step(rp_world *world) {
    const rp_soundtrack *track = RP_GET_RESOURCE(world, rp_soundtrack);
    const rp_music_state *seen = RP_GET_RESOURCE(world, rp_music_state);
    float volume = rp_limit(track->volume, 0, 4);
    if (track->sound.key == seen->sound.key && volume == seen->volume) {
        return;
    }
    rp_music_state *state = rp_managed_edit_resource(world, &rp_music_state_type);
    if (track->sound.key != state->sound.key) {
        change(world, track, state);
    }
    state->volume = volume;
}

rp_status rp_music_play(rp_world *world, const char *address, float fade) {
    rp_soundtrack *track = RP_EDIT_RESOURCE(world, rp_soundtrack);
    if (!track) {
        return RP_REFUSED;
    }
    track->sound = rp_asset_make(world, address);
    track->fade = rp_limit(fade, 0, 600);
    // At once, because this may be the last tick of the run.
    rp_music_step(world);
    return RP_OK;
}

rp_status rp_music_stop(rp_world *world, float fade) {
    return rp_music_play(world, "", fade);
}

double rp_music_time(const rp_world *world) {
    const rp_music_state *state = RP_GET_RESOURCE(world, rp_music_state);
    return state && state->sound.key
               ? rp_sound_age(RP_GET_RESOURCE(world, rp_clock), state->started)
               : 0;
}
