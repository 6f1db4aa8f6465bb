// FBX and OBJ files, through Assimp: their units and axes, nodes, meshes, skins and clips.
#include "cook/importer/assimp.h"

#include "assets/affine.h"
#include "cook/importer/readers.h"
#include "reprise/math.h"

/// One of the numbers that an FBX file gives about itself.
static double setting_of(const struct aiScene *scene, const char *key, double usual) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? (double)*(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? (double)*(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : usual;
        }
    }
    return usual;
}

/// What takes the file's right, up and front to +X, +Y and +Z.
static rp_affine axes_of(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    rp_affine axes = {0};
    unsigned used = 0;
    for (int row = 0; row < 3; row++) {
        int axis = (int)rp_clamp_f64(setting_of(scene, keys[row][0], row), 0, 2);
        axes.rows[row][axis] = setting_of(scene, keys[row][1], 1) < 0 ? -1 : 1;
        used |= 1u << axis;
    }
    return used == 7 ? axes : RP_AFFINE_IDENTITY;
}

static rp_vec3 vector_of(struct aiVector3D v, float factor) {
    return rp_vec3_make(v.x * factor, v.y * factor, v.z * factor);
}

static rp_affine affine_of(const rp_assimp *a, const struct aiMatrix4x4 *m) {
    return (rp_affine){{{m->a1, m->a2, m->a3, m->a4 * a->unit},
                        {m->b1, m->b2, m->b3, m->b4 * a->unit},
                        {m->c1, m->c2, m->c3, m->c4 * a->unit}}};
}

static uint32_t find_node(const rp_assimp *a, const struct aiString *name) {
    for (uint32_t i = 0; i < a->model.nodes.count; i++) {
        if (strcmp(a->model.nodes.items[i].name, name->data) == 0) {
            return i;
        }
    }
    return RP_NO_INDEX;
}

static void read_vertex(const rp_assimp *a, const struct aiMesh *mesh, unsigned i, rp_vertex *v) {
    v->position = vector_of(mesh->mVertices[i], a->unit);
    v->normal = mesh->mNormals ? vector_of(mesh->mNormals[i], 1) : v->normal;
    for (size_t set = 0; set < 2 && mesh->mTextureCoords[set]; set++) {
        v->uv[set] = (rp_vec2){mesh->mTextureCoords[set][i].x, 1 - mesh->mTextureCoords[set][i].y};
    }
    if (mesh->mColors[0]) {
        struct aiColor4D c = mesh->mColors[0][i];
        rp_vertex_paint(v, (rp_color){rp_linear_of_srgb(c.r), rp_linear_of_srgb(c.g),
                                      rp_linear_of_srgb(c.b), c.a});
    }
}

/// The skin has one joint more than the mesh has bones: its own node, for what no bone moves.
static uint32_t read_skin(rp_assimp *a, const struct aiMesh *mesh, uint32_t node,
                          rp_mesh_draft *draft) {
    uint32_t count = mesh->mNumBones;
    uint32_t *nodes = RP_TAKE(a->source, uint32_t, (size_t)count + 1);
    rp_affine *binds = RP_TAKE(a->source, rp_affine, (size_t)count + 1);
    draft->skin = RP_TAKE(a->source, rp_vertex_skin, draft->vertex_count);
    for (uint32_t joint = 0; joint < count; joint++) {
        const struct aiBone *bone = mesh->mBones[joint];
        nodes[joint] = find_node(a, &bone->mName);
        if (nodes[joint] == RP_NO_INDEX) {
            rp_source_fail(a->source, "the bone \"%s\" has no node", bone->mName.data);
        }
        binds[joint] = affine_of(a, &bone->mOffsetMatrix);
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight weight = bone->mWeights[i];
            if (weight.mVertexId < draft->vertex_count) {
                rp_vertex_weigh(&draft->skin[weight.mVertexId], joint, weight.mWeight);
            }
        }
    }
    nodes[count] = node;
    binds[count] = RP_AFFINE_IDENTITY;
    for (uint32_t i = 0; i < draft->vertex_count; i++) {
        if (draft->skin[i].weights[0] == 0) {
            rp_vertex_weigh(&draft->skin[i], count, 1);
        }
    }
    return RP_APPEND(a->source, &a->model.skins, (rp_skin_data){nodes, binds, count + 1});
}

static rp_model_part read_mesh(rp_assimp *a, const struct aiMesh *mesh, uint32_t node) {
    // An OBJ file with only vertices is a cloud of points.
    bool has_faces = mesh->mNumFaces > 0;
    unsigned corners = has_faces ? RP_MIN(mesh->mFaces[0].mNumIndices, 3) : 1;
    unsigned faces = has_faces ? mesh->mNumFaces : mesh->mNumVertices;
    rp_mesh_draft draft = {
        .vertices = rp_vertices_take(a->source, mesh->mNumVertices),
        .vertex_count = mesh->mNumVertices,
        .indices = RP_TAKE(a->source, uint32_t, (size_t)faces * corners),
        .topology = corners == 3   ? RP_TRIANGLES
                    : corners == 2 ? RP_LINES
                                   : RP_POINTS,
    };
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        read_vertex(a, mesh, i, &draft.vertices[i]);
    }
    for (unsigned i = 0; i < faces; i++) {
        struct aiFace face = has_faces ? mesh->mFaces[i] : (struct aiFace){1, &i};
        for (unsigned k = 0; face.mNumIndices == corners && k < corners; k++) {
            if (face.mIndices[k] >= draft.vertex_count) {
                rp_source_fail(a->source, "a face has a vertex that is not there");
            }
            draft.indices[draft.index_count++] = face.mIndices[k];
        }
    }
    uint32_t skin = mesh->mNumBones ? read_skin(a, mesh, node, &draft) : RP_NO_INDEX;
    rp_model_part part =
        rp_model_add_mesh(&a->model, &draft, rp_assimp_material(a, mesh->mMaterialIndex));
    part.skin = skin;
    return part;
}

