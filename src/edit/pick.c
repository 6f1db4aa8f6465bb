// Which drawn thing a line meets first. Each is tested in its own space, where a line's direction
// keeps its length in the world, so that distances compare.
#include "assets/built.h"
#include "assets/store.h"
#include "base/memory.h"
#include "edit/sight.h"
#include "present/flats/gather.h"
#include "reprise/actor.h"
#include "reprise/flats.h"
#include "reprise/query.h"

#include <math.h>

#define MISS INFINITY

static rp_vec3 undo_pose(const rp_transform *pose, rp_vec3 vector) {
    rp_vec3 turned = rp_quat_rotate(rp_quat_inverse(pose->rotation), vector);
    return rp_vec3_make(turned.x / pose->scale.x, turned.y / pose->scale.y,
                        turned.z / pose->scale.z);
}

// Where it enters. That is below 0 from inside.
static float meet_box(rp_sight_line line, rp_box box) {
    const float origin[] = {line.origin.x, line.origin.y, line.origin.z};
    const float direction[] = {line.direction.x, line.direction.y, line.direction.z};
    const float low[] = {box.low.x, box.low.y, box.low.z},
                high[] = {box.high.x, box.high.y, box.high.z};
    float enters = -INFINITY, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float a = (low[axis] - origin[axis]) / direction[axis],
              b = (high[axis] - origin[axis]) / direction[axis];
        enters = fmaxf(enters, fminf(a, b));
        leaves = fminf(leaves, fmaxf(a, b));
    }
    return enters <= leaves && leaves >= 0 && !rp_box_is_empty(box) ? enters : MISS;
}

static float meet_sphere(rp_sight_line line, float height) {
    rp_vec3 from = rp_vec3_make(line.origin.x, line.origin.y - height, line.origin.z);
    float a = rp_vec3_dot(line.direction, line.direction), b = rp_vec3_dot(from, line.direction);
    float square = b * b - a * (rp_vec3_dot(from, from) - 0.25f);
    return square >= 0 ? (-b - sqrtf(square)) / a : MISS;
}

static float meet_capsule(rp_sight_line line) {
    rp_sight_line flat = {{line.origin.x, 0, line.origin.z},
                          {line.direction.x, 0, line.direction.z}};
    float side = meet_sphere(flat, 0);
    return fabsf(line.origin.y + side * line.direction.y) <= 0.5f
               ? side
               : fminf(meet_sphere(line, 0.5f), meet_sphere(line, -0.5f));
}

static float meet_triangle(rp_sight_line line, const rp_vec3 corners[static 3]) {
    rp_vec3 first = rp_vec3_subtract(corners[1], corners[0]),
            second = rp_vec3_subtract(corners[2], corners[0]);
    rp_vec3 from = rp_vec3_subtract(line.origin, corners[0]);
    rp_vec3 p = rp_vec3_cross(line.direction, second), q = rp_vec3_cross(from, first);
    float scale = 1 / rp_vec3_dot(first, p);
    float u = rp_vec3_dot(from, p) * scale, v = rp_vec3_dot(line.direction, q) * scale;
    float distance = rp_vec3_dot(second, q) * scale;
    return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : MISS;
}

static rp_vec3 place(const rp_affine *placed, rp_vec3 p) {
    const float(*r)[4] = placed->rows;
    return rp_vec3_make(r[0][0] * p.x + r[0][1] * p.y + r[0][2] * p.z + r[0][3],
                        r[1][0] * p.x + r[1][1] * p.y + r[1][2] * p.z + r[1][3],
                        r[2][0] * p.x + r[2][1] * p.y + r[2][2] * p.z + r[2][3]);
}

static float meet_model(rp_sight_line line, const rp_model_data *model) {
    float nearest = MISS;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const rp_mesh_data *mesh = &model->meshes[model->parts[i].mesh];
        const rp_affine *placed = &model->nodes[model->parts[i].node].placed;
        for (uint32_t at = 0; mesh->topology == RP_TRIANGLES && at + 2 < mesh->index_count;
             at += 3) {
            rp_vec3 corners[3];
            for (uint32_t corner = 0; corner < 3; corner++) {
                corners[corner] =
                    place(placed, mesh->vertices[mesh->indices[at + corner]].position);
            }
            nearest = fminf(nearest, meet_triangle(line, corners));
        }
    }
    return nearest;
}

// For a line that has met the actor's box, at `at_box`.
static float meet_shape(const rp_world *world, rp_entity actor, rp_sight_line line, float at_box) {
    const rp_render *render = RP_GET(world, actor, rp_render);
    const rp_built *built = RP_GET(world, actor, rp_built);
    const char *address = render ? rp_render_address(world, render) : "";
    rp_mesh_shape shape = rp_shape_at(address);
    const rp_asset_data *asset = built ? rp_built_mesh_of(world, built).model
                                 : address[0] && shape == RP_MESH_SHAPE_COUNT
                                     ? rp_assets_find_address(world, address, RP_ASSET_MODEL)
                                     : NULL;
    // A skinned model may be in any pose, so its box stands for it.
    return asset && asset->model.skin_count == 0 ? meet_model(line, &asset->model)
           : shape == RP_MESH_SHAPE_SPHERE       ? meet_sphere(line, 0)
           : shape == RP_MESH_SHAPE_CAPSULE      ? meet_capsule(line)
                                                 : at_box;
}

static void offer(const rp_world *world, rp_entity actor, const rp_transform *pose, rp_box box,
                  rp_sight_line line, rp_pick *best) {
    rp_sight_line own = {undo_pose(pose, rp_vec3_subtract(line.origin, pose->position)),
                         undo_pose(pose, line.direction)};
    float at_box = meet_box(own, box);
    float distance = at_box < best->distance ? meet_shape(world, actor, own, at_box) : MISS;
    if (distance >= 0 && distance < best->distance) {
        *best = (rp_pick){actor, distance};
    }
}

rp_pick rp_world_pick(rp_world *world, rp_sight_line line) {
    rp_pick best = {.distance = MISS};
    for (rp_iterator it = RP_EACH(world, RP_READ(rp_world_transform), RP_READ(rp_render),
                                  RP_OPTIONAL_READ(rp_built));
         rp_iterator_next(&it);) {
        const rp_render *renders = it.columns[1];
        rp_box box = RP_NO_BOX;
        for (uint32_t i = 0; i < it.count; i++) {
            // Neighbours are often alike.
            if (i == 0 || it.columns[2] || renders[i].mesh.key != renders[i - 1].mesh.key ||
                renders[i].model.key != renders[i - 1].model.key) {
                box = rp_actor_look_box(world, it.entities[i]);
            }
            if (renders[i].is_visible) {
                offer(world, it.entities[i], (const rp_transform *)it.columns[0] + i, box, line,
                      &best);
            }
        }
    }
    for (rp_iterator it = RP_EACH(world, RP_READ(rp_world_transform), RP_READ(rp_sprite));
         rp_iterator_next(&it);) {
        const rp_sprite *sprites = it.columns[1];
        for (uint32_t i = 0; i < it.count; i++) {
            // Sprites often share one plane, where the higher order is in front.
            rp_sight_line lifted = line;
            lifted.origin = rp_vec3_add(
                line.origin, rp_vec3_scale(line.direction, 1e-4f * (float)sprites[i].order));
            if (sprites[i].is_visible) {
                offer(world, it.entities[i], (const rp_transform *)it.columns[0] + i,
                      rp_sprite_box(world, &sprites[i]), lifted, &best);
            }
        }
    }
    return best;
}
