// Escaping strings.
#include "base/json/write.h"

#include "base/json/parse.h"

static void put_escape(rp_buffer *buffer, char byte) {
    static const char escaped[] = "\"\\\b\f\n\r\t";
    const char *known = strchr(escaped, byte);
    if (known) {
        rp_buffer_format(buffer, "\\%c", "\"\\bfnrt"[known - escaped]);
    } else if ((uint8_t)byte < 0x80) {
        rp_buffer_format(buffer, "\\u%04x", (unsigned)byte);
    } else {
        rp_buffer_append_text(buffer, "\ufffd");
    }
}

void rp_json_put_string(rp_buffer *buffer, const char *text) {
    rp_buffer_append(buffer, "\"", 1);
    const char *end = text + strlen(text);
    const char *plain = text;
    while (text < end) {
        uint8_t byte = (uint8_t)*text;
        size_t length = byte >= 0x20 && byte != '"' && byte != '\\' && byte != 0x7f;
        if (byte >= 0x80) {
            length = rp_json_character_length((const uint8_t *)text, (size_t)(end - text));
        }
        if (length == 0) {
            rp_buffer_append(buffer, plain, (size_t)(text - plain));
            put_escape(buffer, *text);
            plain = ++text;
        }
        text += length;
    }
    rp_buffer_append(buffer, plain, (size_t)(text - plain));
    rp_buffer_append(buffer, "\"", 1);
}
