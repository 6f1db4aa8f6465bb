// Ogg Vorbis files, through stb_vorbis.
#include "cook/importer/readers.h"

#define STB_VORBIS_HEADER_ONLY
#include <stb_vorbis.h>

enum {
    LONGEST_DECODED = 10, ///< In seconds.
    BATCH = 4096,         ///< In frames.
};

/// Whether its pages lead to one that is marked as the last. The decoder just stops where they do.
static bool is_whole(rp_bytes file) {
    rp_reader reader = {file.bytes, file.size, false};
    for (const uint8_t *header; (header = rp_reader_take(&reader, 27, 1));) {
        const uint8_t *sizes = rp_reader_take(&reader, header[26], 1);
        for (size_t i = 0; sizes && i < header[26]; i++) {
            rp_reader_take(&reader, sizes[i], 1);
        }
        if (memcmp(header, "OggS", 4) != 0 || header[5] & 4) {
            return !reader.failed && memcmp(header, "OggS", 4) == 0;
        }
    }
    return false;
}

rp_sound_data rp_read_vorbis(rp_source *source) {
    rp_bytes file = source->contents;
    int error = 0;
    stb_vorbis *vorbis = stb_vorbis_open_memory(file.bytes, (int)file.size, &error, NULL);
    if (!vorbis) {
        bool is_opus = memmem(file.bytes, RP_MIN(file.size, 64), "OpusHead", 8);
        rp_source_fail(source, is_opus ? "it holds Opus; save it as Ogg Vorbis"
                                       : "it is damaged, or is not Ogg Vorbis");
    }
    stb_vorbis_info info = stb_vorbis_get_info(vorbis);
    int channels = RP_MIN(info.channels, 2);
    rp_sound_data sound = {.rate = info.sample_rate, .channels = (uint32_t)channels};
    // Even a long one is decoded to its end, so that a game streams only what is known to decode.
    rp_buffer samples = {.allocator = &source->services.allocator};
    bool is_long = false;
    short batch[BATCH * 2];
    for (int count; (count = stb_vorbis_get_samples_short_interleaved(vorbis, channels, batch,
                                                                      BATCH * channels)) > 0;) {
        sound.frames += (uint64_t)count;
        is_long = sound.frames > (uint64_t)sound.rate * LONGEST_DECODED;
        rp_buffer_append(&samples, batch, is_long ? 0 : sizeof *batch * count * channels);
    }
    if (sound.frames == 0) {
        rp_source_fail(source, "it has no samples");
    }
    if (stb_vorbis_get_error(vorbis) != VORBIS__no_error || !is_whole(file)) {
        rp_source_warn(source, "the sound is damaged or cut short, so its end is missing");
    }
    stb_vorbis_close(vorbis);
    if (is_long) {
        sound.vorbis = file;
    } else {
        sound.samples = (const int16_t *)samples.bytes;
    }
    return sound;
}
