// What the engine's programs may ask of an observer, beyond the public API.
#pragma once

#include "base/buffer.h"
#include "reprise/observer.h"

/// Call before the next sample if that is of another world, as after a reload.
void rp_observer_forget_world(rp_observer *observer);

/// Appends the last row, without its tick, as a JSON object.
void rp_observer_put_last(const rp_observer *observer, rp_buffer *json);
