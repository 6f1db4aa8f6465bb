// Sorts what is drawn into a frame's batches, finding and holding the assets that they need.
#include "present/packer.h"

#include "anim/pose.h"
#include "assets/affine.h"
#include "assets/store.h"
#include "base/hash.h"
#include "reprise/present.h"
#include "world/engine.h"

/// How far beyond its box at rest a clip may take a model, as a part of the box's half diagonal.
#define CLIP_MARGIN 0.75f

rp_packer rp_packer_make(const rp_world *world, rp_frame *frame) {
    rp_packer packer = {.world = world,
                        .allocator = &rp_world_services(world)->allocator,
                        .frame = frame,
                        .view = rp_view_frustum(&frame->camera)};
    if (frame->has_shadows) {
        packer.shadows[packer.shadow_count++] = rp_view_frustum(&frame->shadow_view);
    }
    for (uint32_t i = 0; i < frame->spot_view_count; i++) {
        packer.shadows[packer.shadow_count++] = rp_view_frustum(&frame->spot_views[i]);
    }
    return packer;
}

/// Room for a pose after the frame's last, which begins with the nodes. Null if memory ran out.
static rp_affine *begin_pose(rp_packer *packer, const rp_model_data *model) {
    rp_frame *frame = packer->frame;
    size_t count = frame->poses.count + model->node_count;
    for (uint32_t i = 0; i < model->skin_count; i++) {
        count += model->skins[i].joint_count;
    }
    return count < RP_NO_INDEX && RP_ARRAY_RESERVE(packer->allocator, &frame->poses, count + 1)
               ? frame->poses.items + frame->poses.count
               : NULL;
}

/// Adds the joints to the nodes that were written, and returns where the pose starts.
static uint32_t end_pose(rp_frame *frame, const rp_model_data *model) {
    size_t start = frame->poses.count;
    const rp_affine *nodes = frame->poses.items + start;
    frame->poses.count += model->node_count;
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const rp_skin_data *skin = &model->skins[i];
        for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
            frame->poses.items[frame->poses.count++] =
                rp_affine_after(&nodes[skin->nodes[joint]], &skin->inverse_binds[joint]);
        }
    }
    return (uint32_t)start;
}

bool rp_packer_pose(rp_packer *packer, rp_entity actor, const rp_model_data *model, float alpha,
                    uint32_t *pose) {
    rp_affine *nodes = begin_pose(packer, model);
    if (nodes && rp_pose_of_actor(packer->world, actor, model, alpha, nodes)) {
        *pose = end_pose(packer->frame, model);
    }
    return nodes != NULL;
}

// The functions from here on that return a bool give false if memory ran out.

static bool add_material(rp_packer *packer, const rp_asset_data *owner,
                         const rp_material_data *data) {
    rp_frame_material material = {.data = data};
    for (int slot = 0; slot < RP_MAP_COUNT; slot++) {
        const rp_material_map *map = &data->maps[slot];
        if (map->address) {
            material.textures[slot] =
                rp_assets_find_address(packer->world, map->address, RP_ASSET_TEXTURE);
            if (!rp_frame_hold(packer->allocator, packer->frame, material.textures[slot])) {
                return false;
            }
        } else if (owner->kind == RP_ASSET_MODEL) {
            material.textures[slot] = owner;
        }
    }
    return RP_ARRAY_PUSH(packer->allocator, &packer->frame->materials, material);
}

static bool is_named(rp_asset asset, const char *address) {
    return asset.key == rp_value_key(address, strlen(address));
}

static bool choose_material(rp_packer *packer, rp_asset material, rp_subject *subject) {
    if (!material.key || is_named(material, RP_MATERIAL_DEFAULT)) {
        return true;
    }
    const rp_asset_data *asset = rp_assets_find(packer->world, material, RP_ASSET_MATERIAL);
    subject->coat = asset ? RP_COAT_MATERIAL : RP_COAT_MISSING_MATERIAL;
    return !asset || (rp_frame_hold(packer->allocator, packer->frame, asset) &&
                      add_material(packer, asset, &asset->material));
}

static bool choose_own_materials(rp_packer *packer, rp_subject *subject) {
    const rp_model_data *model = &subject->model->model;
    subject->coat = RP_COAT_OWN;
    for (uint32_t i = 0; i < model->material_count; i++) {
        if (!add_material(packer, subject->model, &model->materials[i])) {
            return false;
        }
    }
    return true;
}

static bool take_model(rp_packer *packer, rp_subject *subject) {
    const rp_model_data *model = &subject->model->model;
    subject->centre = rp_vec3_lerp(model->low, model->high, 0.5f);
    subject->reach = rp_vec3_subtract(model->high, subject->centre);
    if (model->skin_count > 0) {
        rp_affine *nodes = begin_pose(packer, model);
        if (!nodes) {
            return false;
        }
        for (uint32_t i = 0; i < model->node_count; i++) {
            nodes[i] = model->nodes[i].placed;
        }
        subject->rest_pose = end_pose(packer->frame, model);
    }
    return rp_frame_hold(packer->allocator, packer->frame, subject->model);
}

