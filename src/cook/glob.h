// Patterns for paths.
#pragma once

#include "reprise/base.h"

/// `?` is one character and `*` any number, within a name. `**` also crosses slashes, and `**/`
/// may be nothing.
bool rp_glob_matches(const char *pattern, const char *path);
