// Flattening a sound frame for Web Audio.
#include "web/voices.h"

#include "base/memory.h"
#include "present/sound/frame.h"

_Static_assert(RP_COUNT((rp_page_voices){0}.items) == RP_MAX_VOICES, "one item for each voice");

static double short_id(uint64_t id) {
    return (double)((id ^ id >> 53) & (((uint64_t)1 << 53) - 1));
}

// Within its radius, a sound comes more and more from all around.
static double pan_of(const rp_voice *voice) {
    float distance = RP_MAX(rp_vec3_length(voice->position), voice->radius);
    return voice->is_placed && distance > 0 ? voice->position.x / distance : 0;
}

void rp_page_list_voices(rp_host *host, rp_page_voices *voices) {
    const rp_sound_frame *frame = rp_frontend_hear(host);
    voices->is_paused = frame->is_paused;
    voices->is_muted = frame->is_muted;
    voices->count = frame->voice_count;
    for (uint32_t i = 0; i < frame->voice_count; i++) {
        const rp_voice *voice = &frame->voices[i];
        const rp_sound_data *sound = &voice->sound->sound;
        voices->items[i] = (rp_page_voice){
            .id = short_id(voice->id),
            .sound_id = short_id(voice->sound->id),
            .place = voice->place,
            .gain = voice->gain,
            .pitch = voice->pitch,
            .pan = pan_of(voice),
            .loops = voice->loops,
            .fades_in = voice->fades_in,
            .rate = sound->rate,
            .channels = sound->channels,
            .frames = (double)sound->frames,
            .samples = (double)(uintptr_t)sound->samples,
            .vorbis = (double)(uintptr_t)sound->vorbis.bytes,
            .vorbis_size = (double)sound->vorbis.size,
        };
    }
}
