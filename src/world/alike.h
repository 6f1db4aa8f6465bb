// Whether a field holds the same after it has been retyped.
#pragma once

#include "reprise/world.h"

/// Compares what both forms can hold: numbers at the lower precision, the axes and items that both
/// have, and choices by name. Kinds that do not convert have nothing to differ in. `values` are the
/// components that the fields are of.
bool rp_fields_hold_alike(const rp_world *const worlds[2], const rp_field *const fields[2],
                          const void *const values[2]);
