// Shared libraries, through the C library's loader.
#include "base/library.h"

#include <dlfcn.h>

void *rp_library_open(const char *path, rp_library_mode mode) {
    return mode == RP_LIBRARY_APART
               ? dlmopen(LM_ID_NEWLM, path, RTLD_NOW)
               : dlopen(path, RTLD_NOW | RTLD_LOCAL | (mode == RP_LIBRARY_AGAIN ? RTLD_NOLOAD : 0));
}

void *rp_library_find(void *library, const char *symbol) {
    return dlsym(library, symbol);
}

const char *rp_library_error(void) {
    const char *reason = dlerror();
    return reason ? reason : "";
}

void rp_library_close(void *library) {
    dlclose(library);
}
