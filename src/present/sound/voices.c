// How loud each sound is, and which get a voice.
#include "present/sound/voices.h"

#include "present/gather.h"
#include "present/viewer.h"
#include "reprise/present.h"

// A sound that is due since less than this many seconds is played whole: better late than with its
// attack cut off.
#define FORGIVEN_DELAY 0.1

#define INCUMBENT_ADVANTAGE 1.25f

static rp_entity find_listener(rp_world *world, uint32_t player) {
    rp_choice_of_view best = {0};
    rp_iterator it = RP_EACH(world, RP_READ(rp_sound_listener), RP_READ(rp_actor));
    while (rp_iterator_next(&it)) {
        const rp_sound_listener *listeners = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            rp_view_offer(&best, world, it.entities[i], listeners[i].priority, player);
        }
    }
    return rp_entity_is_null(best.entity) ? rp_camera_of_player(world, player) : best.entity;
}

void rp_ear_place(rp_ear *ear, rp_world *world, uint32_t player) {
    const rp_transform *pose = RP_GET(world, find_listener(world, player), rp_world_transform);
    ear->has_place = pose && rp_pose_is_sound(pose);
    if (ear->has_place) {
        ear->position = pose->position;
        ear->to_local = rp_quat_inverse(rp_quat_normalize(pose->rotation));
    }
}

float rp_ear_gain(const rp_ear *ear, const rp_sounding *how) {
    float distance = ear->has_place ? rp_vec3_distance(how->position, ear->position) : 0;
    return rp_sounding_volume(how, distance) * ear->bus_gains[how->bus];
}

rp_candidate rp_candidate_make(const rp_ear *ear, const rp_sounding *how, rp_voice voice) {
    double length = rp_sound_seconds(voice.sound);
    voice.place = voice.place < FORGIVEN_DELAY * how->pitch ? 0
                  : voice.loops && length > 0               ? fmod(voice.place, length)
                                                            : fmin(voice.place, length);
    voice.fades_in |= voice.place > 0;
    voice.gain = rp_ear_gain(ear, how);
    voice.pitch = how->pitch;
    voice.is_placed = how->is_placed && ear->has_place && voice.gain > 0;
    if (voice.is_placed) {
        voice.position =
            rp_quat_rotate(ear->to_local, rp_vec3_subtract(how->position, ear->position));
        voice.radius = fminf(how->min_distance, 1);
    }
    // Most sounds die away, so the further one has got, the less it is missed.
    float left = voice.loops || length == 0 ? 1 : (float)(1 - voice.place / length);
    return (rp_candidate){.voice = voice, .priority = how->priority, .claim = voice.gain * left};
}

static int compare_candidates(const void *first, const void *second) {
    const rp_candidate *a = first, *b = second;
    // What has ended by the clock gives way to anything. The last tie goes to the newer shot.
    return (a->claim > 0) != (b->claim > 0) ? RP_COMPARE(b->claim, a->claim)
           : a->priority != b->priority     ? RP_COMPARE(b->priority, a->priority)
           : a->claim != b->claim           ? RP_COMPARE(b->claim, a->claim)
                                            : RP_COMPARE(b->voice.id, a->voice.id);
}

static bool has_voice(const rp_sound_frame *frame, uint64_t id) {
    for (uint32_t i = 0; i < frame->voice_count; i++) {
        if (frame->voices[i].id == id) {
            return true;
        }
    }
    return false;
}

static bool has_room(const rp_sound_frame *frame, const rp_asset_data *sound) {
    if (frame->voice_count == RP_MAX_VOICES) {
        return false;
    }
    uint32_t alike = 0;
    for (uint32_t i = 0; i < frame->voice_count; i++) {
        alike += frame->voices[i].sound == sound;
    }
    return alike < RP_MAX_VOICES_OF_A_SOUND;
}

void rp_voices_choose(rp_sound_frame *frame, rp_candidate *candidates, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // A one-shot that loses its voice is over, so only a loop can flicker.
        if (candidates[i].voice.loops && has_voice(frame, candidates[i].voice.id)) {
            candidates[i].claim *= INCUMBENT_ADVANTAGE;
        }
    }
    rp_sort(candidates, count, sizeof *candidates, compare_candidates);
    frame->voice_count = 0;
    for (size_t i = 0; i < count; i++) {
        candidates[i].has_no_voice = !has_room(frame, candidates[i].voice.sound);
        if (!candidates[i].has_no_voice) {
            frame->voices[frame->voice_count++] = candidates[i].voice;
        }
    }
}
