// Building game code. The cache is PROJECT/.reprise/, with a folder for each toolchain.
//
// An object file's name holds a hash of the contents of everything that went into it, and the
// library's name a hash of its objects' names. So a file that exists is up to date, whatever the
// clocks say, and nothing needs recording besides the compiler's own list of dependencies.
#include "host/game_code.h"

#include "assets/catalog.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"
#include "host/dependencies.h"
#include "host/kept_rules.h"
#include "host/purity.h"
#include "host/toolchain.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    // While a game runs, so many files of earlier builds stay, so that undoing an edit is quick.
    SPARE_FILES = 16
};

typedef struct unit {
    const char *source;
    const char *dependency_file, *fresh_object, *object;
    uint64_t id;
    rp_process compiler;
    bool is_compiling;
} unit;

typedef struct build {
    const rp_services *services;
    rp_arena arena;
    rp_toolchain toolchain;
    const char *project, *cache, *library;
    bool cache_is_temporary;
    unit *units;
    size_t unit_count;
    struct timespec started;
    rp_buffer *messages;
    const char *running; // The library of a game that is being rebuilt. Null for a first build.
    const char *copy;    // Where a copy of the library is wanted, or null.
} build;

static const char *cache_path(build *state, uint64_t hash, const char *ending) {
    return rp_arena_format(&state->arena, "%s/%016" PRIx64 "%s", state->cache, hash, ending);
}

static rp_status write_if_missing(const build *state, const char *path, const char *text) {
    if (!path) {
        return rp_report_out_of_memory(state->services);
    }
    return rp_file_exists(state->services, path)
               ? RP_OK
               : rp_file_write(state->services, path, text, strlen(text));
}

// A project that cannot be written to is built in a temporary folder each time.
static rp_status make_cache(build *state) {
    rp_arena *arena = &state->arena;
    const char *top = rp_path_join(arena, state->project, ".reprise");
    state->cache = top ? rp_arena_format(arena, "%s/%016" PRIx64, top, state->toolchain.key) : NULL;
    if (!state->cache) {
        return rp_report_out_of_memory(state->services);
    }
    if (access(rp_folder_exists(state->services, top) ? top : state->project, W_OK) != 0) {
        state->cache = rp_folder_make_temporary(state->services, arena);
        state->cache_is_temporary = true;
        return state->cache ? RP_OK : RP_IO_FAILED;
    }
    RP_TRY(rp_folder_make(state->services, state->cache));
    return write_if_missing(state, rp_path_join(arena, top, ".gitignore"), "*\n");
}

static rp_status list_units(build *state, rp_paths sources) {
    const char *entry = rp_path_join(&state->arena, state->cache, "module.c");
    RP_TRY(write_if_missing(state, entry, "#include <reprise/module.h>\nRP_MODULE(game);\n"));
    state->units = rp_arena_zeroed(&state->arena, sources.count + 1, sizeof(unit));
    for (size_t i = 0; state->units && i <= sources.count; i++) {
        unit *next = &state->units[i];
        next->source = i < sources.count ? sources.items[i] : entry;
        next->id = rp_hash_text(next->source);
        next->dependency_file = cache_path(state, next->id, ".d");
        next->fresh_object = cache_path(state, next->id, ".new");
        if (!next->dependency_file || !next->fresh_object) {
            break;
        }
        state->unit_count++;
    }
    return state->unit_count > sources.count ? RP_OK : rp_report_out_of_memory(state->services);
}

static rp_status start_if_stale(build *state, unit *next) {
    uint64_t hash;
    if (rp_dependencies_hash(state->services, next->dependency_file, NULL, &hash)) {
        next->object = cache_path(state, hash, ".o");
        if (next->object && rp_file_exists(state->services, next->object)) {
            return RP_OK;
        }
    }
    const char *arguments[] = {"-c",  next->source, "-o",  next->fresh_object,   "-MMD",
                               "-MT", "object",     "-MF", next->dependency_file};
    RP_TRY(rp_toolchain_start(&state->toolchain, arguments, RP_COUNT(arguments), &next->compiler));
    next->is_compiling = true;
    return RP_OK;
}

