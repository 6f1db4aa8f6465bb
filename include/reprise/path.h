// Reading and writing fields by name, for code that does not know their C types.
//
//     health.hp               a field of a component or a resource
//     transform.position.x    one part of a vector: x y z w, or r g b a of a colour
//     inventory.items[2]      one item of an array or a list
//     inventory.items.count   how many items it has. Setting it cuts a list, or pads it with zeros.
//     poison                  whether the entity has the component. Setting it adds or removes.
#pragma once

#include "reprise/world.h"

typedef enum rp_variant_kind {
    RP_VARIANT_NONE,
    RP_VARIANT_BOOL,
    RP_VARIANT_INTEGER,
    RP_VARIANT_UNSIGNED, ///< Only for an integer above INT64_MAX.
    RP_VARIANT_NUMBER,
    RP_VARIANT_TEXT, ///< A string, an asset's address, or the name of an enum's choice.
    RP_VARIANT_VECTOR,
    RP_VARIANT_ENTITY,
} rp_variant_kind;

/// One value of any kind. Text that a read gives is the world's, and lasts until the tick ends.
typedef struct rp_variant {
    rp_variant_kind kind;
    uint32_t length; ///< Of a vector: 2 to 4.
    union {
        bool as_bool;
        int64_t as_integer;
        uint64_t as_unsigned;
        double as_number;
        const char *as_text;
        float as_parts[4];
        rp_vec2 as_vec2;
        rp_vec3 as_vec3;
        rp_vec4 as_vec4;
        rp_quat as_quat;
        rp_color as_color;
        rp_entity as_entity;
    };
} rp_variant;

#define RP_BOOL(value) ((rp_variant){.kind = RP_VARIANT_BOOL, .as_bool = (value)})
#define RP_INTEGER(value) ((rp_variant){.kind = RP_VARIANT_INTEGER, .as_integer = (value)})
#define RP_NUMBER(value) ((rp_variant){.kind = RP_VARIANT_NUMBER, .as_number = (value)})
#define RP_TEXT(value) ((rp_variant){.kind = RP_VARIANT_TEXT, .as_text = (value)})
#define RP_ENTITY(value) ((rp_variant){.kind = RP_VARIANT_ENTITY, .as_entity = (value)})
/// `RP_VECTOR(1, 2, 3)`, with two to four parts. Also for quaternions and colours.
#define RP_VECTOR(...) \
    ((rp_variant){.kind = RP_VARIANT_VECTOR, \
                  .length = RP_COUNT(((const float[]){__VA_ARGS__})), \
                  .as_parts = {__VA_ARGS__}})

/// Writes the value for people to read, cut to fit `size` bytes. Returns `text`.
RP_API const char *rp_variant_spell(const rp_world *world, rp_variant value, char *text,
                                    size_t size);

/// Reads a path on `entity`, which a resource's path ignores. On failure the value is of the kind
/// RP_VARIANT_NONE. An enum gives its choice's name, and world_transform is always up to date.
RP_API rp_status rp_path_get(const rp_world *world, rp_entity entity, const char *path,
                             rp_variant *value);

/// Writes a path, by the rules of scenes: a number must be finite, in the field's range, and whole
/// for an integer; a quaternion is brought to length 1. An enum takes a name or an index, and an
/// entity field also an actor's id. A reference reads as an entity, and takes a uid too. The item
/// just past a list's end is appended. Of what the engine manages, only actor.name and actor.active
/// can be set.
RP_API rp_status rp_path_set(rp_world *world, rp_entity entity, const char *path, rp_variant value);

typedef enum rp_path_target {
    RP_PATH_ITEM,     ///< A single field, or one item of an array or a list.
    RP_PATH_PART,     ///< One number of a vector.
    RP_PATH_COUNT,    ///< How many items there are.
    RP_PATH_PRESENCE, ///< Whether the entity has the component. There is no field.
} rp_path_target;

/// A path with its names looked up. It is good for as long as its world, on any entity.
typedef struct rp_path {
    const rp_type *type; ///< The world's description.
    const rp_field *field;
    rp_path_target target;
    uint32_t item, part;
} rp_path;

/// Why a path failed, for a caller that knows where to report it.
typedef struct rp_path_problem {
    rp_code code;
    char message[400];
} rp_path_problem;

/// The steps of rp_path_get and rp_path_set, to look names up once for many uses. Each puts a
/// failure, a dead handle too, in `problem` and reports nothing, unless `problem` is null.
RP_API rp_status rp_path_resolve(const rp_world *world, const char *text, rp_path *path,
                                 rp_path_problem *problem);
RP_API rp_status rp_path_read(const rp_world *world, rp_entity entity, const rp_path *path,
                              rp_variant *value, rp_path_problem *problem);
RP_API rp_status rp_path_write(rp_world *world, rp_entity entity, const rp_path *path,
                               rp_variant value, rp_path_problem *problem);

/// The same on a value of the path's type that lies anywhere, such as a message's payload.
RP_API rp_status rp_path_read_from(const rp_world *world, const void *component,
                                   const rp_path *path, rp_variant *value,
                                   rp_path_problem *problem);
RP_API rp_status rp_path_write_to(rp_world *world, void *component, const rp_path *path,
                                  rp_variant value, rp_path_problem *problem);

/// As rp_path_resolve, for text such as "position.x" that starts at a field of `type`, which must
/// be the world's description.
RP_API rp_status rp_path_resolve_in(const rp_world *world, const rp_type *type, const char *text,
                                    rp_path *path, rp_path_problem *problem);
