// In place of host/watcher_inotify.c, on a system where no project is watched.
#include "base/report.h"
#include "host/watcher.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

rp_watcher *rp_watcher_create(const rp_services *services) {
    rp_report_warning(services, RP_CODE_SYSTEM_FAILURE, RP_NOWHERE,
                      "this build cannot watch files");
    return NULL;
}

void rp_watcher_destroy(rp_watcher *watcher) {
}

void rp_watcher_add(rp_watcher *watcher, const char *folder, uint32_t labels) {
}

bool rp_watcher_next(rp_watcher *watcher, rp_watch_event *event) {
    return false;
}