static rp_status move_into_place(const build *state, const char *from, const char *to) {
    if (!to) {
        return rp_report_out_of_memory(state->services);
    }
    int error = state->services->files.replace(state->services->files.user, from, to);
    return error ? rp_file_report_unwritten(state->services, to, error) : RP_OK;
}

static rp_status finish_unit(build *state, unit *done) {
    if (!done->is_compiling) {
        return RP_OK;
    }
    done->is_compiling = false;
    rp_report_progress(state->services, "compiling file", (uint64_t)(done - state->units) + 1,
                       state->unit_count);
    if (!rp_toolchain_wait(&state->toolchain, done->compiler)) {
        rp_report_error(state->services, RP_CODE_BUILD_FAILED, rp_place_of_file(done->source),
                        "this file does not compile; the compiler's messages are above");
        return RP_BAD_INPUT;
    }
    uint64_t hash;
    if (!rp_dependencies_hash(state->services, done->dependency_file, &state->started, &hash)) {
        // A source was saved meanwhile, so give the object a name that no later build looks for.
        hash = rp_hash_pair(done->id + (uint64_t)state->started.tv_sec,
                            (uint64_t)state->started.tv_nsec);
    }
    done->object = cache_path(state, hash, ".o");
    return move_into_place(state, done->fresh_object, done->object);
}

// Goes on after a file that does not compile, so that one run shows every file's errors.
static rp_status compile_units(build *state) {
    size_t at_once = (size_t)RP_MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
    clock_gettime(CLOCK_REALTIME, &state->started);
    rp_status starting = RP_OK;
    rp_status status = RP_OK;
    for (size_t i = 0; i < state->unit_count + at_once; i++) {
        rp_status finished = i >= at_once ? finish_unit(state, &state->units[i - at_once]) : RP_OK;
        status = status == RP_OK ? finished : status;
        if (i < state->unit_count && starting == RP_OK) {
            starting = start_if_stale(state, &state->units[i]);
        }
    }
    return starting == RP_OK ? status : starting;
}

static rp_status link_units(build *state) {
    const char **arguments = rp_arena_zeroed(&state->arena, state->unit_count + 3, sizeof(char *));
    const char *fresh = rp_path_join(&state->arena, state->cache, "library.new");
    if (!arguments || !fresh) {
        return rp_report_out_of_memory(state->services);
    }
    uint64_t hash = 0;
    size_t count = 0;
    for (; count < state->unit_count; count++) {
        arguments[count] = state->units[count].object;
        hash = rp_hash_pair(hash, rp_hash_text(arguments[count]));
    }
    state->library = cache_path(state, hash, ".so");
    if (state->library && rp_file_exists(state->services, state->library)) {
        return RP_OK;
    }
    RP_TRY(rp_purity_check(state->services, state->project, arguments, count));
    arguments[count++] = "-shared";
    arguments[count++] = "-o";
    arguments[count++] = fresh;
    rp_process linker;
    RP_TRY(rp_toolchain_start(&state->toolchain, arguments, count, &linker));
    if (!rp_toolchain_wait(&state->toolchain, linker)) {
        rp_report_error(state->services, RP_CODE_BUILD_FAILED, rp_place_of_file(state->project),
                        "the game's code does not link; the linker's messages are above");
        return RP_BAD_INPUT;
    }
    return move_into_place(state, fresh, state->library);
}

static bool is_in_use(const build *state, const char *path) {
    bool used =
        strcmp(path, state->library) == 0 || (state->running && strcmp(path, state->running) == 0);
    for (const unit *each = state->units; each < state->units + state->unit_count; each++) {
        used |= strcmp(path, each->object) == 0 || strcmp(path, each->dependency_file) == 0 ||
                strcmp(path, each->source) == 0;
    }
    return used;
}

typedef struct spare_file {
    const char *path;
    int64_t written;
} spare_file;

static int compare_newest_first(const void *a, const void *b) {
    const spare_file *x = a, *y = b;
    return x->written != y->written ? RP_COMPARE(y->written, x->written) : strcmp(x->path, y->path);
}

