// The Lua state: its memory, its budget, and how its errors become faults.
#include "base/text.h"
#include "script/budget.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CALLERS = 4,
};

// Before each block. Its size keeps the block aligned.
typedef struct block_header {
    uint64_t birth, unused;
} block_header;

uint64_t rp_lua_birth(const void *object) {
    return ((const block_header *)object - 1)->birth;
}

static void *reallocate(void *user, void *block, size_t old_size, size_t size) {
    rp_scripts *scripts = user;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    old_size = block ? old_size : 0;
    if (size == 0) {
        scripts->bytes -= old_size;
        return rp_pool_reallocate(&scripts->pool, header, sizeof *header + old_size, 0);
    }
    uint64_t limit = (uint64_t)scripts->limits.megabytes << 20;
    if (size > old_size && size - old_size > limit - scripts->bytes) {
        scripts->refused_size = size;
        scripts->steps++;
        return NULL;
    }
    scripts->refused_size = size == scripts->refused_size ? 0 : scripts->refused_size;
    header = rp_pool_reallocate(&scripts->pool, header, sizeof *header + old_size,
                                sizeof *header + size);
    scripts->is_out_of_memory = !header; // Lua collects and tries again.
    if (!header) {
        return NULL;
    }
    header->birth = block ? header->birth : scripts->blocks_made++;
    scripts->bytes += size - old_size;
    return header + 1;
}

// Finds the next call from `*level` outwards that is in one of the project's files.
static bool find_frame(lua_State *L, int *level, lua_Debug *frame) {
    // Looking up a level costs a step for each, and a stack that overflowed has very many.
    for (int tried = 0; tried < 100 && lua_getstack(L, *level, frame); tried++) {
        ++*level;
        if (lua_getinfo(L, "Sl", frame) && frame->source[0] == '@' && frame->currentline > 0) {
            return true;
        }
    }
    return false;
}

// Starts the message with its place, as Lua does, so that it keeps that through a coroutine.
_Noreturn static void raise_here(lua_State *L, const char *message) {
    int level = 0;
    lua_Debug frame;
    if (!rp_text_starts_with(message, "scripts/") && find_frame(L, &level, &frame)) {
        lua_pushfstring(L, "%s:%d: %s", frame.source + 1, frame.currentline, message);
    } else {
        lua_pushstring(L, message);
    }
    lua_error(L);
    __builtin_unreachable();
}

void rp_lua_fail(lua_State *L, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    raise_here(L, message);
}

void rp_lua_check_engine(lua_State *L) {
    rp_scripts *scripts = rp_lua_scripts(L);
    if (RP_UNLIKELY(scripts->engine_error[0])) {
        char message[sizeof scripts->engine_error];
        memcpy(message, scripts->engine_error, sizeof message);
        scripts->engine_error[0] = '\0';
        raise_here(L, message);
    }
}

static void describe_memory_limit(const rp_scripts *scripts, rp_fault_cause *cause) {
    cause->is_unrepeatable = true; // How far it got depends on what the collector had freed.
    snprintf(cause->message, sizeof cause->message,
             "scripts use more than %u MB; if they must, raise \"scripts\": {\"megabytes\"} in "
             "configs/game.json",
             scripts->limits.megabytes);
}

void rp_lua_check_limits(lua_State *L) {
    rp_scripts *scripts = rp_lua_scripts(L);
    rp_lua_charge(L, 0);
    if (scripts->refused_size) {
        describe_memory_limit(scripts, scripts->cause);
        raise_here(L, scripts->cause->message);
    }
}

static void set_place(const rp_scripts *scripts, rp_fault_cause *cause, const char *path,
                      size_t length, unsigned long line) {
    const char *slash = rp_text_ends_with(scripts->project, "/") ? "" : "/";
    snprintf(cause->file, sizeof cause->file, "%s%s%.*s", scripts->project, slash, (int)length,
             path);
    cause->line = (uint32_t)line;
}

// Lua starts most messages with "scripts/name.lua:12: ". Takes the place from that, and returns
// what follows.
static const char *take_place(const rp_scripts *scripts, rp_fault_cause *cause, const char *text) {
    const char *ending = strstr(text, ".lua:");
    char *end = NULL;
    unsigned long line = ending ? strtoul(ending + 5, &end, 10) : 0;
    bool is_cut = rp_text_starts_with(text, "...");
    if (!end || end == ending + 5 || *end != ':' ||
        !(is_cut || rp_text_starts_with(text, "scripts/"))) {
        return text;
    }
    const char *path = is_cut ? text + 3 : text;
    size_t length = (size_t)(ending + 4 - path);
    for (size_t i = 0; i < scripts->files.count; i++) {
        const char *whole = scripts->files.items[i].path;
        size_t size = strlen(whole);
        if (size >= length && (is_cut || size == length) &&
            memcmp(whole + size - length, path, length) == 0) {
            set_place(scripts, cause, whole, size, line);
            return take_place(scripts, cause, end + 1 + (end[1] == ' ')); // A coroutine adds one.
        }
    }
    return text;
}

static const char *hint_for(const char *message) {
    static const char *const hints[][2] = {
        {"(global 'io')", "; scripts have no io, since the simulation must repeat exactly"},
        {"(global 'os')", "; scripts have no os: use cx.time and cx.tick"},
        {"(global 'debug')", "; scripts have no debug library"},
        {"(global 'package')", "; scripts have no package library: use require"},
        {"(global 'load')", "; scripts cannot load code, except with require"},
        {"(global 'loadfile')", "; scripts cannot load code, except with require"},
        {"(global 'dofile')", "; scripts cannot load code, except with require"},
        {"(global 'collectgarbage')", "; scripts cannot steer or watch the collector"},
        {"yield from outside a coroutine", "; a hook cannot wait: use a timer or a field"},
    };
    for (size_t i = 0; i < RP_COUNT(hints); i++) {
        if (strstr(message, hints[i][0])) {
            return hints[i][1];
        }
    }
    return "";
}

