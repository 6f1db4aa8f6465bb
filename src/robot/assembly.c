// Giving a robot its first state, and the actors that show it.
#include "base/hash.h"
#include "reprise/geometry.h"
#include "reprise/present.h"
#include "reprise/random.h"
#include "robot/module.h"
#include "world/engine.h"

#include <stdio.h>

typedef struct assembly {
    rp_robots *module;
    rp_world *world;
    rp_entity robot;
    rp_robot_file *file;
    uint64_t uid, parts;
} assembly;

// Its uid follows from the robot's, so that references to a link outlast a restart.
static rp_entity spawn_part(assembly *job, rp_actor_desc desc) {
    uint64_t uid = rp_hash_pair(job->uid, ++job->parts);
    desc.uid = rp_entity_is_null(rp_actor_find_uid(job->world, uid)) ? uid : 0;
    return rp_actor_spawn(job->world, &desc);
}

static rp_entity spawn_link(assembly *job, const char *name) {
    const char *own = rp_string_text(job->world, RP_GET(job->world, job->robot, rp_actor)->id);
    char id[512];
    bool has_id = own[0] && name[0] &&
                  (size_t)snprintf(id, sizeof id, "%s/%s", own, name) < sizeof id &&
                  rp_entity_is_null(rp_actor_find(job->world, id));
    return spawn_part(job, (rp_actor_desc){.id = has_id ? id : NULL,
                                           .name = name,
                                           .parent = job->robot,
                                           .components = &RP_DEFAULT(rp_robot_part),
                                           .component_count = 1});
}

static bool spawn_shape(assembly *job, rp_entity parent, const rp_robot_look *look,
                        const char *mesh) {
    rp_world *world = job->world;
    rp_render render = *(const rp_render *)rp_world_describe(world, &rp_render_type)->defaults;
    render.mesh = rp_asset_make(world, mesh);
    render.color = look->color;
    render.tint.a = look->color.a;
    rp_triangle_mesh triangles = {
        .points = rp_list_make(world, look->points, look->point_count, sizeof(rp_vec3)),
        .triangles = rp_list_make(world, look->indices, look->index_count, sizeof(uint32_t)),
        .is_faceted = true};
    rp_component_value components[] = {RP_DEFAULT(rp_robot_part),
                                       {&rp_render_type, &render},
                                       {&rp_triangle_mesh_type, &triangles}};
    rp_actor_desc desc = {.parent = parent,
                          .position = look->pose.position,
                          .rotation = look->pose.rotation,
                          .scale = &look->size,
                          .components = components,
                          .component_count = RP_COUNT(components) - (look->shape != RP_LOOK_MESH)};
    return !rp_entity_is_null(spawn_part(job, desc));
}

// The built-in capsule would have its caps stretched, so one is a cylinder and two balls.
static bool spawn_look(assembly *job, rp_entity parent, const rp_robot_look *look) {
    static const char *const meshes[] = {
        [RP_LOOK_PLANE] = RP_MESH_PLANE,      [RP_LOOK_BOX] = RP_MESH_CUBE,
        [RP_LOOK_BALL] = RP_MESH_SPHERE,      [RP_LOOK_CYLINDER] = RP_MESH_CYLINDER,
        [RP_LOOK_CAPSULE] = RP_MESH_CYLINDER, [RP_LOOK_MESH] = ""};
    bool is_whole = spawn_shape(job, parent, look, meshes[look->shape]);
    for (int end = -1; end <= 1 && look->shape == RP_LOOK_CAPSULE; end += 2) {
        rp_robot_look cap = *look;
        rp_vec3 along = rp_vec3_make(0, (float)end * look->size.y / 2, 0);
        cap.pose.position =
            rp_vec3_add(cap.pose.position, rp_quat_rotate(cap.pose.rotation, along));
        cap.size.y = cap.size.x;
        is_whole &= spawn_shape(job, parent, &cap, RP_MESH_SPHERE);
    }
    return is_whole;
}

static rp_status spawn_parts(assembly *job, rp_entity *links) {
    const rp_robot_model *model = job->file->model;
    bool is_whole = true;
    links[0] = job->robot;
    for (uint32_t i = 0; i < model->link_count && is_whole; i++) {
        is_whole = !rp_entity_is_null(links[i + 1] = spawn_link(job, model->links[i]));
    }
    for (uint32_t i = 0; i < model->look_count && is_whole; i++) {
        is_whole = spawn_look(job, links[model->looks[i].link], &model->looks[i]);
    }
    rp_robot_state state = {
        .links = rp_list_make(job->world, links + 1, model->link_count, sizeof *links),
        .source = job->file->shelved->source};
    return is_whole && rp_component_add(job->world, job->robot, &rp_robot_state_type, &state)
               ? RP_OK
               : RP_OUT_OF_MEMORY;
}

