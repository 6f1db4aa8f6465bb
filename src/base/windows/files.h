// For base/posix.c, after the system's headers: the calls that Windows spells otherwise.
#pragma once

int rp_windows_rename(const char *from, const char *to);

#ifdef RP_RENAMES_FILE_CALLS
#define O_CLOEXEC (O_BINARY | O_NOINHERIT)
#define fsync _commit
#define rename rp_windows_rename
#define mkdir(path, mode) mkdir(path)
#endif
