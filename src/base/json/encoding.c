// From the bytes that editors save to valid UTF-8.
#include "base/json/parse.h"

static bool starts_with(const rp_json_document *document, const char *bytes, size_t size) {
    return document->size >= size && memcmp(document->source, bytes, size) == 0;
}

static char *put_utf8(char *to, uint32_t code) {
    if (code < 0x80) {
        *to++ = (char)code;
        return to;
    }
    int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *to++ = (char)(0xff80u >> following | code >> 6 * following);
    while (following-- > 0) {
        *to++ = (char)(0x80 | (code >> 6 * following & 0x3f));
    }
    return to;
}

static uint32_t unit_at(const char *at, bool big_endian) {
    return (uint32_t)(uint8_t)at[!big_endian] << 8 | (uint8_t)at[big_endian];
}

static bool convert_utf16(rp_json_document *document, bool big_endian) {
    char *converted = rp_arena_allocate(&document->arena, document->size / 2 * 3);
    if (!converted) {
        return rp_json_out_of_memory(document);
    }
    char *to = converted;
    const char *from = document->source;
    const char *end = from + document->size;
    from += unit_at(from, big_endian) == 0xfeff ? 2 : 0;
    for (; end - from >= 2; from += 2) {
        uint32_t code = unit_at(from, big_endian);
        if ((code & 0xf800) == 0xd800) {
            uint32_t low = end - from >= 4 ? unit_at(from + 2, big_endian) : 0;
            if (code >= 0xdc00 || (low & 0xfc00) != 0xdc00) {
                break;
            }
            code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
            from += 2;
        }
        to = put_utf8(to, code);
    }
    document->source = converted;
    document->size = (size_t)(to - converted);
    if (from != end) {
        rp_json_error(document, (uint32_t)document->size, RP_CODE_BAD_ENCODING,
                      "the file looks like UTF-16, but has half a character here");
    }
    return from == end;
}

size_t rp_json_character_length(const uint8_t *at, size_t left) {
    if (at[0] < 0x80) {
        return at[0] != 0;
    }
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    if (at[0] < 0xc2 || at[0] > 0xf4 || length > left) {
        return 0;
    }
    // These limits keep out overlong forms, surrogates and everything past U+10FFFF.
    uint8_t lowest = at[0] == 0xe0 ? 0xa0 : at[0] == 0xf0 ? 0x90 : 0x80;
    uint8_t highest = at[0] == 0xed ? 0x9f : at[0] == 0xf4 ? 0x8f : 0xbf;
    bool fine = at[1] >= lowest && at[1] <= highest;
    for (size_t i = 2; i < length; i++) {
        fine &= (at[i] & 0xc0) == 0x80;
    }
    return fine ? length : 0;
}

enum {
    BLOCK = 64
};

static bool is_plain_ascii(const uint8_t *block) {
    uint8_t seen = 0;
    for (int i = 0; i < BLOCK; i++) {
        seen |= (uint8_t)(block[i] | (block[i] - 1));
    }
    return seen < 0x80;
}

static size_t valid_prefix(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    while (at < size) {
        if (size - at >= BLOCK && is_plain_ascii(bytes + at)) {
            at += BLOCK;
            continue;
        }
        for (size_t end = RP_MIN(at + BLOCK, size); at < end;) {
            size_t length = rp_json_character_length(bytes + at, size - at);
            if (length == 0) {
                return at;
            }
            at += length;
        }
    }
    return size;
}

bool rp_json_decode(rp_json_document *document) {
    if (starts_with(document, "\xff\xfe\0\0", 4) || starts_with(document, "\0\0\xfe\xff", 4)) {
        rp_json_error(document, 0, RP_CODE_BAD_ENCODING, "the file is UTF-32; save it as UTF-8");
        return false;
    }
    // JSON starts with an ASCII character, so a zero byte beside it gives UTF-16 away.
    const char *first = document->source;
    bool has_zero = document->size >= 2 && (first[0] == '\0') != (first[1] == '\0');
    bool big_endian = starts_with(document, "\xfe\xff", 2) || (has_zero && first[0] == '\0');
    if ((big_endian || has_zero || starts_with(document, "\xff\xfe", 2)) &&
        !convert_utf16(document, big_endian)) {
        return false;
    }
    while (starts_with(document, "\xef\xbb\xbf", 3)) {
        document->source += 3;
        document->size -= 3;
    }
    const uint8_t *bytes = (const uint8_t *)document->source;
    size_t valid = valid_prefix(bytes, document->size);
    if (valid == document->size) {
        return true;
    }
    if (bytes[valid] == 0) {
        rp_json_error(document, (uint32_t)valid, RP_CODE_BAD_ENCODING,
                      "a NUL byte cannot stand in JSON; the file is damaged, or is not text");
    } else {
        rp_json_error(document, (uint32_t)valid, RP_CODE_BAD_ENCODING,
                      "byte 0x%02X is not valid UTF-8 here; save the file as UTF-8", bytes[valid]);
    }
    return false;
}