static rp_status despawn_parts(rp_world *world, rp_entity robot) {
    for (rp_entity next, child = rp_actor_first_child(world, robot); !rp_entity_is_null(child);
         child = next) {
        next = rp_actor_next_sibling(world, child);
        if (RP_HAS(world, child, rp_robot_part)) {
            RP_TRY(rp_robot_unhang_actors(world, robot, child));
            rp_entity_despawn(world, child);
        }
    }
    return RP_OK;
}

static int32_t find_key(assembly *job, const char *name) {
    for (uint32_t i = 0; name[0] && i < job->file->model->key_count; i++) {
        if (strcmp(job->file->model->keys[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    if (name[0]) {
        rp_robot_warn(job->module, job->robot, "its model has no key \"%s\"", name);
    }
    return -1;
}

static void start(assembly *job, rp_robot robot) {
    const rp_clock *clock = RP_GET_RESOURCE(job->world, rp_clock);
    rp_robot_file *file = job->file;
    rp_random random = rp_random_stream(clock->seed, clock->tick, job->uid);
    for (uint32_t i = 0; i < 2 * file->model->sizes[RP_ROBOT_VELOCITIES]; i++) {
        file->noise[i] = rp_random_range(&random, -robot.noise, robot.noise);
    }
    char message[RP_SOLVER_MESSAGE_SIZE];
    int32_t key = find_key(job, rp_string_text(job->world, robot.keyframe));
    if (!file->shelved->solver->start(file->shelved->alone, key,
                                      robot.noise > 0 ? file->noise : NULL, file->state, message)) {
        rp_robot_warn(job->module, job->robot, "%s", message);
    }
}

// After an edit of the model, it stays where it was if its joints are still as many.
static void keep_pose(const assembly *job) {
    const rp_robot_state *old = RP_GET(job->world, job->robot, rp_robot_state);
    const uint32_t *sizes = job->file->model->sizes;
    size_t position_count = 0, velocity_count = 0;
    const double *positions =
        old ? RP_LIST_ITEMS(job->world, old->positions, double, &position_count) : NULL;
    const double *velocities =
        old ? RP_LIST_ITEMS(job->world, old->velocities, double, &velocity_count) : NULL;
    if (position_count == sizes[RP_ROBOT_POSITIONS] &&
        velocity_count == sizes[RP_ROBOT_VELOCITIES]) {
        rp_copy(job->file->state[RP_ROBOT_POSITIONS], positions, position_count * sizeof(double));
        rp_copy(job->file->state[RP_ROBOT_VELOCITIES], velocities, velocity_count * sizeof(double));
    }
}

static rp_status assemble(rp_robots *module, rp_entity robot, rp_robot_file *file) {
    rp_world *world = module->world;
    assembly job = {module, world, robot, file, .uid = RP_GET(world, robot, rp_actor)->uid};
    start(&job, *RP_GET(world, robot, rp_robot));
    keep_pose(&job);
    RP_TRY(despawn_parts(world, robot));
    const rp_allocator *allocator = &module->services->allocator;
    rp_entity *links = rp_allocate_zeroed(allocator, file->model->link_count + 1, sizeof *links);
    rp_status status = links ? spawn_parts(&job, links) : rp_world_fail(world);
    rp_free(allocator, links);
    RP_TRY(status);
    rp_robot_put_state(module, robot, file);
    rp_robot_place_links(module, robot, file);
    return RP_OK;
}

// Those whose `robot` has been taken away.
static void dismantle_former(const rp_robots *module) {
    rp_world *world = module->world;
    for (;;) {
        rp_iterator it = rp_query_iterate(module->formers);
        if (!rp_iterator_next(&it)) {
            return;
        }
        rp_entity former = it.entities[0];
        if (despawn_parts(world, former) != RP_OK ||
            RP_REMOVE(world, former, rp_robot_state) != RP_OK) {
            return;
        }
    }
}

rp_status rp_robots_assemble(void *user, float dt) {
    (void)dt;
    rp_robots *module = user;
    dismantle_former(module);
    RP_TRY(rp_robots_list(module));
    for (size_t i = 0; i < module->robots.count; i++) {
        rp_entity robot = module->robots.items[i];
        const rp_robot *wanted = RP_GET(module->world, robot, rp_robot);
        rp_robot_file *file = wanted ? rp_robot_file_use(module, wanted->model, false) : NULL;
        const rp_robot_state *state = RP_GET(module->world, robot, rp_robot_state);
        bool is_due = file && (!state || state->source != file->shelved->source);
        RP_TRY(is_due ? assemble(module, robot, file) : RP_OK);
        RP_TRY(rp_robot_hang_actors(module, robot));
    }
    return RP_OK;
}
