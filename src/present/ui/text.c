// Decoding UTF-8, breaking it into lines, and placing its letters.
#include "present/ui/text.h"

#include "base/memory.h"

enum {
    REPLACEMENT_CHARACTER = 0xfffd,
    LAST_CHARACTER = 0x10ffff,
};

// Text that was measured must fit in what it measured, after a change of units.
#define LEEWAY 1e-3f

/// A broken sequence is a replacement character, and never takes the terminator with it.
static uint32_t take_character(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t first = (unsigned char)*(*text)++;
    if (first < 0x80) {
        return RP_MAX(first, ' ');
    }
    if (first < 0xc0 || first >= 0xf8) {
        return REPLACEMENT_CHARACTER;
    }
    int more = 1 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t character = first & (0x3fu >> more);
    for (int i = 0; i < more; i++) {
        if (((unsigned char)**text & 0xc0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        character = character << 6 | ((unsigned char)*(*text)++ & 0x3f);
    }
    bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    return character < smallest[more] || character > LAST_CHARACTER || is_surrogate
               ? REPLACEMENT_CHARACTER
               : character;
}

typedef struct line {
    const char *end;
    const char *next; ///< Null after the last.
    float width;
} line;

// Breaks at the last space or hyphen that fits, and otherwise between letters. The spaces at a
// break belong to neither line.
static line break_line(const rp_text_block *block, const char *start) {
    line at_break = {0};
    rp_letter before = {0};
    float width = 0;
    const char *at = start;
    while (*at && *at != '\n') {
        const char *letter_start = at;
        uint32_t character = take_character(&at);
        rp_letter letter = rp_font_letter(block->font, character);
        float wider = width + rp_letter_kerning(before, letter) + letter.advance;
        if (character == ' ') {
            bool goes_on = at_break.next == letter_start;
            at_break = goes_on ? (line){at_break.end, at, at_break.width}
                               : (line){letter_start, at, width};
        } else if (block->width > 0 && wider > block->width + LEEWAY && letter_start > start) {
            return at_break.next && at_break.end > start
                       ? at_break
                       : (line){letter_start, letter_start, width};
        } else if (character == '-' && at_break.next != letter_start && letter_start > start) {
            at_break = (line){at, at, wider};
        }
        width = wider;
        before = letter;
    }
    return (line){at, *at ? at + 1 : NULL, width};
}

rp_vec2 rp_text_measure(rp_text_block block) {
    rp_vec2 size = {0};
    for (const char *at = block.text; at;) {
        line taken = break_line(&block, at);
        size = (rp_vec2){RP_MAX(size.x, taken.width), size.y + 1};
        at = taken.next;
    }
    return size;
}

void rp_text_set(rp_text_block block, void (*place)(void *user, rp_letter letter, rp_vec2 pen),
                 void *user) {
    float above = block.pivot.y > 0 ? block.pivot.y * rp_text_measure(block).y : 0;
    rp_vec2 pen = {0, rp_font_ascent(block.font) - above};
    for (const char *at = block.text; at; pen.y++) {
        line taken = break_line(&block, at);
        pen.x = -block.pivot.x * taken.width;
        for (rp_letter before = {0}; at < taken.end;) {
            rp_letter letter = rp_font_letter(block.font, take_character(&at));
            pen.x += rp_letter_kerning(before, letter);
            place(user, letter, pen);
            pen.x += letter.advance;
            before = letter;
        }
        at = taken.next;
    }
}
