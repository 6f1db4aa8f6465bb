// A file system in which a folder of packs looks like the project that it was cooked from.
#pragma once

#include "assets/catalog.h"

typedef struct rp_pack_files rp_pack_files;

/// Serves a catalog's scenes and plain files below its folder, and leaves every other path to the
/// files of `services`. Null on failure.
rp_pack_files *rp_pack_files_create(const rp_services *services, const rp_catalog *catalog);

/// Null is ignored.
void rp_pack_files_destroy(rp_pack_files *packed);

/// Valid until it is destroyed. A file must be closed through the files that opened it.
rp_files rp_pack_files_interface(rp_pack_files *packed);
