// Finding and starting the compiler.
#include "host/toolchain.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/installation.h"
#include "base/report.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_WORDS = 64
};

// The three flags from -fwrapv on take away ways for results to depend on the optimiser.
static const char common_flags[] =
    "-std=gnu17 -fvisibility=hidden -fwrapv -fno-strict-aliasing -fno-delete-null-pointer-checks "
    "-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers "
    "-Werror=implicit-function-declaration -Werror=incompatible-pointer-types "
    "-Werror=int-conversion";

// The last two let a fault be traced to its line, and keep a huge local from skipping the stack's
// end.
static const char native_flags[] =
    "-g -fPIC -fno-plt -fno-optimize-sibling-calls -fstack-clash-protection " RP_GAME_FLAGS;

static const char web_flags[] = "-ffp-contract=off -fno-math-errno";

const char *rp_program_path(rp_arena *arena) {
    char path[PATH_MAX];
    ssize_t length = readlink("/proc/self/exe", path, sizeof path);
    return length > 0 ? rp_arena_text(arena, path, (size_t)length) : NULL;
}

// Beside the engine if it was installed, or else in the checkout that it was built from.
static const char *find_headers(rp_arena *arena) {
    const char *folder = rp_installed_path(arena, "include/reprise");
    return folder ? rp_path_folder(arena, folder) : RP_CHECKOUT_HEADERS;
}

static bool add_word(rp_toolchain *toolchain, const char *word) {
    if (!word || toolchain->word_count == MOST_WORDS) {
        return false;
    }
    toolchain->words[toolchain->word_count++] = word;
    toolchain->key = rp_hash_pair(toolchain->key, rp_hash_text(word));
    return true;
}

static bool add_words(rp_toolchain *toolchain, const char *text) {
    for (size_t length; *(text += strspn(text, " ")); text += length) {
        length = strcspn(text, " ");
        if (!add_word(toolchain, rp_arena_text(toolchain->arena, text, length))) {
            return false;
        }
    }
    return true;
}

static rp_status put_together(const rp_services *services, rp_arena *arena, const char *compiler,
                              const char *flags, rp_toolchain *toolchain) {
    *toolchain = (rp_toolchain){.services = services,
                                .arena = arena,
                                .words = rp_arena_zeroed(arena, MOST_WORDS, sizeof(char *))};
    bool found = toolchain->words && add_words(toolchain, compiler) &&
                 add_words(toolchain, common_flags) && add_words(toolchain, flags) &&
                 add_word(toolchain, "-I") && add_word(toolchain, find_headers(arena));
    return found ? RP_OK : rp_report_out_of_memory(services);
}

static const char *named_in(const char *variable, const char *usual) {
    const char *chosen = getenv(variable);
    return chosen && chosen[strspn(chosen, " ")] ? chosen : usual;
}

rp_status rp_toolchain_find(const rp_services *services, rp_arena *arena, rp_toolchain *toolchain) {
    return put_together(services, arena, named_in("CC", RP_GAME_COMPILER), native_flags, toolchain);
}

rp_status rp_toolchain_find_for_web(const rp_services *services, rp_arena *arena,
                                    rp_toolchain *toolchain) {
    return put_together(services, arena, named_in("EMCC", "emcc"), web_flags, toolchain);
}

rp_status rp_toolchain_start(const rp_toolchain *toolchain, const char *const *arguments,
                             size_t count, rp_process *process) {
    const char **command =
        rp_arena_zeroed(toolchain->arena, toolchain->word_count + count + 1, sizeof *command);
    if (!command) {
        return rp_report_out_of_memory(toolchain->services);
    }
    memcpy(command, toolchain->words, toolchain->word_count * sizeof *command);
    memcpy(command + toolchain->word_count, arguments, count * sizeof *command);
    int error = toolchain->messages ? rp_process_start_kept(command, process)
                                    : rp_process_start(command, process);
    if (error) {
        rp_report_error(toolchain->services, RP_CODE_BUILD_FAILED, RP_NOWHERE,
                        "cannot run the C compiler \"%s\": %s; install it, or name another in %s",
                        command[0], strerror(error), strstr(command[0], "emcc") ? "EMCC" : "CC");
    }
    return error ? RP_BAD_INPUT : RP_OK;
}

bool rp_toolchain_wait(const rp_toolchain *toolchain, rp_process process) {
    return (toolchain->messages ? rp_process_wait_kept(process, toolchain->messages)
                                : rp_process_wait(process)) == 0;
}
