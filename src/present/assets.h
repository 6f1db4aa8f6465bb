// The assets that need no file.
#pragma once

#include "assets/store.h"

/// For rp_assets_declare_built_in.
extern const rp_built_in_asset rp_built_in_assets[];
