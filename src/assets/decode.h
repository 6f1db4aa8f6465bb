// Checking cooked bytes, and pointing an asset into them.
#pragma once

#include "assets/data.h"

/// The bytes that the tables of this asset need beside its cooked bytes: at most a few times their
/// size, whatever they claim.
size_t rp_decode_table_size(rp_asset_kind kind, rp_bytes cooked);

/// Fills in `asset`, whose kind is set. Both `cooked` and `tables` are aligned to 8 bytes, and
/// last as long as it does. Returns what is wrong with the bytes, or null.
const char *rp_decode(rp_bytes cooked, void *tables, rp_asset_data *asset);
