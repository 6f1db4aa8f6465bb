// The assets that need no file.
#pragma once

#include "reprise/base.h"

/// Whether `address` names a built-in mesh or material. Any other is drawn as a stand-in.
bool rp_asset_is_built_in(const char *address);
