// Ogg Vorbis, through stb_vorbis.
#include "audio/stream.h"

#include "base/memory.h"

#include <limits.h>

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum {
    // Two thirds of a second at 48 kHz.
    BUFFERS = 8,
    BUFFER_FRAMES = 4096,
    // stb_vorbis works within one block, and only trying tells how large that must be.
    LEAST_WORKSPACE = 256 << 10,
    MOST_WORKSPACE = 8 << 20,
};

struct rp_stream {
    const rp_asset_data *asset;
    stb_vorbis *decoder;
    char *workspace;
    bool loops;
    ALuint buffers[BUFFERS]; ///< A ring, of which `queued` from `oldest` on are with the source.
    uint32_t oldest, queued;
};

static bool open_decoder(const rp_allocator *allocator, rp_stream *stream) {
    rp_bytes file = stream->asset->sound.vorbis;
    int error = file.size <= INT_MAX ? VORBIS_outofmem : 0;
    for (int size = LEAST_WORKSPACE; error == VORBIS_outofmem && size <= MOST_WORKSPACE;
         size *= 2) {
        rp_free(allocator, stream->workspace);
        stream->workspace = rp_allocate(allocator, (size_t)size);
        if (!stream->workspace) {
            return false;
        }
        stream->decoder = stb_vorbis_open_memory(file.bytes, (int)file.size, &error,
                                                 &(stb_vorbis_alloc){stream->workspace, size});
        if (stream->decoder) {
            return true;
        }
    }
    return false;
}

rp_stream *rp_stream_open(const rp_allocator *allocator, const rp_asset_data *sound, uint64_t first,
                          bool loops) {
    rp_stream *stream = RP_NEW(allocator, rp_stream);
    if (!stream) {
        return NULL;
    }
    rp_asset_retain(sound);
    *stream = (rp_stream){.asset = sound, .loops = loops};
    alGenBuffers(BUFFERS, stream->buffers);
    if (!stream->buffers[0] || !open_decoder(allocator, stream) ||
        (first > 0 && !stb_vorbis_seek(stream->decoder, (unsigned)first))) {
        rp_stream_close(allocator, stream);
        return NULL;
    }
    return stream;
}

void rp_stream_close(const rp_allocator *allocator, rp_stream *stream) {
    if (!stream) {
        return;
    }
    alDeleteBuffers(BUFFERS, stream->buffers);
    stb_vorbis_close(stream->decoder);
    rp_free(allocator, stream->workspace);
    rp_asset_release(stream->asset);
    rp_free(allocator, stream);
}

// A loop's beginning follows its end within one buffer, so there is no gap.
static int decode(rp_stream *stream, int16_t *samples) {
    int channels = (int)stream->asset->sound.channels;
    int frames = 0;
    for (bool has_wrapped = false; frames < BUFFER_FRAMES;) {
        int more = stb_vorbis_get_samples_short_interleaved(stream->decoder, channels,
                                                            &samples[(size_t)(frames * channels)],
                                                            (BUFFER_FRAMES - frames) * channels);
        if (more == 0 && (!stream->loops || has_wrapped)) {
            break;
        }
        has_wrapped = more == 0;
        if (has_wrapped) {
            stb_vorbis_seek_start(stream->decoder);
        }
        frames += more;
    }
    return frames;
}

bool rp_stream_feed(rp_stream *stream, ALuint source) {
    const rp_sound_data *sound = &stream->asset->sound;
    for (ALint played = rp_openal_get(source, AL_BUFFERS_PROCESSED); played > 0; played--) {
        alSourceUnqueueBuffers(source, 1, &(ALuint){0});
        stream->oldest = (stream->oldest + 1) % BUFFERS;
        stream->queued--;
    }
    int16_t samples[BUFFER_FRAMES * 2];
    for (int frames; stream->queued < BUFFERS && (frames = decode(stream, samples));) {
        ALuint buffer = stream->buffers[(stream->oldest + stream->queued++) % BUFFERS];
        alBufferData(buffer, rp_openal_format(sound), samples,
                     frames * (int)(sound->channels * sizeof *samples), (ALsizei)sound->rate);
        alSourceQueueBuffers(source, 1, &buffer);
    }
    return stream->queued > 0;
}
