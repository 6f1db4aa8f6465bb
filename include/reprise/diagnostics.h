// Errors and warnings: their stable codes, and the callback that receives them.
#pragma once

#include "reprise/base.h"

// A code keeps its number for ever. docs/diagnostics.md explains each.
// clang-format off
#define RP_CODES(X) \
    X(OUT_OF_MEMORY, 1) \
    X(CANNOT_READ, 2) \
    X(CANNOT_WRITE, 3) \
    X(LIMIT_EXCEEDED, 4) \
    X(USAGE, 5) \
    X(UNSUPPORTED_CPU, 6) \
    X(SYSTEM_FAILURE, 7) \
    X(BAD_ENCODING, 100) \
    X(BAD_SYNTAX, 101) \
    X(DUPLICATE_KEY, 102) \
    X(WRONG_TYPE, 103) \
    X(OUT_OF_RANGE, 104) \
    X(NOT_FINITE, 105) \
    X(UNKNOWN_KEY, 106) \
    X(MISSING_KEY, 107) \
    X(UNKNOWN_CHOICE, 108) \
    X(WRONG_KIND, 109) \
    X(NEWER_VERSION, 110) \
    X(IGNORED_KEY, 111) \
    X(CONFLICTING_KEYS, 112) \
    X(NOT_CANONICAL, 113) \
    X(DUPLICATE_ID, 200) \
    X(MISSING_PARENT, 201) \
    X(PARENT_CYCLE, 202) \
    X(UNKNOWN_ARCHETYPE, 203) \
    X(UNKNOWN_COMPONENT, 204) \
    X(MISSING_ACTOR, 205) \
    X(MISSING_ASSET, 206) \
    X(UNKNOWN_ACTION, 207) \
    X(UNKNOWN_CONTROL, 208) \
    X(UNKNOWN_TAG, 209) \
    X(UNKNOWN_PREFAB, 210) \
    X(PREFAB_CYCLE, 211) \
    X(UNKNOWN_FIELD, 212) \
    X(UNKNOWN_MESSAGE, 213) \
    X(UNKNOWN_TOOL, 214) \
    X(BAD_PARTITION, 215) \
    X(MAY_POP_IN, 216) \
    X(LAYER_FAILED, 217) \
    X(LAYER_DIFFERS, 218) \
    X(BAD_DECLARATION, 300) \
    X(ACCESS_DENIED, 301) \
    X(NOT_AN_ACTOR, 302) \
    X(SINGULAR_TRANSFORM, 303) \
    X(BAD_ARGUMENT, 304) \
    X(SWARM_FULL, 305) \
    X(TOOL_FAILED, 306) \
    X(CORRUPT_FILE, 400) \
    X(CUT_SHORT, 401) \
    X(DATA_DROPPED, 402) \
    X(DIVERGED, 403) \
    X(EXPECTATION_FAILED, 404) \
    X(NOT_A_NUMBER, 405) \
    X(CODE_DIFFERS, 406) \
    X(UNFAIR, 407) \
    X(BUILD_FAILED, 500) \
    X(BAD_MODULE, 501) \
    X(CRASHED, 502) \
    X(SCRIPT_FAILED, 503) \
    X(BAD_SCRIPT, 504) \
    X(NOT_REPEATABLE, 505) \
    X(RELOAD_FAILED, 506) \
    X(BAD_COLLIDER, 600) \
    X(PHYSICS_FULL, 601) \
    X(PHYSICS_REBUILT, 602) \
    X(BAD_JOINT, 603) \
    X(BAD_GEOMETRY, 604) \
    X(BAD_ROBOT, 605) \
    X(NO_MUJOCO, 606) \
    X(NO_PHYSICS, 607) \
    X(NO_DISPLAY, 700) \
    X(NO_GRAPHICS, 701) \
    X(NO_CAMERA, 702) \
    X(NO_SOUND, 703) \
    X(BAD_SCENERY, 704) \
    X(BAD_MENU, 705) \
    X(BAD_ASSET, 800) \
    X(BAD_ADDRESS, 801) \
    X(DUPLICATE_ASSET, 802) \
    X(BAD_LAYOUT, 803) \
    X(BAD_ANIMATION, 804) \
    X(UNKNOWN_JOINT, 805) \
    X(EXPORT_FAILED, 806) \
    X(BAD_SETTINGS, 900) \
    X(RUN_FAILED, 901) \
    X(NOT_EDITABLE, 1000) \
    X(EDIT_REFUSED, 1001) \
    X(CHANGED_ON_DISK, 1002) \
    X(UNSAVED_WORK, 1003) \
    X(REFERENCES_CLEARED, 1004) \
    X(NO_CONNECTION, 1100) \
    X(NOT_ADMITTED, 1101) \
    X(DESYNC, 1102) \
    X(BATCH_DIFFERS, 1200) \
    X(NO_MPI, 1201)
// clang-format on

#define RP_CODE_ENTRY_(NAME, number) RP_CODE_##NAME = number,
typedef enum rp_code {
    RP_CODES(RP_CODE_ENTRY_)
} rp_code;

typedef enum rp_severity {
    RP_SEVERITY_ERROR,
    RP_SEVERITY_WARNING,
} rp_severity;

/// Where a problem is. Lines and columns count from 1, columns in characters. A null file or a
/// zero line means that it is not known.
typedef struct rp_place {
    const char *file;
    uint32_t line, column;
} rp_place;

typedef struct rp_diagnostic {
    rp_severity severity;
    rp_code code;
    rp_place place;
    const char *message; ///< What is wrong, and the fix where one is known.
} rp_diagnostic;

/// Receives diagnostics, perhaps on several threads at once. The diagnostic and its text last
/// only for the call.
typedef struct rp_reporter {
    void (*report)(void *user, const rp_diagnostic *diagnostic);
    void *user;
    /// May be null. Called often during work that can be long, such as "compiling file" 3 of 8.
    void (*progress)(void *user, const char *work, uint64_t done, uint64_t total);
} rp_reporter;

/// Prints `file:line:column: error RP0123: message` to standard error.
RP_API rp_reporter rp_reporter_default(void);
