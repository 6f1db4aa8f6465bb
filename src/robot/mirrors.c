// Showing a robot the scene's bodies, as the physics step has just left them.
#include "base/hash.h"
#include "base/vectors.h"
#include "physics/records.h"
#include "reprise/math.h"
#include "robot/module.h"
#include "world/engine.h"

enum {
    // MuJoCo collides only convex shapes, so each triangle of a mesh is a prism of its own.
    MOST_TRIANGLES = 4096
};

#define PRISM_DEPTH 0.1f
#define LEAST_AREA 1e-6f

static const rp_body_config *configs_of(const rp_world *world, size_t *count) {
    return rp_rows_get(world, &rp_body_config_type, count);
}

static bool hangs_from(const rp_world *world, rp_entity actor, rp_entity robot) {
    while (!rp_entity_is_null(actor) && !rp_entity_equals(actor, robot)) {
        actor = rp_actor_parent(world, actor);
    }
    return !rp_entity_is_null(actor);
}

static float mass_of(const rp_body_config *config) {
    return config->body_type == RP_BODY_DYNAMIC ? config->mass : 0;
}

static uint64_t hash_shape(const rp_body_config *config) {
    float numbers[] = {config->half_size.x, config->half_size.y, config->half_size.z,
                       config->center.x,    config->center.y,    config->center.z,
                       config->friction,    mass_of(config),     (float)config->shape};
    return rp_hash_pair(rp_hash_bytes(numbers, sizeof numbers), config->parts.key);
}

// Fills the slots, and sets `*key` to a hash of all that a stage is compiled from.
static bool choose_bodies(rp_robots *module, rp_entity robot, uint64_t *key) {
    uint32_t mask = RP_GET(module->world, robot, rp_robot)->mask;
    rp_mirroring *scene = &module->mirroring;
    size_t count;
    const rp_body_config *configs = configs_of(module->world, &count);
    scene->slots.count = 0;
    *key = 0;
    for (uint32_t slot = 0; slot < count; slot++) {
        const rp_body_config *config = &configs[slot];
        if (config->exists && !config->is_trigger && !config->is_2d && (config->layer & mask) &&
            RP_HAS(module->world, config->entity, rp_physics) &&
            !hangs_from(module->world, config->entity, robot)) {
            *key = rp_hash_pair(*key, hash_shape(config)) | 1;
            if (!RP_ARRAY_PUSH(&module->services->allocator, &scene->slots, slot)) {
                return false;
            }
        }
    }
    return RP_ARRAY_RESERVE(&module->services->allocator, &scene->motions, scene->slots.count);
}

static bool add_hull(rp_robots *module, const rp_part *part, const rp_vec3 *points, uint32_t count,
                     rp_vec3 scale) {
    rp_mirroring *scene = &module->mirroring;
    const rp_allocator *allocator = &module->services->allocator;
    rp_mirror_shape shape = {RP_COLLIDER_CONVEX,
                             part->half_size,
                             {part->position, part->rotation},
                             (uint32_t)scene->points.count,
                             count};
    bool is_whole = RP_ARRAY_PUSH(allocator, &scene->shapes, shape);
    for (uint32_t i = 0; i < count && is_whole; i++) {
        is_whole = RP_ARRAY_PUSH(allocator, &scene->points, rp_vec3_multiply(points[i], scale));
    }
    return is_whole;
}

static bool add_prism(rp_robots *module, const rp_part *part, const rp_vec3 *points,
                      const uint32_t *indices) {
    rp_vec3 corners[6];
    for (int i = 0; i < 3; i++) {
        corners[i] = rp_vec3_multiply(points[indices[i] % part->point_count], part->scale);
    }
    rp_vec3 normal = rp_vec3_cross(rp_vec3_subtract(corners[1], corners[0]),
                                   rp_vec3_subtract(corners[2], corners[0]));
    bool is_mirrored = part->scale.x * part->scale.y * part->scale.z < 0;
    rp_vec3 inwards =
        rp_vec3_scale(rp_vec3_normalize(normal), is_mirrored ? PRISM_DEPTH : -PRISM_DEPTH);
    for (int i = 0; i < 3; i++) {
        corners[i + 3] = rp_vec3_add(corners[i], inwards);
    }
    return rp_vec3_length(normal) < LEAST_AREA ||
           add_hull(module, part, corners, RP_COUNT(corners), rp_vec3_make(1, 1, 1));
}

