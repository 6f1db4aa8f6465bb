// Finding a project's assets.
#include "host/project_files.h"

#include "base/files.h"
#include "base/report.h"

rp_status rp_project_find_catalog(const rp_services *services, const rp_cook_request *request,
                                  const rp_catalog **catalog) {
    bool is_packed = rp_catalog_is_in(services, request->folder);
    if (services->cooker && !is_packed) {
        *catalog = services->cooker->cook(services, request);
        return *catalog ? RP_OK : RP_BAD_INPUT;
    }
    rp_arena arena = {.allocator = &services->allocator};
    const char *path = rp_path_join(
        &arena, request->folder, is_packed ? RP_CATALOG_FILE : RP_PACKS_FOLDER "/" RP_CATALOG_FILE);
    bool exists = path && rp_file_exists(services, path);
    *catalog = exists ? rp_catalog_read(services, path) : NULL;
    rp_arena_free(&arena);
    return !path ? rp_report_out_of_memory(services) : exists && !*catalog ? RP_BAD_INPUT : RP_OK;
}
