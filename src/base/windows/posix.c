// POSIX over Windows, and what the default files need of it.
#include "base/windows/files.h"

#include <errno.h>
#include <io.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size) {
    for (size_t at = 0; at + wanted_size <= size; at++) {
        if (memcmp((const char *)bytes + at, wanted, wanted_size) == 0) {
            return (char *)bytes + at;
        }
    }
    return NULL;
}

void *memrchr(const void *bytes, int wanted, size_t size) {
    while (size-- > 0) {
        if (((const unsigned char *)bytes)[size] == (unsigned char)wanted) {
            return (char *)bytes + size;
        }
    }
    return NULL;
}

char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *mkdtemp(char *path) {
    return _mktemp(path) && mkdir(path) == 0 ? path : NULL;
}

char *realpath(const char *path, char *resolved) {
    char *full = access(path, F_OK) == 0 ? _fullpath(resolved, path, PATH_MAX) : NULL;
    for (char *at = full; at && (at = strchr(at, '\\'));) {
        *at = '/';
    }
    return full;
}

int rp_windows_rename(const char *from, const char *to) {
    if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING)) {
        return 0;
    }
    errno = EACCES;
    return -1;
}