typedef RP_ARRAY(const struct aiNode *) node_list;

/// Returns Assimp's node for each of the model's.
static node_list read_nodes(rp_assimp *a) {
    node_list nodes = {0};
    const struct aiNode *root = a->scene->mRootNode;
    rp_affine axes = axes_of(a->scene), own = affine_of(a, &root->mTransformation);
    own = rp_affine_after(&axes, &own);
    // Assimp names the root after the file, and renaming that must not change the asset.
    rp_model_add_node(&a->model, "RootNode", RP_NO_INDEX, rp_affine_split(&own));
    (void)RP_APPEND(a->source, &nodes, root);
    for (uint32_t parent = 0; parent < nodes.count; parent++) {
        for (unsigned i = 0; i < nodes.items[parent]->mNumChildren; i++) {
            const struct aiNode *child = nodes.items[parent]->mChildren[i];
            own = affine_of(a, &child->mTransformation);
            rp_model_add_node(&a->model, child->mName.data, parent, rp_affine_split(&own));
            (void)RP_APPEND(a->source, &nodes, child);
        }
    }
    return nodes;
}

static void read_parts(rp_assimp *a, node_list nodes) {
    rp_model_part *known = RP_TAKE(a->source, rp_model_part, a->scene->mNumMeshes);
    bool *is_known = RP_TAKE(a->source, bool, a->scene->mNumMeshes);
    for (uint32_t node = 0; node < nodes.count; node++) {
        for (unsigned i = 0; i < nodes.items[node]->mNumMeshes; i++) {
            unsigned mesh = nodes.items[node]->mMeshes[i];
            if (!is_known[mesh]) {
                known[mesh] = read_mesh(a, a->scene->mMeshes[mesh], node);
                is_known[mesh] = true;
            }
            known[mesh].node = node;
            if (known[mesh].mesh != RP_NO_INDEX) {
                (void)RP_APPEND(a->source, &a->model.parts, known[mesh]);
            }
        }
    }
}

static void read_track(rp_assimp *a, const struct aiNodeAnim *channel, uint32_t node,
                       rp_track_target target, double rate) {
    const unsigned counts[] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                               channel->mNumScalingKeys};
    size_t width = rp_track_width(target);
    float *times = RP_TAKE(a->source, float, counts[target]);
    float *values = RP_TAKE(a->source, float, width *counts[target]);
    for (size_t i = 0; i < counts[target]; i++) {
        if (target == RP_TRACK_ROTATION) {
            struct aiQuatKey key = channel->mRotationKeys[i];
            rp_quat q = {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
            times[i] = (float)(key.mTime / rate);
            memcpy(values + i * width, &q, sizeof q);
        } else {
            bool moves = target == RP_TRACK_POSITION;
            struct aiVectorKey key = (moves ? channel->mPositionKeys : channel->mScalingKeys)[i];
            rp_vec3 v = vector_of(key.mValue, moves ? a->unit : 1);
            times[i] = (float)(key.mTime / rate);
            memcpy(values + i * width, &v, sizeof v);
        }
    }
    rp_model_add_track(&a->model, node, target, false, times, values, counts[target]);
}

static void read_clip(rp_assimp *a, const struct aiAnimation *animation) {
    double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    for (unsigned i = 0; i < animation->mNumChannels; i++) {
        uint32_t node = find_node(a, &animation->mChannels[i]->mNodeName);
        for (int target = 0; node != RP_NO_INDEX && target <= RP_TRACK_SCALE; target++) {
            read_track(a, animation->mChannels[i], node, (rp_track_target)target, rate);
        }
    }
    if (animation->mNumMorphMeshChannels) {
        rp_source_warn(a->source, "the morph targets in \"%s\" are not animated",
                       animation->mName.data);
    }
    // Blender names a take "Armature|Walk".
    const char *bar = strrchr(animation->mName.data, '|');
    rp_model_add_clip(&a->model, bar ? bar + 1 : animation->mName.data,
                      (float)(animation->mDuration / rate));
}

rp_model_data rp_read_with_assimp(rp_source *source, bool is_fbx) {
    rp_assimp a = {source, .unit = 1, .model = {.source = source}};
    rp_assimp_parse(&a);
    if (is_fbx) {
        float centimetres = (float)setting_of(a.scene, "UnitScaleFactor", 1);
        a.unit = centimetres > 0 && rp_is_finite(centimetres) ? centimetres / 100 : 0.01f;
    }
    a.materials = RP_TAKE(source, uint32_t, a.scene->mNumMaterials);
    read_parts(&a, read_nodes(&a));
    for (unsigned i = 0; i < a.scene->mNumAnimations; i++) {
        read_clip(&a, a.scene->mAnimations[i]);
    }
    if (!is_fbx && a.model.parts.count == 0) { // Assimp takes any text for an OBJ file.
        rp_source_fail(source, "it has no vertices, or is not UTF-8");
    }
    return rp_model_finish(&a.model);
}
