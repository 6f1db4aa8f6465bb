// Looking around the program, or the library, that the engine is in.
#include "base/installation.h"

#include "base/files.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <unistd.h>

static const char *find_own_folder(rp_arena *arena) {
    static const char anchor = 0;
    Dl_info info;
    struct link_map *map = NULL;
    bool is_library = dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP) && map->l_name[0];
    char path[PATH_MAX];
    return realpath(is_library ? map->l_name : "/proc/self/exe", path) ? rp_path_folder(arena, path)
                                                                       : NULL;
}

const char *rp_installed_path(rp_arena *arena, const char *name) {
    const char *folder = find_own_folder(arena);
    const char *above = folder ? rp_path_folder(arena, folder) : NULL;
    const char *places[] = {folder, above ? rp_path_join(arena, above, "lib/reprise") : NULL,
                            above};
    for (size_t i = 0; i < RP_COUNT(places); i++) {
        const char *path = places[i] ? rp_path_join(arena, places[i], name) : NULL;
        if (path && access(path, F_OK) == 0) {
            return path;
        }
    }
    return NULL;
}
