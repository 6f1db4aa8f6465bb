// Where the recordings of faults go: a project's .reprise/faults/.
#pragma once

#include "host/project.h"

enum {
    RP_FAULT_PATH_SIZE = 1024
};

/// Chooses a path under `home` for a recording, and removes the oldest beyond those that the
/// project keeps. The path is empty if there is nowhere to write. Nothing is reported.
void rp_fault_recording_path(const rp_project *project, const char *home, uint64_t tick,
                             char path[static RP_FAULT_PATH_SIZE]);
