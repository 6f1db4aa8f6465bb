// What an object file was made from, as the compiler's dependency file lists it.
#pragma once

#include "reprise/services.h"

#include <time.h>

/// A hash of the names and contents of all the files listed. False if one cannot be read, or, with
/// `unchanged_since`, if one was written after that time. Reports nothing.
bool rp_dependencies_hash(const rp_services *services, const char *dependency_file,
                          const struct timespec *unchanged_since, uint64_t *hash);
