// The assets that need no file.
#pragma once

#include "assets/store.h"

/// For rp_assets_declare_built_in.
extern const rp_built_in_asset rp_built_in_assets[];

/// Whether `address` names a built-in mesh or material. Any other is drawn as a stand-in.
bool rp_asset_is_built_in(const char *address);
