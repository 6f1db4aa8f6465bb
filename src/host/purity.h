// Checking compiled game code for what would not repeat exactly.
#pragma once

#include "reprise/services.h"

/// Reports every problem in the object files of a project's module before it fails.
rp_status rp_purity_check(const rp_services *services, const char *project,
                          const char *const *objects, size_t count);
