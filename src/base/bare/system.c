// In place of linux/, for a system on which the engine only plays a game that is linked into it. No
// crash is trapped there, and no library or other file of the engine is loaded.
#include "base/installation.h"
#include "base/library.h"
#include "base/symbols.h"
#include "base/traps.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

void rp_traps_install(void) {
}

bool rp_trap_run(const rp_watchdog *watchdog, void (*body)(void *data), void *data,
                 rp_trapped *trapped) {
    body(data);
    return true;
}

bool rp_trap_foretell(rp_trap_kind kind, const char *detail) {
    return false;
}

void rp_trap_pass_on(const rp_trapped *trapped) {
}

rp_trap *rp_traps_suspend(void) {
    return NULL;
}

void rp_traps_resume(rp_trap *suspended) {
}

void rp_trap_probe_stack(void) {
}

bool rp_debugger_is_attached(void) {
    return false;
}

rp_loaded_code rp_loaded_code_at(uintptr_t address) {
    return (rp_loaded_code){0};
}

bool rp_find_source_line(const rp_loaded_code *code, const uintptr_t *frames, size_t count,
                         char *file, size_t file_size, uint32_t *line) {
    return false;
}

const char *rp_installed_path(rp_arena *arena, const char *name) {
    return NULL;
}

void *rp_library_open(const char *path, rp_library_mode mode) {
    return NULL;
}

void *rp_library_find(void *library, const char *symbol) {
    return NULL;
}

const char *rp_library_error(void) {
    return "this build loads no libraries";
}

void rp_library_close(void *library) {
}
