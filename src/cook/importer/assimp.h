// What the files that read FBX and OBJ through Assimp share.
#pragma once

#include "cook/importer/model.h"

#include <assimp/scene.h>

typedef struct rp_assimp_image {
    const char *path;
    uint32_t texture;
} rp_assimp_image;

typedef struct rp_assimp {
    rp_source *source;
    const struct aiScene *scene;
    const char *library_folder; ///< Of an OBJ file's materials, with its slash. Empty beside it.
    float unit;                 ///< In metres.
    rp_model_draft model;
    uint32_t *materials; ///< By Assimp's index: one more than the model's, or 0.
    RP_ARRAY(rp_assimp_image) images;
} rp_assimp;

/// Sets the scene and the library's folder. Assimp gets every file through the source.
void rp_assimp_parse(rp_assimp *a);

/// As rp_source_fetch. Tools write paths from the artist's own machine, so a file that is not at
/// its path is also looked for where such files are usually put.
const char *rp_assimp_fetch_texture(rp_assimp *a, const char *path, rp_bytes *contents);

/// The index in the model of one of the scene's materials.
uint32_t rp_assimp_material(rp_assimp *a, unsigned index);
