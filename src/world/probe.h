// Reading chosen fields as numbers, for observers, policies and training.
//
//     cart:transform.position      a field of the actor with that id; a vector gives all its parts
//     result.score                 a field of a resource, or of the actor that reads
//     cart:robot_state.positions   all items of an array or a list; [2..] and [2..5] take some
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/buffer.h"
#include "reprise/path.h"

typedef struct rp_probe_field {
    const char *name;  ///< As it was given, without a range.
    const char *actor; ///< Null if it names none.
    rp_path path;      ///< Of the first item.
    bool is_range;
    uint32_t end;   ///< Of the range, or UINT32_MAX for as many as there are.
    uint32_t parts; ///< Numbers in an item.
} rp_probe_field;

/// Start one as `{.arena.allocator = allocator}`. It is good for as long as its world.
typedef struct rp_probe {
    rp_arena arena;
    RP_ARRAY(rp_probe_field) fields;
} rp_probe;

/// Reports nothing: a failure is in `problem`.
bool rp_probe_add(rp_probe *probe, const rp_world *world, const char *text,
                  rp_path_problem *problem);

/// Gives the last field as many numbers for ever as it has now. False if it cannot be read now.
bool rp_probe_fix(rp_probe *probe, const rp_world *world, rp_path_problem *problem);

/// Writes up to `capacity` numbers, and returns how many there are. What cannot be read is
/// `missing`. Fields that name no actor are read on `self`.
size_t rp_probe_read(const rp_probe *probe, const rp_world *world, rp_entity self, double missing,
                     double *values, size_t capacity);

/// Appends a name for each number of a fixed probe, with its terminator.
void rp_probe_put_names(const rp_probe *probe, rp_buffer *names);

void rp_probe_free(rp_probe *probe);
