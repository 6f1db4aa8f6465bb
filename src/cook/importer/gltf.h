// What the files that read glTF 2.0 share.
//
// Assimp is not used for glTF, since it drops how keys are interpolated and cannot say where in a
// file a fault is.
#pragma once

#include "base/json/read.h"
#include "cook/importer/model.h"

typedef struct rp_gltf {
    rp_source *source;
    rp_json_document document;
    rp_bytes chunk; ///< The binary part of a GLB file.
    rp_model_draft model;

    // By their indices in the file. Each is made when it is first needed.
    rp_bytes *buffers;
    uint32_t *images, *nodes, *skins; ///< Their indices in the model, or RP_NO_INDEX.
    uint32_t *materials;              ///< The same, after one for the default material.
    struct rp_gltf_mesh *meshes;
} rp_gltf;

/// The parts of one of the file's meshes, with no node and no skin.
typedef struct rp_gltf_mesh {
    rp_model_part *parts;
    uint32_t part_count;
} rp_gltf_mesh;

// The members of an object, which may be null. One of the wrong type ends the import.

/// Null if it is absent.
const rp_json *rp_gltf_object(rp_gltf *g, const rp_json *object, const char *key);
const rp_json *rp_gltf_extension(rp_gltf *g, const rp_json *object, const char *name);
/// An empty one if it is absent.
const rp_json *rp_gltf_array(rp_gltf *g, const rp_json *object, const char *key);
const char *rp_gltf_text(rp_gltf *g, const rp_json *object, const char *key);
uint32_t rp_gltf_whole(rp_gltf *g, const rp_json *object, const char *key, uint32_t usual);
float rp_gltf_number(rp_gltf *g, const rp_json *object, const char *key, float usual);
bool rp_gltf_flag(rp_gltf *g, const rp_json *object, const char *key);
/// Leaves `result` alone, and returns false, if it is absent.
bool rp_gltf_numbers(rp_gltf *g, const rp_json *object, const char *key, void *result, size_t size);

/// Ends the import if the member is absent.
const rp_json *rp_gltf_required(rp_gltf *g, const rp_json *object, const char *key);

/// The object that `index` names in one of the file's lists, such as "nodes". Null for null.
const rp_json *rp_gltf_item(rp_gltf *g, const char *list, const rp_json *index);

/// Where an item is in its list.
uint32_t rp_gltf_position(rp_gltf *g, const char *list, const rp_json *item);

/// Ends the import, blaming a value.
_Noreturn void rp_gltf_fail(rp_gltf *g, const rp_json *value, const char *format, ...)
    RP_PRINTF(3, 4);

// Binary data.

/// Reads a file or a data URI. Returns why it cannot, or null.
const char *rp_gltf_fetch(rp_gltf *g, const char *uri, rp_bytes *contents);

/// The bytes of the buffer view that `index` names.
rp_bytes rp_gltf_view(rp_gltf *g, const rp_json *index);

typedef struct rp_gltf_floats {
    float *values; ///< Null for an accessor that is absent.
    uint32_t count, width;
} rp_gltf_floats;

/// Reads the accessor that `index` names, if that is not null. Each of its items must have from
/// `least` to `most` numbers.
rp_gltf_floats rp_gltf_read_floats(rp_gltf *g, const rp_json *index, uint32_t least, uint32_t most);
uint32_t *rp_gltf_read_indices(rp_gltf *g, const rp_json *index, uint32_t *count);

/// The stored number that stands for 1 in an accessor.
float rp_gltf_unit_of(rp_gltf *g, const rp_json *accessor);

// The model.

/// The index in the model of the material that `index` names, or of the default one for null.
uint32_t rp_gltf_material(rp_gltf *g, const rp_json *index);

/// The mesh of a node that has one.
rp_gltf_mesh rp_gltf_mesh_of(rp_gltf *g, const rp_json *node);

void rp_gltf_read_clips(rp_gltf *g);
