// Telling the edits of an asset that can change a tick from those that only change how it looks.
#pragma once

#include "assets/data.h"

/// A hash of all that a simulation may read of a model or a graph. Never 0.
uint64_t rp_rules_id_of(const rp_asset_data *asset);
