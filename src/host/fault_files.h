// A project's files about faults: configs/faults.json, and the recordings in .reprise/faults/.
#pragma once

#include "host/project.h"

typedef struct rp_fault_config {
    float watchdog_seconds; ///< 0 turns the watchdog off.
    uint32_t recordings;    ///< How many are kept. 0 makes none.
} rp_fault_config;

/// A missing file gives the defaults. On failure `config` is as it was.
rp_status rp_fault_config_load(const rp_project *project, rp_fault_config *config);

enum {
    RP_FAULT_PATH_SIZE = 1024
};

/// Chooses a path for a recording, and removes the oldest so that there will be `kept`. The path is
/// empty if there is nowhere to write. Nothing is reported.
void rp_fault_recording_path(const rp_project *project, uint32_t kept, uint64_t tick,
                             char path[static RP_FAULT_PATH_SIZE]);
