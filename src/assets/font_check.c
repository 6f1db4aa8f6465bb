// Checking that a TrueType file holds the tables that it lists.
#include "assets/codec.h"

#include <string.h>

static uint32_t big_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

const char *rp_font_problem(rp_bytes font) {
    const uint8_t *bytes = font.bytes;
    if (font.size < 12 || (memcmp(bytes, "\0\1\0\0", 4) != 0 && memcmp(bytes, "true", 4) != 0 &&
                           memcmp(bytes, "OTTO", 4) != 0)) {
        return "it is not a TrueType font";
    }
    size_t count = big_endian(bytes + 4, 2);
    if (12 + 16 * count > font.size) {
        return "it is cut short";
    }
    for (const uint8_t *entry = bytes + 12; entry < bytes + 12 + 16 * count; entry += 16) {
        if ((uint64_t)big_endian(entry + 8, 4) + big_endian(entry + 12, 4) > font.size) {
            return "it is cut short";
        }
    }
    return NULL;
}
