// A model with the scene's bodies added to it: the dynamic ones free, and the others as mocap
// bodies.
#include "robot/mujoco/inside.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool add_hull(mjSpec *spec, mjsGeom *geom, const rp_mirrors *mirrors,
                     const rp_mirror_shape *shape) {
    float *points = malloc(3 * sizeof *points * shape->point_count + 1);
    for (size_t i = 0; points && i < shape->point_count; i++) {
        rp_vec3 point = mirrors->points[shape->first_point + i];
        points[3 * i] = point.x;
        points[3 * i + 1] = -point.z;
        points[3 * i + 2] = point.y;
    }
    if (!points) {
        return false;
    }
    char name[40];
    snprintf(name, sizeof name, "reprise mirror %zu", (size_t)(shape - mirrors->shapes));
    mjsMesh *mesh = mjs_addMesh(spec, NULL);
    mjs_setName(mesh->element, name);
    mjs_setFloat(mesh->uservert, points, 3 * (int)shape->point_count);
    mesh->scale[0] = mesh->scale[1] = mesh->scale[2] = 1;
    mesh->inertia = mjMESH_INERTIA_CONVEX;
    mjs_setString(geom->meshname, name);
    free(points);
    return true;
}

// The model's defaults apply to what is added to it, so all that matters is set.
static bool add_shape(mjSpec *spec, mjsBody *body, const rp_mirrors *mirrors,
                      const rp_mirror_body *mirror, const rp_mirror_shape *shape) {
    mjsGeom *geom = mjs_addGeom(body, NULL);
    geom->type = shape->shape == RP_COLLIDER_BOX       ? mjGEOM_BOX
                 : shape->shape == RP_COLLIDER_SPHERE  ? mjGEOM_SPHERE
                 : shape->shape == RP_COLLIDER_CAPSULE ? mjGEOM_CAPSULE
                                                       : mjGEOM_MESH;
    geom->size[0] = shape->half_size.x;
    geom->size[1] = geom->type == mjGEOM_BOX ? shape->half_size.z : shape->half_size.y;
    geom->size[2] = shape->half_size.y;
    put_vec3(geom->pos, shape->pose.position);
    put_quat(geom->quat, shape->pose.rotation);
    geom->alt.type = mjORIENTATION_QUAT;
    geom->fromto[0] = NAN;
    geom->contype = geom->conaffinity = 1;
    geom->condim = 3;
    geom->friction[0] = mirror->friction;
    geom->margin = geom->gap = 0;
    // The model's fluid must not act on it. 0 would only choose the other of MuJoCo's two ways.
    geom->fluid_ellipsoid = 1e-100;
    geom->mass = (double)mirror->mass / mirror->shape_count;
    mjs_setString(geom->meshname, "");
    return geom->type != mjGEOM_MESH || add_hull(spec, geom, mirrors, shape);
}

static void make_dynamic(mjsBody *body, const rp_mirror_body *mirror) {
    rp_vec3 square = rp_vec3_multiply(mirror->half_size, mirror->half_size);
    mjs_addFreeJoint(body)->align = mjALIGNFREE_FALSE;
    body->explicitinertial = true;
    body->mass = mirror->mass;
    put_vec3(body->ipos, mirror->center);
    body->inertia[0] = body->mass * ((double)square.y + square.z) / 3;
    body->inertia[1] = body->mass * ((double)square.x + square.y) / 3;
    body->inertia[2] = body->mass * ((double)square.x + square.z) / 3;
}

static bool add_mirrors(mjSpec *spec, const rp_mirrors *mirrors) {
    bool is_whole = true;
    for (const rp_mirror_body *mirror = mirrors->bodies; mirror < mirrors->bodies + mirrors->count;
         mirror++) {
        mjsBody *body = mjs_addBody(mjs_findBody(spec, "world"), NULL);
        body->mocap = mirror->mass == 0;
        if (!body->mocap) {
            make_dynamic(body, mirror);
        }
        for (uint32_t i = 0; i < mirror->shape_count; i++) {
            is_whole &=
                add_shape(spec, body, mirrors, mirror, &mirrors->shapes[mirror->first_shape + i]);
        }
    }
    return is_whole;
}

// A total mass that the model asks for is its own, and not to be shared with the mirrors.
static void keep_masses(rp_robot_stage *stage) {
    const mjModel *base = stage->base->model;
    mju_copy(stage->model->body_mass, base->body_mass, (int)base->nbody);
    mju_copy(stage->model->body_inertia, base->body_inertia, 3 * (int)base->nbody);
    mj_setConst(stage->model, stage->benches[0].data);
}

static bool compile(rp_robot_stage *stage, mjSpec *spec, const rp_mirrors *mirrors, char *message) {
    // The keys have no place for the mirrors' positions.
    for (mjsElement *key;
         (key = mjs_firstElement(spec, mjOBJ_KEY)) && mjs_delete(spec, key) == 0;) {
    }
    spec->nkey = 0;
    spec->compiler.settotalmass = -1;
    if (!add_mirrors(spec, mirrors)) {
        return false;
    }
    stage->model = mj_compile(spec, NULL);
    if (!stage->model) {
        solver_say(message, mjs_getError(spec));
    }
    return stage->model && stage->model->nbody == stage->base->model->nbody + mirrors->count;
}

static bool try_to_make(rp_robot_stage *stage, solver_call *call, mjSpec *spec,
                        const rp_mirrors *mirrors) {
    solver_begin(call);
    if (setjmp(call->on_error)) {
        return false;
    }
    if (mirrors->count == 0) {
        stage->model = stage->base->model;
    } else if (!spec || !compile(stage, spec, mirrors, call->message)) {
        return false;
    }
    stage->benches[0].data = mj_makeData(stage->model);
    if (stage->benches[0].data && spec && stage->base->spec->compiler.settotalmass > 0) {
        keep_masses(stage);
    }
    return stage->benches[0].data != NULL;
}

rp_robot_stage *solver_make_stage(const rp_robot_model *model, rp_solver_files files,
                                  rp_mirrors mirrors, char *message) {
    uselocale(LC_GLOBAL_LOCALE); // As in solver_load.
    solver_say(message, "the scene's colliders cannot be added to this model");
    rp_robot_stage *stage = aligned_alloc(_Alignof(rp_robot_stage), sizeof *stage);
    if (!stage) {
        return NULL;
    }
    *stage = (rp_robot_stage){.base = (const loaded_model *)model, .mirror_count = mirrors.count};
    solver_call call = {.files = files, .message = message};
    mjSpec *spec = mirrors.count ? mj_copySpec(stage->base->spec) : NULL;
    bool is_whole = try_to_make(stage, &call, spec, &mirrors);
    solver_begin(NULL);
    mj_deleteSpec(spec);
    if (!is_whole) {
        solver_destroy_stage(stage);
        return NULL;
    }
    return stage;
}

void solver_destroy_stage(rp_robot_stage *stage) {
    for (size_t i = 0; i < MOST_BENCHES; i++) {
        mj_deleteData(stage->benches[i].data);
    }
    if (stage->model != stage->base->model) {
        mj_deleteModel(stage->model);
    }
    free(stage);
}
