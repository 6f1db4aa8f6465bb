// WAV files: whole numbers of 8 to 32 bits, floats, A-law and mu-law, with any number of channels.
#include "cook/importer/readers.h"
#include "reprise/math.h"

enum {
    PCM = 1,
    FLOAT = 3,
    A_LAW = 6,
    MU_LAW = 7,
    EXTENSIBLE = 0xfffe,
    CHANNEL_LIMIT = 32,
};

typedef struct wave {
    uint32_t encoding, channels, rate;
    uint32_t sample_size; ///< In bytes.
    uint32_t speakers;    ///< A bit for each channel's place, or 0.
    rp_bytes data;
} wave;

static uint32_t little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static void read_format(rp_source *source, const uint8_t *bytes, size_t size, wave *w) {
    if (size < 16) {
        rp_source_fail(source, "it is cut short");
    }
    w->encoding = little_endian(bytes, 2);
    w->channels = little_endian(bytes + 2, 2);
    w->rate = little_endian(bytes + 4, 4);
    w->sample_size = (little_endian(bytes + 14, 2) + 7) / 8;
    if (w->encoding == EXTENSIBLE && size >= 26) {
        w->speakers = little_endian(bytes + 20, 4);
        w->encoding = little_endian(bytes + 24, 2);
    }
    bool is_known = w->encoding == PCM ? w->sample_size >= 1 && w->sample_size <= 4
                    : w->encoding == FLOAT
                        ? w->sample_size == 4 || w->sample_size == 8
                        : (w->encoding == A_LAW || w->encoding == MU_LAW) && w->sample_size == 1;
    if (!is_known) {
        rp_source_fail(source,
                       "its samples have encoding %u with %u bits; save it as PCM or as Ogg Vorbis",
                       w->encoding, little_endian(bytes + 14, 2));
    }
    if (w->channels < 1 || w->channels > CHANNEL_LIMIT) {
        rp_source_fail(source, "it has %u channels", w->channels);
    }
}

static wave read_chunks(rp_source *source) {
    const uint8_t *bytes = source->contents.bytes;
    size_t size = source->contents.size;
    if (size < 12 || memcmp(bytes, "RIFF", 4) != 0 || memcmp(bytes + 8, "WAVE", 4) != 0) {
        rp_source_fail(source, "it is not a WAV file");
    }
    wave w = {0};
    for (size_t at = 12; at + 8 <= size;) {
        size_t stated = little_endian(bytes + at + 4, 4), there = RP_MIN(stated, size - at - 8);
        if (memcmp(bytes + at, "fmt ", 4) == 0) {
            read_format(source, bytes + at + 8, there, &w);
        } else if (memcmp(bytes + at, "data", 4) == 0 && !w.data.bytes) {
            w.data = (rp_bytes){bytes + at + 8, there};
            // A program that wrote to a pipe could not know the size, and states a huge one.
            if (there < stated && stated < INT32_MAX - 0xffff) {
                rp_source_warn(source, "the sound is cut short, so its end is missing");
            }
        }
        at += 8 + stated + stated % 2;
    }
    if (!w.channels || !w.sample_size || w.data.size < (size_t)w.channels * w.sample_size) {
        rp_source_fail(source, "it has no samples");
    }
    return w;
}

static int expand_mu_law(uint8_t byte) {
    int bits = byte ^ 0xff, size = ((((bits & 15) << 3) + 0x84) << (bits >> 4 & 7)) - 0x84;
    return bits & 0x80 ? -size : size;
}

static int expand_a_law(uint8_t byte) {
    int bits = byte ^ 0x55, exponent = bits >> 4 & 7, base = (bits & 15) << 4;
    int size = exponent ? (base + 0x108) << (exponent - 1) : base + 8;
    return bits & 0x80 ? size : -size;
}

/// On the scale of 16 bits.
static double sample_at(const wave *w, size_t index) {
    const uint8_t *bytes = (const uint8_t *)w->data.bytes + index * w->sample_size;
    if (w->encoding == FLOAT) {
        float narrow = 0;
        double wide = 0;
        memcpy(w->sample_size == 4 ? (void *)&narrow : (void *)&wide, bytes, w->sample_size);
        double sum = narrow + wide;
        return rp_is_nan_f64(sum) ? 0 : rp_clamp_f64(sum, -1, 1) * 32768;
    }
    if (w->sample_size == 1) {
        return w->encoding == PCM     ? (*bytes - 128) * 256
               : w->encoding == A_LAW ? expand_a_law(*bytes)
                                      : expand_mu_law(*bytes);
    }
    return (int32_t)(little_endian(bytes, w->sample_size) << (32 - 8 * w->sample_size)) / 65536.0;
}

/// How much of each channel goes to the left and to the right. Each side adds up to at most 1.
static void plan_mix(const wave *w, double gains[][2]) {
    // From the lowest bit of `speakers`: left, right, centre or low-frequency effects.
    static const char sides[] = "LRCELRLRCLRCLCRLCR";
    uint32_t speakers = w->channels <= 2 ? 3 : w->speakers ? w->speakers : UINT32_MAX;
    speakers = w->channels == 4 && !w->speakers ? 0x33 : speakers;
    double sums[2] = {0};
    for (uint32_t i = 0; i < w->channels; i++, speakers &= speakers - 1) {
        size_t place = speakers ? (size_t)__builtin_ctz(speakers) : SIZE_MAX;
        int side = place < sizeof sides - 1 ? sides[place] : 'C';
        double gain = place < 2 ? 1 : side == 'E' ? 0 : 0.707;
        sums[0] += gains[i][0] = side == 'R' ? 0 : gain;
        sums[1] += gains[i][1] = side == 'L' ? 0 : gain;
    }
    for (uint32_t i = 0; i < w->channels * 2; i++) {
        gains[i / 2][i % 2] /= rp_max_f64(1, sums[i % 2]);
    }
}

rp_sound_data rp_read_wave(rp_source *source) {
    wave w = read_chunks(source);
    double gains[CHANNEL_LIMIT][2] = {0};
    plan_mix(&w, gains);
    uint32_t channels = RP_MIN(w.channels, 2);
    size_t frames = w.data.size / w.channels / w.sample_size;
    int16_t *samples = RP_TAKE(source, int16_t, frames * channels);
    for (size_t frame = 0; frame < frames; frame++) {
        double sides[2] = {0};
        for (uint32_t i = 0; i < w.channels; i++) {
            double sample = sample_at(&w, frame * w.channels + i);
            sides[0] += sample * gains[i][0];
            sides[1] += sample * gains[i][1];
        }
        for (uint32_t i = 0; i < channels; i++) {
            samples[frame * channels + i] =
                (int16_t)rp_round_f64(rp_clamp_f64(sides[i], INT16_MIN, INT16_MAX));
        }
    }
    return (rp_sound_data){w.rate, channels, frames, samples, {0}};
}
