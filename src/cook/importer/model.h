// Putting a model together, whatever format it comes from.
#pragma once

#include "cook/importer/mesh.h"

/// Start one as `{.source = source}`.
typedef struct rp_model_draft {
    rp_source *source;
    RP_ARRAY(rp_mesh_data) meshes;
    RP_ARRAY(rp_material_data) materials;
    RP_ARRAY(rp_texture_data) textures;
    RP_ARRAY(rp_model_node) nodes;
    RP_ARRAY(rp_model_part) parts;
    RP_ARRAY(rp_skin_data) skins;
    RP_ARRAY(rp_clip_data) clips;
    RP_ARRAY(rp_track) tracks; ///< Of the clip that is being made.
} rp_model_draft;

/// In a material's map, for a texture that could not be read.
#define RP_MISSING_TEXTURE (RP_NO_INDEX - 1)

/// Each of these returns the index of what it added. A name may be empty.
uint32_t rp_model_add_node(rp_model_draft *model, const char *name, uint32_t parent,
                           rp_transform rest);

/// Decodes an image, unless there is already a `problem` with finding it. Either kind of failure is
/// a warning about `label`, and gives RP_MISSING_TEXTURE.
uint32_t rp_model_add_image(rp_model_draft *model, const char *label, rp_bytes file,
                            const char *problem);

/// A material that has a missing texture gets a chequer for its colour.
uint32_t rp_model_add_material(rp_model_draft *model, rp_material_data material);

/// Adds a mesh, and returns a part with no node and no skin. Its mesh is RP_NO_INDEX if there is
/// nothing to draw. Points and lines with no normals get an unlit copy of the material.
rp_model_part rp_model_add_mesh(rp_model_draft *model, rp_mesh_draft *draft, uint32_t material);

/// Adds a track to the clip that is being made. It keeps the keys, and may change them.
void rp_model_add_track(rp_model_draft *model, uint32_t node, rp_track_target target,
                        bool is_stepped, float *times, float *values, uint32_t key_count);

/// Ends that clip, which lasts until its last key, or for `duration` if that is longer.
void rp_model_add_clip(rp_model_draft *model, const char *name, float duration);

rp_model_data rp_model_finish(rp_model_draft *model);
