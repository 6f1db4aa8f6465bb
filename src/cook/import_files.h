// Reading the files of an import, and none outside its project.
#pragma once

#include "cook/import.h"

/// Reads `reference`, a path from the folder of the file `source`, and adds it to the import's
/// files. With no reference it reads `source` itself. Nothing is reported: a failure puts its cause
/// in `contents`. That is RP_BAD_INPUT for a file that is not there or is not allowed.
rp_status rp_import_read(const rp_services *services, const char *project, const char *source,
                         const char *reference, rp_import *import, rp_buffer *contents);