static bool add_part(rp_robots *module, const rp_part *part, const rp_vec3 *points,
                     const uint32_t *indices) {
    if (part->shape == RP_COLLIDER_CONVEX) {
        return add_hull(module, part, points, part->point_count, part->scale);
    }
    bool is_whole = true;
    for (uint32_t i = 0; part->shape == RP_COLLIDER_MESH && i + 2 < part->index_count; i += 3) {
        is_whole &= add_prism(module, part, points, indices + i);
    }
    rp_mirror_shape shape = {(rp_collider_shape)part->shape, part->half_size,
                             .pose = {part->position, part->rotation}};
    return part->shape > RP_COLLIDER_CAPSULE
               ? is_whole
               : RP_ARRAY_PUSH(&module->services->allocator, &module->mirroring.shapes, shape);
}

// Of a box around all its parts.
static rp_vec3 extent_of(const rp_part *parts, size_t count) {
    rp_vec3 extent = {1e-3f, 1e-3f, 1e-3f};
    for (const rp_part *part = parts; part < parts + count; part++) {
        float radius = part->half_size.x;
        bool is_round = part->shape == RP_COLLIDER_SPHERE || part->shape == RP_COLLIDER_CAPSULE;
        rp_vec3 half =
            is_round ? rp_vec3_make(radius, radius + part->half_size.y, radius) : part->half_size;
        extent = rp_vec3_make(rp_max(extent.x, rp_abs(part->position.x) + half.x),
                              rp_max(extent.y, rp_abs(part->position.y) + half.y),
                              rp_max(extent.z, rp_abs(part->position.z) + half.z));
    }
    return extent;
}

static bool add_body(rp_robots *module, rp_entity robot, const rp_body_config *config) {
    const rp_world *world = module->world;
    rp_mirroring *scene = &module->mirroring;
    rp_part own = {
        .shape = config->shape, .half_size = config->half_size, .rotation = rp_quat_identity()};
    size_t count, point_count, index_count;
    const rp_part *parts = RP_LIST_ITEMS(world, config->parts, rp_part, &count);
    const rp_vec3 *points = RP_LIST_ITEMS(world, config->points, rp_vec3, &point_count);
    const uint32_t *indices = RP_LIST_ITEMS(world, config->triangles, uint32_t, &index_count);
    parts = count ? parts : &own;
    count = RP_MAX(count, (size_t)1);
    rp_mirror_body body = {mass_of(config), config->friction, config->center,
                           extent_of(parts, count), .first_shape = (uint32_t)scene->shapes.count};
    bool is_whole = true;
    for (size_t i = 0, point = 0, index = 0; i < count; i++) {
        if (parts[i].shape == RP_COLLIDER_MESH &&
            scene->shapes.count + parts[i].index_count / 3 > MOST_TRIANGLES) {
            char label[160];
            rp_robot_warn(module, robot,
                          "it goes through the mesh of %s, since it can meet only %d triangles",
                          rp_entity_label(world, config->entity, label), MOST_TRIANGLES);
        } else {
            is_whole &= add_part(module, &parts[i], points ? points + point : NULL,
                                 indices ? indices + index : NULL);
        }
        point += parts[i].point_count;
        index += parts[i].index_count;
    }
    body.shape_count = (uint32_t)scene->shapes.count - body.first_shape;
    return is_whole && RP_ARRAY_PUSH(&module->services->allocator, &scene->bodies, body);
}

