// The few functions of POSIX that the engine uses and MinGW lacks. The build puts this before every
// file.
#pragma once

#include <stddef.h>

#ifndef __cplusplus
void *memmem(const void *bytes, size_t size, const void *wanted, size_t wanted_size);
void *memrchr(const void *bytes, int wanted, size_t size);
char *stpcpy(char *to, const char *from);
char *mkdtemp(char *path);

/// `resolved` has room for PATH_MAX bytes. The result has forward slashes.
char *realpath(const char *path, char *resolved);
#endif
