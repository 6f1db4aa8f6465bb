// Finding loaded ELF files, and asking addr2line about them.
#include "base/symbols.h"

#include "base/memory.h"
#include "base/process.h"
#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_ADDRESSES = 16,
    OPTION_COUNT = 4,
};

typedef struct search {
    uintptr_t address;
    rp_loaded_code found;
} search;

static int look_in(struct dl_phdr_info *info, size_t size, void *user) {
    (void)size;
    search *state = user;
    rp_loaded_code code = {info->dlpi_name, info->dlpi_addr, UINTPTR_MAX, 0};
    bool holds = false;
    for (size_t i = 0; i < info->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &info->dlpi_phdr[i];
        uintptr_t begin = info->dlpi_addr + segment->p_vaddr;
        uintptr_t end = begin + segment->p_memsz;
        holds |= segment->p_type == PT_LOAD && state->address >= begin && state->address < end;
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X)) {
            code.begin = RP_MIN(code.begin, begin);
            code.end = RP_MAX(code.end, end);
        }
    }
    state->found = holds ? code : state->found;
    return holds;
}

rp_loaded_code rp_loaded_code_at(uintptr_t address) {
    search state = {.address = address};
    dl_iterate_phdr(look_in, &state);
    return state.found;
}

// Starts a program, and returns what it prints. Null on failure.
static FILE *start_reading(const char *const *arguments, rp_process *process) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return NULL;
    }
    pid_t id = 0;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        error =
            posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) ||
            posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0) ||
            posix_spawnp(&id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close(ends[1]);
    process->id = error ? 0 : id;
    FILE *output = error ? NULL : fdopen(ends[0], "r");
    if (!output) {
        close(ends[0]);
    }
    return output;
}

static bool is_library_header(const char *path) {
    static const char *const folders[] = {"/include/reprise/", "/usr/include/", "/lib/gcc/",
                                          "/lib/clang/"};
    for (size_t i = 0; i < RP_COUNT(folders); i++) {
        if (strstr(path, folders[i])) {
            return true;
        }
    }
    return false;
}

static const char *from_working_folder(const char *path) {
    char folder[PATH_MAX];
    return getcwd(folder, sizeof folder) && rp_text_starts_with(path, folder) &&
                   path[strlen(folder)] == '/'
               ? path + strlen(folder) + 1
               : path;
}

// Each line is FILE:LINE, perhaps with a remark after it, and has "?" for what is not known.
static bool read_place(FILE *output, char *file, size_t file_size, uint32_t *line) {
    for (char text[PATH_MAX + 64]; fgets(text, sizeof text, output);) {
        char *colon = strrchr(text, ':');
        unsigned long number = colon ? strtoul(colon + 1, NULL, 10) : 0;
        if (number > 0 && text[0] != '?' && !is_library_header(text)) {
            *colon = '\0';
            snprintf(file, file_size, "%s", from_working_folder(text));
            *line = (uint32_t)number;
            return true;
        }
    }
    return false;
}

bool rp_find_source_line(const rp_loaded_code *code, const uintptr_t *frames, size_t count,
                         char *file, size_t file_size, uint32_t *line) {
    char program[32];
    snprintf(program, sizeof program, "/proc/%d/exe", (int)getpid());
    const char *arguments[OPTION_COUNT + MOST_ADDRESSES + 1] = {
        "addr2line", "--inlines", "-e", code->path && code->path[0] ? code->path : program};
    char addresses[MOST_ADDRESSES][20];
    size_t used = 0;
    for (size_t i = 0; i < count && used < MOST_ADDRESSES; i++) {
        if (frames[i] >= code->begin && frames[i] < code->end) {
            snprintf(addresses[used], sizeof *addresses, "0x%" PRIxPTR, frames[i] - code->base);
            arguments[OPTION_COUNT + used] = addresses[used];
            used++;
        }
    }
    rp_process process = {0};
    FILE *output = used ? start_reading(arguments, &process) : NULL;
    bool is_found = output && read_place(output, file, file_size, line);
    if (output) {
        fclose(output);
    }
    if (process.id) {
        rp_process_wait(process);
    }
    return is_found;
}
