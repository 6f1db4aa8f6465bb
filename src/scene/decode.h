// From JSON to the values of components and resources, through reflection.
//
// Decoding leaves the world's state alone. It does store strings and lists, but those count for
// nothing until a component refers to them.
#pragma once

#include "base/json/read.h"
#include "base/map.h"
#include "reprise/scene.h"
#include "world/engine.h"

/// An entity field that must wait until the actors that it names exist.
typedef struct rp_deferred_field {
    const rp_json *value;
    const rp_type *type;
    const rp_field *field;
    uint32_t owner;
} rp_deferred_field;

typedef struct rp_decoder {
    rp_json_document *document;
    rp_world *world;
    rp_scene_checks checks;
    rp_arena values; ///< Holds what is decoded.

    /// While set, entity fields go to `references`, marked with `owner`. Otherwise they name actors
    /// that are in the world now.
    bool defers;
    uint32_t owner;
    RP_ARRAY(rp_deferred_field) references;

    /// Takes the place of rp_actor_find, unless it is null. It may give a stand-in.
    rp_entity (*find_actor)(const void *user, const char *id);
    const void *finder;

    RP_ARRAY(const rp_type *) met_types;
    rp_map met_assets, met_names;
} rp_decoder;

/// Components or resources with their values, in the decoder's arena.
typedef struct rp_value_set {
    rp_component_value *items;
    size_t count;
} rp_value_set;

struct rp_scene_site {
    rp_json_document *document;
    const rp_json *value;
    const rp_type *type; ///< Null at an asset address.
    const rp_world *world;
    rp_value_set listed, inherited; ///< The actor's components, for `in_actor`.
};

/// Null if the set lacks the type.
static inline const rp_component_value *rp_value_set_find(rp_value_set set, const rp_type *type) {
    for (size_t i = 0; i < set.count; i++) {
        if (set.items[i].type == type) {
            return &set.items[i];
        }
    }
    return NULL;
}

/// `checks` may be null.
rp_decoder rp_decoder_make(rp_json_document *document, rp_world *world,
                           const rp_scene_checks *checks);
void rp_decoder_free(rp_decoder *decoder);

/// True only the first time that it is asked about a name for this code: for warning once.
bool rp_decoder_first_time(rp_decoder *decoder, rp_code code, const char *name);

/// Sets one field of `component`.
void rp_decode_field(rp_decoder *decoder, const rp_field *field, const rp_json *value,
                     void *component);

/// Sets the fields that `object` lists, and leaves the others. `type` is the world's description.
void rp_decode_fields(rp_decoder *decoder, const rp_type *type, const rp_json *object,
                      void *component);

/// `[x, y, z, w]`, brought to length 1 unless it is there but for rounding.
bool rp_decode_quat(rp_json_document *document, const rp_json *value, rp_quat *result);

/// The component that a file may name so. Otherwise null, with a problem noted at `offset`.
const rp_type *rp_decode_component_name(rp_decoder *decoder, const char *name, uint32_t offset);

/// An object of components: each has its defaults, then the archetype's value, then the listed
/// fields. `object` and `archetype` may be null. There is room for one more item.
rp_value_set rp_decode_components(rp_decoder *decoder, const rp_json *object,
                                  const rp_archetype *archetype);

/// The same for an archetype's object, in which an array of "tags" stands beside the components.
rp_value_set rp_decode_archetype(rp_decoder *decoder, const rp_json *object);

/// The marker of the tag that `value` names. Otherwise null, with a problem noted.
const rp_type *rp_decode_tag(rp_decoder *decoder, const rp_json *value);

/// Adds the markers of an array of tags to the set, and leaves room for one more item.
void rp_decode_tags(rp_decoder *decoder, const rp_json *array, rp_value_set *set);

/// An object of resources: each has its present value, then the listed fields.
rp_value_set rp_decode_resources(rp_decoder *decoder, const rp_json *object);

/// Gives the world's resources those values.
rp_status rp_resources_set(rp_world *world, rp_value_set resources);