static bool describe_bodies(rp_robots *module, rp_entity robot) {
    rp_mirroring *scene = &module->mirroring;
    size_t count;
    const rp_body_config *configs = configs_of(module->world, &count);
    scene->bodies.count = scene->shapes.count = scene->points.count = 0;
    bool is_whole = true;
    for (size_t i = 0; i < scene->slots.count && is_whole; i++) {
        is_whole = add_body(module, robot, &configs[scene->slots.items[i]]);
    }
    return is_whole;
}

// False if memory ran out.
static bool change_stage(rp_robots *module, rp_entity robot, rp_robot_file *file, uint64_t key) {
    const rp_mirroring *scene = &module->mirroring;
    char message[RP_SOLVER_MESSAGE_SIZE];
    rp_robot_stage *stage = rp_robot_shelf_borrow(module->shelf, file->shelved, key, NULL, message);
    if (!stage && !describe_bodies(module, robot)) {
        return false;
    }
    rp_mirrors mirrors = {scene->bodies.items, scene->shapes.items, scene->points.items,
                          (uint32_t)scene->bodies.count};
    stage =
        stage ? stage : rp_robot_shelf_borrow(module->shelf, file->shelved, key, &mirrors, message);
    if (!stage) {
        rp_robot_warn(module, robot, "it collides with nothing of the scene: %s", message);
    }
    rp_robot_shelf_give_back(module->shelf, file->stage);
    file->stage = stage;
    file->stage_key = key;
    return true;
}

static void take_motions(rp_robots *module, rp_entity robot) {
    const rp_world *world = module->world;
    rp_mirroring *scene = &module->mirroring;
    rp_transform home = rp_actor_world_transform(world, robot);
    rp_quat inverse = rp_quat_inverse(home.rotation);
    size_t count;
    const rp_body_config *configs = configs_of(world, &count);
    for (size_t i = 0; i < scene->slots.count; i++) {
        const rp_body_config *config = &configs[scene->slots.items[i]];
        const rp_physics *physics = RP_GET(world, config->entity, rp_physics);
        rp_transform pose = rp_actor_world_transform(world, config->entity);
        // The body's velocity is that of its centre of mass, and MuJoCo's that of its origin.
        rp_vec3 swing =
            rp_vec3_cross(physics->angular_velocity, rp_quat_rotate(pose.rotation, config->center));
        scene->motions.items[i] = (rp_mirror_motion){
            .pose = {rp_quat_rotate(inverse, rp_vec3_subtract(pose.position, home.position)),
                     rp_quat_multiply(inverse, pose.rotation)},
            .velocity = rp_quat_rotate(inverse, rp_vec3_subtract(physics->velocity, swing)),
            .angular_velocity = rp_quat_rotate(inverse, physics->angular_velocity)};
    }
}

rp_robot_stage *rp_robot_meet_scene(rp_robots *module, rp_entity robot, rp_robot_file *file) {
    uint64_t key;
    if (!choose_bodies(module, robot, &key) ||
        (key && key != file->stage_key && !change_stage(module, robot, file, key))) {
        rp_world_note_failure(module->world);
        return NULL;
    }
    if (!key || !file->stage) {
        module->mirroring.slots.count = 0;
        return file->shelved->alone;
    }
    take_motions(module, robot);
    return file->stage;
}

void rp_robot_push_scene(const rp_robots *module, rp_entity robot) {
    const rp_mirroring *scene = &module->mirroring;
    for (size_t i = 0; i < scene->slots.count; i++) {
        const rp_mirror_motion *motion = &scene->motions.items[i];
        if (!rp_vec3_is_none(motion->impulse)) {
            size_t count;
            rp_entity body = configs_of(module->world, &count)[scene->slots.items[i]].entity;
            rp_quat rotation = rp_actor_world_transform(module->world, robot).rotation;
            rp_body_add_impulse(module->world, body, rp_quat_rotate(rotation, motion->impulse));
            rp_body_add_angular_impulse(module->world, body,
                                        rp_quat_rotate(rotation, motion->angular_impulse));
        }
    }
}