static int describe_error(lua_State *L) {
    const rp_scripts *scripts = rp_lua_scripts(L);
    rp_fault_cause *cause = scripts->cause;
    bool has_text = lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL;
    const char *text = has_text ? luaL_tolstring(L, 1, NULL) : "an error that is not a string";
    int level = 0;
    lua_Debug frame;
    if (find_frame(L, &level, &frame)) {
        set_place(scripts, cause, frame.source + 1, frame.srclen - 1, (unsigned)frame.currentline);
    }
    text = take_place(scripts, cause, text);
    snprintf(cause->message, sizeof cause->message, "%.600s%s", text, hint_for(text));
    for (int i = 0; i < MOST_CALLERS && find_frame(L, &level, &frame); i++) {
        size_t length = strlen(cause->message);
        snprintf(cause->message + length, sizeof cause->message - length, "%s %s:%d",
                 i ? "," : "; called from", frame.short_src, frame.currentline);
    }
    return 1;
}

// Lua calls no handler for these two, so the line is not known.
static void describe_other_error(rp_scripts *scripts, int result, rp_fault_cause *cause) {
    if (result == LUA_ERRMEM && scripts->is_out_of_memory) {
        rp_world_note_failure(scripts->world);
        snprintf(cause->message, sizeof cause->message, "out of memory");
    } else if (result == LUA_ERRMEM) {
        describe_memory_limit(scripts, cause);
    } else {
        snprintf(cause->message, sizeof cause->message, "stack overflow");
    }
}

bool rp_lua_protect(rp_scripts *scripts, lua_CFunction function, void *data,
                    rp_fault_cause *cause) {
    lua_State *L = scripts->L;
    cause->file[0] = cause->message[0] = scripts->engine_error[0] = '\0';
    cause->line = 0;
    scripts->refused_size = 0;
    scripts->cause = cause;
    rp_lua_reset_budget(L);
    lua_pushcfunction(L, describe_error);
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, data);
    scripts->is_running = true;
    int result = lua_pcall(L, 1, 0, 1);
    scripts->is_running = false;
    lua_settop(L, 0);
    if (result != LUA_OK && result != LUA_ERRRUN) {
        describe_other_error(scripts, result, cause);
    }
    return result == LUA_OK;
}

// An error that the engine reports to a script becomes a Lua error. A warning gets its line.
static void intercept(void *user, const rp_diagnostic *diagnostic) {
    rp_scripts *scripts = user;
    rp_diagnostic placed = *diagnostic;
    rp_fault_cause place;
    bool is_for_script = scripts->is_running && diagnostic->code != RP_CODE_OUT_OF_MEMORY;
    if (is_for_script && diagnostic->severity == RP_SEVERITY_ERROR) {
        if (!scripts->engine_error[0]) {
            snprintf(scripts->engine_error, sizeof scripts->engine_error, "%s",
                     diagnostic->message);
        }
        return;
    }
    int level = 0;
    lua_Debug frame;
    if (is_for_script && !placed.place.file && find_frame(scripts->L, &level, &frame)) {
        set_place(scripts, &place, frame.source + 1, frame.srclen - 1, (unsigned)frame.currentline);
        placed.place = (rp_place){place.file, place.line, 1};
    }
    scripts->reporter.report(scripts->reporter.user, &placed);
}

static void pass_progress(void *user, const char *work, uint64_t done, uint64_t total) {
    const rp_reporter *reporter = &((const rp_scripts *)user)->reporter;
    if (reporter->progress) {
        reporter->progress(reporter->user, work, done, total);
    }
}

void *rp_lua_keep(lua_State *L, size_t count, size_t size) {
    void *kept = rp_arena_zeroed(&rp_lua_scripts(L)->arena, count, size);
    if (!kept) {
        rp_world_note_failure(rp_lua_world(L));
        rp_lua_fail(L, "out of memory");
    }
    return kept;
}

const char *rp_lua_keep_text(lua_State *L, const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(rp_lua_keep(L, 1, size), text, size);
}

void rp_lua_define_class(lua_State *L, const char *name, const luaL_Reg *functions) {
    luaL_newmetatable(L, name);
    luaL_setfuncs(L, functions, 0);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
}

static int open_all(lua_State *L) {
    rp_lua_open_budget(L);
    rp_lua_open_library(L);
    rp_lua_open_entities(L);
    rp_lua_open_vectors(L);
    rp_lua_open_records(L);
    rp_lua_open_lists(L);
    rp_lua_open_field_makers(L);
    rp_lua_open_context(L);
    return 0;
}

rp_status rp_lua_create(rp_scripts *scripts) {
    scripts->reporter = scripts->services->reporter;
    rp_sim_set_reporter(scripts->sim, (rp_reporter){intercept, scripts, pass_progress});
    scripts->pool.allocator = &scripts->services->allocator;
    scripts->L = lua_newstate(reallocate, scripts);
    if (!scripts->L) {
        return rp_report_out_of_memory(scripts->services);
    }
    *(rp_scripts **)lua_getextraspace(scripts->L) = scripts;
    rp_fault_cause cause;
    return rp_lua_protect(scripts, open_all, NULL, &cause)
               ? RP_OK
               : rp_report_out_of_memory(scripts->services);
}

void rp_lua_destroy(rp_scripts *scripts) {
    if (scripts->L) {
        lua_close(scripts->L);
    }
    rp_pool_empty(&scripts->pool);
    if (scripts->reporter.report) {
        rp_sim_set_reporter(scripts->sim, scripts->reporter);
    }
}
