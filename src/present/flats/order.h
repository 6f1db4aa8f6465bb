// The order in which flats are drawn.
#pragma once

#include "present/flats/frame.h"

/// By layer, then by order, then from far to near. Those that are level go by `batch`, a hash of
/// what they are drawn with, so that a map of tiles takes one draw for each texture.
uint64_t rp_flat_key(rp_flat_layer layer, int32_t order, float distance, uint64_t batch);

/// Sorts the turns, keeping the order of equal ones, and sets their lifts. False if memory ran out.
bool rp_flats_sort(const rp_allocator *allocator, rp_frame_flats *flats);
