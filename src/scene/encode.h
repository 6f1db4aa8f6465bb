// From the values of components and resources to JSON, through reflection.
#pragma once

#include "base/buffer.h"
#include "reprise/component.h"

/// Appends one field of `component`, in the form that scenes use. 64-bit integers are numbers up to
/// 2^53, and strings past that, where many tools would round them. An entity is its actor's id,
/// `{"uid": "42"}` for an actor with none, `{"entity": [index, generation]}` for what is no actor,
/// or null if it is dead.
void rp_encode_field(rp_buffer *json, const rp_world *world, const rp_field *field,
                     const void *component);

/// Appends an object of all the fields, on one line. `type` is the world's description.
void rp_encode_component(rp_buffer *json, const rp_world *world, const rp_type *type,
                         const void *component);
