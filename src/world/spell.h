// Fields' values as text for people, exact enough that different values read differently.
#pragma once

#include "base/buffer.h"
#include "reprise/world.h"

void rp_item_spell(rp_buffer *text, const rp_world *world, const rp_field *field, const void *item);

/// All the items of a field of `component`, or the first few of a long one.
void rp_field_spell(rp_buffer *text, const rp_world *world, const rp_field *field,
                    const void *component);
