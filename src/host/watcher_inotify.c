// Watching folders on Linux.
#include "base/map.h"
#include "base/report.h"
#include "host/watcher.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

struct rp_watcher {
    const rp_services *services;
    int descriptor;
    rp_map labels; // By the number of the watch.
    size_t at, size;
    _Alignas(struct inotify_event) char events[4096];
};

static void warn(const rp_services *services, const char *folder) {
    rp_report_warning(services, RP_CODE_SYSTEM_FAILURE, rp_place_of_file(folder),
                      "cannot watch for changes, so saved files are not reloaded: %s; raise the "
                      "limits in /proc/sys/fs/inotify",
                      strerror(errno));
}

rp_watcher *rp_watcher_create(const rp_services *services) {
    int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0) {
        warn(services, NULL);
        return NULL;
    }
    rp_watcher *watcher = RP_NEW(&services->allocator, rp_watcher);
    if (!watcher) {
        close(descriptor);
        rp_report_out_of_memory(services);
        return NULL;
    }
    watcher->services = services;
    watcher->descriptor = descriptor;
    return watcher;
}

void rp_watcher_destroy(rp_watcher *watcher) {
    if (watcher) {
        close(watcher->descriptor);
        rp_map_free(&watcher->services->allocator, &watcher->labels);
        rp_free(&watcher->services->allocator, watcher);
    }
}

static uint32_t labels_of(const rp_watcher *watcher, int watch) {
    return watch > 0 ? (uint32_t)(uintptr_t)rp_map_get(&watcher->labels, (uint64_t)watch) : 0;
}

void rp_watcher_add(rp_watcher *watcher, const char *folder, uint32_t labels) {
    int watch = inotify_add_watch(watcher->descriptor, folder,
                                  IN_CREATE | IN_MODIFY | IN_CLOSE_WRITE | IN_MOVE | IN_DELETE |
                                      IN_ONLYDIR | IN_EXCL_UNLINK);
    if (watch < 0) {
        // Whoever reads a forbidden folder says so.
        if (errno != ENOENT && errno != ENOTDIR && errno != EACCES) {
            warn(watcher->services, folder);
        }
        return;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    void *all = (void *)(uintptr_t)(labels | labels_of(watcher, watch));
    if (!rp_map_put(&watcher->services->allocator, &watcher->labels, (uint64_t)watch, all)) {
        rp_report_out_of_memory(watcher->services);
    }
}

static rp_watch_kind kind_of(uint32_t mask) {
    return mask & IN_Q_OVERFLOW                 ? RP_WATCH_OVERFLOW
           : mask & (IN_DELETE | IN_MOVED_FROM) ? RP_WATCH_GONE
           : mask & IN_CREATE                   ? RP_WATCH_CREATED
           : mask & IN_MODIFY                   ? RP_WATCH_WRITING
                                                : RP_WATCH_WRITTEN;
}

bool rp_watcher_next(rp_watcher *watcher, rp_watch_event *event) {
    for (;;) {
        if (watcher->at == watcher->size) {
            ssize_t size = read(watcher->descriptor, watcher->events, sizeof watcher->events);
            if (size <= 0) {
                return false;
            }
            watcher->at = 0;
            watcher->size = (size_t)size;
        }
        const struct inotify_event *next = (const void *)(watcher->events + watcher->at);
        watcher->at += sizeof *next + next->len;
        if (next->mask & IN_IGNORED) {
            rp_map_remove(&watcher->labels, (uint64_t)next->wd);
            continue;
        }
        *event = (rp_watch_event){kind_of(next->mask),          labels_of(watcher, next->wd),
                                  (uint32_t)next->wd,           next->len ? next->name : "",
                                  (next->mask & IN_ISDIR) != 0, next->cookie};
        return true;
    }
}
