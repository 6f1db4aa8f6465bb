// What the operating system tells of changes to folders. Each system has its own file for this.
#pragma once

#include "reprise/services.h"

typedef struct rp_watcher rp_watcher;

typedef enum rp_watch_kind {
    RP_WATCH_CREATED,
    RP_WATCH_WRITING, ///< Some of the file has been written, and it is still open.
    RP_WATCH_WRITTEN, ///< It has been closed, or moved into place.
    RP_WATCH_GONE,
    RP_WATCH_OVERFLOW, ///< Events were lost, so anything may have changed.
} rp_watch_kind;

typedef struct rp_watch_event {
    rp_watch_kind kind;
    uint32_t labels;  ///< All that its folder was added with.
    uint32_t folder;  ///< A number that no other watched folder has.
    const char *name; ///< Within the folder. Valid until the next event is asked for.
    bool is_folder;
    uint32_t move; ///< The same in both events of a rename, and otherwise 0.
} rp_watch_event;

/// `services` must outlive it. Null on failure, which is reported as a warning.
rp_watcher *rp_watcher_create(const rp_services *services);

/// Null is ignored.
void rp_watcher_destroy(rp_watcher *watcher);

/// Watches the entries of one folder, unless it is missing, and gives it the bits of `labels`.
void rp_watcher_add(rp_watcher *watcher, const char *folder, uint32_t labels);

/// Never waits. False if nothing more has happened.
bool rp_watcher_next(rp_watcher *watcher, rp_watch_event *event);
