// Loading shared libraries. Where there are none, nothing loads.
#pragma once

#include "reprise/base.h"

typedef enum rp_library_mode {
    RP_LIBRARY_LOCAL,
    RP_LIBRARY_AGAIN, ///< Another hold on one that is loaded, even if its file has gone.
    RP_LIBRARY_APART, ///< In a link namespace of its own, with its own copies of what it needs.
} rp_library_mode;

/// Both are null on failure.
void *rp_library_open(const char *path, rp_library_mode mode);
void *rp_library_find(void *library, const char *symbol);

/// Why this thread's last of those failed. Never null.
const char *rp_library_error(void);

void rp_library_close(void *library);
