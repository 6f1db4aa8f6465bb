// What every other header needs: versions, the export marker and status values.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RP_VERSION "0.1.0"

/// Rises with every change of the engine after which the same input gives another hash. Two
/// programs can play a match only if theirs are equal.
#define RP_SIMULATION_VERSION 1

#ifdef __cplusplus
#define RP_API extern "C" __attribute__((visibility("default")))
#else
#define RP_API extern __attribute__((visibility("default")))
#endif

/// Has the compiler check printf-style arguments.
#ifdef __MINGW32__
#define RP_PRINTF(format_index, first_argument) \
    __attribute__((format(gnu_printf, format_index, first_argument)))
#else
#define RP_PRINTF(format_index, first_argument) \
    __attribute__((format(printf, format_index, first_argument)))
#endif

/// The number of items in an array whose size the compiler knows.
#define RP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// How a call ended. Unless a function says otherwise, a failure has been reported as a
/// diagnostic and has changed nothing.
typedef enum rp_status {
    RP_OK,
    RP_OUT_OF_MEMORY,
    RP_IO_FAILED,   ///< A file could not be read or written.
    RP_BAD_INPUT,   ///< A document, file or argument is not valid.
    RP_DEAD_HANDLE, ///< The entity is null or has been despawned. No diagnostic is reported.
    RP_REFUSED,     ///< The request is well formed, but not allowed in this state.
} rp_status;

/// Names an entity: an index and a generation. All zero is null, and a handle whose entity was
/// despawned never resolves again. A restore brings back the very same handles.
typedef struct rp_entity {
    uint32_t index, generation;
} rp_entity;

static inline bool rp_entity_is_null(rp_entity entity) {
    return entity.index == 0;
}

static inline bool rp_entity_equals(rp_entity a, rp_entity b) {
    return a.index == b.index && a.generation == b.generation;
}

/// All the state of one simulation.
typedef struct rp_world rp_world;