static bool choose_geometry(rp_packer *packer, rp_asset geometry, rp_subject *subject) {
    static const struct {
        const char *address;
        float half_height;
    } shapes[RP_MESH_SHAPE_COUNT] = {[RP_MESH_SHAPE_CUBE] = {RP_MESH_CUBE, 0.5f},
                                     [RP_MESH_SHAPE_SPHERE] = {RP_MESH_SPHERE, 0.5f},
                                     [RP_MESH_SHAPE_CAPSULE] = {RP_MESH_CAPSULE, 1},
                                     [RP_MESH_SHAPE_PLANE] = {RP_MESH_PLANE, 0},
                                     [RP_MESH_SHAPE_GEM] = {RP_MESH_GEM, 0.5f},
                                     [RP_MESH_SHAPE_CYLINDER] = {RP_MESH_CYLINDER, 0.5f}};
    for (int shape = 0; shape < RP_MESH_SHAPE_COUNT; shape++) {
        if (is_named(geometry, shapes[shape].address)) {
            subject->shape = shape;
            subject->reach.y = shapes[shape].half_height;
            return true;
        }
    }
    subject->model = rp_assets_find(packer->world, geometry, RP_ASSET_MODEL);
    if (!subject->model) {
        subject->coat = RP_COAT_MISSING_MESH;
        return true;
    }
    return take_model(packer, subject);
}

static bool describe(rp_packer *packer, rp_asset mesh, rp_asset model, rp_asset material,
                     rp_subject *subject) {
    *subject = (rp_subject){.shape = RP_MESH_SHAPE_CUBE,
                            .material = (uint32_t)packer->frame->materials.count,
                            .reach = {0.5f, 0.5f, 0.5f},
                            .rest_pose = RP_NO_INDEX};
    if (!choose_geometry(packer, model.key ? model : mesh, subject)) {
        return false;
    }
    if (!model.key || !subject->model) {
        return subject->coat == RP_COAT_MISSING_MESH || choose_material(packer, material, subject);
    }
    if (subject->model->model.clip_count > 0) {
        float margin = CLIP_MARGIN * rp_vec3_length(subject->reach);
        subject->reach = rp_vec3_add(subject->reach, rp_vec3_make(margin, margin, margin));
    }
    return choose_own_materials(packer, subject);
}

static uint32_t add_batch(rp_packer *packer, rp_subject subject, uint32_t variant) {
    rp_frame *frame = packer->frame;
    if (frame->batch_count == frame->batches.count &&
        !RP_ARRAY_PUSH(packer->allocator, &frame->batches, (rp_batch){0})) {
        return RP_NO_INDEX;
    }
    rp_batch *batch = &frame->batches.items[frame->batch_count];
    batch->subject = subject;
    batch->variant = variant;
    memset(batch->siblings, 0, sizeof batch->siblings);
    for (int passes = 0; passes < RP_PASSES_COUNT; passes++) {
        batch->instances[passes].count = 0;
    }
    return frame->batch_count++;
}

uint32_t rp_packer_batch(rp_packer *packer, rp_asset mesh, rp_asset model, rp_asset material) {
    rp_map *by_key = &packer->frame->batch_by_key;
    uint64_t key = rp_hash_pair(rp_hash_pair(mesh.key, model.key), material.key) | 1;
    uintptr_t known = (uintptr_t)rp_map_get(by_key, key);
    if (known) {
        return (uint32_t)(known - 1);
    }
    rp_subject subject;
    if (!rp_map_reserve(packer->allocator, by_key, by_key->count + 1) ||
        !describe(packer, mesh, model, material, &subject)) {
        return RP_NO_INDEX;
    }
    uint32_t batch = add_batch(packer, subject, 0);
    if (batch != RP_NO_INDEX) {
        rp_map_put(packer->allocator, by_key, key, rp_map_number((uintptr_t)batch + 1));
    }
    return batch;
}

uint32_t rp_packer_batch_of_model(rp_packer *packer, const rp_asset_data *model,
                                  const rp_asset *material) {
    rp_subject subject = {.model = model,
                          .material = (uint32_t)packer->frame->materials.count,
                          .rest_pose = RP_NO_INDEX};
    bool is_described =
        take_model(packer, &subject) && (material ? choose_material(packer, *material, &subject)
                                                  : choose_own_materials(packer, &subject));
    return is_described ? add_batch(packer, subject, 0) : RP_NO_INDEX;
}

uint32_t rp_packer_vary(rp_packer *packer, uint32_t batch, uint32_t variant) {
    uint32_t sibling = add_batch(packer, packer->frame->batches.items[batch].subject, variant);
    if (sibling != RP_NO_INDEX) {
        packer->frame->batches.items[batch].siblings[variant] = sibling;
    }
    return sibling;
}
