// Which files the editor may touch: those inside its project, unless that is an installed package.
#pragma once

#include "base/arena.h"

/// Refuses, with a report, a file or folder that is in an exported game or among packs.
rp_status rp_require_source_project(const rp_services *services, const char *absolute);

/// The absolute path of a file that is given from `folder`, or absolutely. It need not exist. Null,
/// with a report, if that is outside `folder`, even by way of a link, or does not end in `ending`.
/// `folder` has no links in it.
const char *rp_path_inside(const rp_services *services, rp_arena *arena, const char *folder,
                           const char *path, const char *ending);
