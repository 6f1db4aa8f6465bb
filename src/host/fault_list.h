// The faults of a run, kept as text, so that they outlive the code that had them.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "host/fault_files.h"
#include "sim/faults.h"

typedef struct rp_listed_fault {
    rp_unit_kind kind;
    char name[256], hook[32], actor[400];
    uint64_t tick, rules_hash;
    bool is_of_script, is_presenting;
    bool is_latest; ///< Of its unit's.
    rp_fault_cause cause;
    char recording[RP_FAULT_PATH_SIZE];
    char notice[512];
} rp_listed_fault;

/// Of a very long run, it has the latest.
typedef RP_ARRAY(rp_listed_fault) rp_fault_list;

/// Returns the new item. Null if memory ran out, or if this is a tick that is being run again and
/// the fault is listed already.
rp_listed_fault *rp_fault_list_add(rp_fault_list *list, const rp_allocator *allocator,
                                   const rp_fault *fault, uint64_t rules_hash);

/// Appends the end of its report: the command that shows it again, if it has a recording.
void rp_fault_put_advice(const rp_listed_fault *listed, rp_buffer *text);

/// As rp_host_fault_notice.
const char *rp_fault_list_notice(const rp_fault_list *list, const rp_sim *sim, size_t index);

void rp_fault_list_put_json(const rp_fault_list *list, rp_buffer *json);

/// The file is only for the process that takes this one's place.
rp_status rp_fault_list_save(const rp_fault_list *list, const rp_services *services,
                             const char *path);

/// Adds what can be read of such a file.
void rp_fault_list_load(rp_fault_list *list, const rp_services *services, const char *path);