// Removes what earlier builds left, or everything.
static void sweep_cache(build *state, bool everything) {
    const rp_files *files = &state->services->files;
    rp_paths paths = {0};
    rp_folder_find(state->services, &state->arena, state->cache, "", &paths);
    spare_file *spares = rp_arena_zeroed(&state->arena, paths.count, sizeof *spares);
    size_t count = 0;
    for (size_t i = 0; spares && i < paths.count; i++) {
        struct stat file;
        if ((everything || !is_in_use(state, paths.items[i])) && stat(paths.items[i], &file) == 0) {
            spares[count++] = (spare_file){
                paths.items[i], (int64_t)file.st_mtim.tv_sec * 1000000000 + file.st_mtim.tv_nsec};
        }
    }
    rp_sort(spares, count, sizeof *spares, compare_newest_first);
    for (size_t i = state->running && !everything ? SPARE_FILES : 0; i < count; i++) {
        files->remove(files->user, spares[i].path);
    }
    if (everything) {
        files->remove(files->user, state->cache);
    }
}

static rp_status build_in_cache(build *state, rp_paths sources, rp_game_code *code) {
    RP_TRY(list_units(state, sources));
    RP_TRY(compile_units(state));
    RP_TRY(link_units(state));
    sweep_cache(state, false);
    RP_TRY(state->copy ? rp_file_copy(state->services, state->library, state->copy) : RP_OK);
    return rp_game_code_open(state->services, state->library, state->project, code);
}

static rp_status load_packed(build *state, rp_game_code *code) {
    const char *library = rp_path_join(&state->arena, state->project, RP_PACKED_CODE);
    if (!library) {
        return rp_report_out_of_memory(state->services);
    }
    return rp_catalog_is_in(state->services, state->project) &&
                   rp_file_exists(state->services, library)
               ? rp_game_code_open(state->services, library, library, code)
               : RP_OK;
}

static rp_status build_and_load(build *state, rp_game_code *code) {
    const char *folder = rp_path_join(&state->arena, state->project, "src");
    if (!folder) {
        return rp_report_out_of_memory(state->services);
    }
    rp_paths sources;
    RP_TRY(rp_folder_find(state->services, &state->arena, folder, ".c", &sources));
    if (sources.count == 0) {
        return load_packed(state, code);
    }
    RP_TRY(rp_toolchain_find(state->services, &state->arena, &state->toolchain));
    state->toolchain.messages = state->messages;
    RP_TRY(make_cache(state));
    // Several runs of one project may start at once. Closing the folder releases the lock.
    int lock = open(state->cache, O_RDONLY | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
    }
    rp_status status = build_in_cache(state, sources, code);
    if (state->cache_is_temporary) {
        sweep_cache(state, true);
    }
    if (lock >= 0) {
        close(lock);
    }
    return status;
}

// There is no telling which version of a file the compiler read, if it was saved meanwhile. Such
// code gets a hash that no sources have.
static void check_sources(const rp_services *services, const char *folder, rp_game_code *code) {
    rp_services quiet = rp_services_quiet(services);
    uint64_t hash;
    if (rp_sources_hash(&quiet, folder, &hash) != RP_OK || hash != code->sources.hash) {
        code->sources.hash = rp_hash_pair(code->sources.hash, rp_hash_text(code->path));
        code->sources.is_whole = false;
    }
}

rp_status rp_game_code_rebuild(const rp_services *services, const char *folder, const char *running,
                               rp_buffer *messages, rp_game_code *code) {
    build state = {.services = services,
                   .arena = {.allocator = &services->allocator},
                   .project = folder,
                   .messages = messages,
                   .running = running};
    *code = (rp_game_code){0};
    rp_status status = rp_sources_read(services, folder, &code->sources);
    status = status == RP_OK ? build_and_load(&state, code) : status;
    if (status == RP_OK) {
        check_sources(services, folder, code);
    } else {
        rp_game_code_unload(code);
    }
    rp_arena_free(&state.arena);
    return status;
}

rp_status rp_game_code_export(const rp_services *services, const char *folder, const char *path) {
    build state = {.services = services,
                   .arena = {.allocator = &services->allocator},
                   .project = folder,
                   .copy = path};
    rp_game_code code = {0};
    rp_status status = build_and_load(&state, &code);
    rp_game_code_unload(&code);
    rp_arena_free(&state.arena);
    return status;
}
