// Finding assignments to upvalues, which Lua has no way to intercept, in a function's compiled
// form. The layout is that of lua_dump in Lua 5.4. The bytes are Lua's own, and so are trusted.
#include "base/buffer.h"
#include "script/budget.h"

_Static_assert(LUA_VERSION_NUM == 504, "This file reads Lua 5.4's bytecode");

enum {
    HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number),
    OPERATION_SETUPVAL = 10,
    MOST_UPVALUES = 256,
    ABSOLUTE_LINE = -0x80,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 19,
    CONSTANT_SHORT_TEXT = 4,
    CONSTANT_LONG_TEXT = 20,
};

// For each upvalue of a function, a line on which it is assigned to, or 0.
typedef struct writes {
    uint32_t lines[MOST_UPVALUES];
    const uint8_t *sources; ///< Three bytes for each: whether it is a local, its index, its kind.
    size_t count;
} writes;

static size_t read_size(rp_reader *reader) {
    size_t size = 0;
    for (uint8_t byte = 0; !(byte & 0x80) && !reader->failed;) {
        byte = rp_reader_u8(reader);
        size = size << 7 | (byte & 0x7f);
    }
    return size;
}

static void skip_text(rp_reader *reader) {
    size_t size = read_size(reader);
    rp_reader_take(reader, size ? size - 1 : 0, 1);
}

static void skip_constants(rp_reader *reader) {
    for (size_t left = read_size(reader); left > 0; left--) {
        uint8_t kind = rp_reader_u8(reader);
        if (kind == CONSTANT_INTEGER || kind == CONSTANT_FLOAT) {
            rp_reader_take(reader, 1,
                           kind == CONSTANT_FLOAT ? sizeof(lua_Number) : sizeof(lua_Integer));
        } else if (kind == CONSTANT_SHORT_TEXT || kind == CONSTANT_LONG_TEXT) {
            skip_text(reader);
        }
    }
}

static void skip_names(rp_reader *reader) {
    for (size_t locals = read_size(reader); locals > 0; locals--) {
        skip_text(reader);
        read_size(reader);
        read_size(reader);
    }
    for (size_t upvalues = read_size(reader); upvalues > 0; upvalues--) {
        skip_text(reader);
    }
}

// Each instruction has the change of line since the last, or else a whole line in a second list.
static void read_lines(rp_reader *reader, const char *code, size_t line, writes *found) {
    size_t count = read_size(reader);
    const int8_t *changes = rp_reader_take(reader, count, 1);
    read_size(reader);
    for (size_t at = 0; changes && at < count; at++) {
        if (changes[at] == ABSOLUTE_LINE) {
            read_size(reader);
            line = read_size(reader);
        } else {
            line += (size_t)changes[at];
        }
        uint32_t instruction;
        memcpy(&instruction, code + at * sizeof instruction, sizeof instruction);
        if ((instruction & 0x7f) == OPERATION_SETUPVAL && !found->lines[instruction >> 16 & 0xff]) {
            found->lines[instruction >> 16 & 0xff] = (uint32_t)line;
        }
    }
}

// It recurses no deeper than Lua's compiler did.
static void read_function(rp_reader *reader, writes *found) {
    *found = (writes){0};
    skip_text(reader);
    size_t first_line = read_size(reader);
    read_size(reader);
    rp_reader_take(reader, 3, 1);
    const char *code = rp_reader_take(reader, read_size(reader), sizeof(uint32_t));
    skip_constants(reader);
    found->count = read_size(reader);
    found->sources = rp_reader_take(reader, found->count, 3);
    for (size_t left = read_size(reader); left > 0; left--) {
        writes inner;
        read_function(reader, &inner);
        for (size_t i = 0; i < inner.count; i++) {
            const uint8_t *source = &inner.sources[3 * i];
            if (!source[0] && !found->lines[source[1]]) {
                found->lines[source[1]] = inner.lines[i];
            }
        }
    }
    read_lines(reader, code, first_line, found);
    skip_names(reader);
}

static int append(lua_State *L, const void *bytes, size_t size, void *buffer) {
    (void)L;
    rp_buffer_append(buffer, bytes, size);
    return 0;
}

void rp_lua_refuse_upvalue_writes(lua_State *L) {
    rp_buffer dump = {.allocator = &rp_lua_scripts(L)->services->allocator};
    lua_dump(L, append, &dump, false);
    writes found = {0};
    bool failed = dump.failed;
    if (!failed) {
        rp_reader reader = {.next = dump.bytes + HEADER_SIZE, .left = dump.size - HEADER_SIZE};
        read_function(&reader, &found);
        assert(!reader.failed && reader.left == 0);
    }
    rp_buffer_free(&dump);
    if (failed) {
        rp_lua_fail(L, "out of memory");
    }
    for (size_t i = 0; i < found.count; i++) {
        if (found.lines[i] && !rp_lua_is_step_count(L, (int)i + 1)) {
            lua_Debug about;
            lua_pushvalue(L, -1);
            lua_getinfo(L, ">S", &about);
            rp_lua_fail(L,
                        "%s:%u: a function that hooks can reach cannot set %s, a local that "
                        "outlives the call: " RP_DECLARE_A_FIELD,
                        about.source + 1, found.lines[i], lua_getupvalue(L, -1, (int)i + 1));
        }
    }
}
