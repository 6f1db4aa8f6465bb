// A compiled model, in the engine's terms.
#include "robot/mujoco/inside.h"

#include <stdlib.h>

enum {
    DRAWN_GROUPS = 3, // As in MuJoCo's own viewer.
    ENDLESS_PLANE = 200,
};

static void *keep(loaded_model *loaded, mjtSize count, size_t size) {
    void **blocks =
        (void **)realloc((void *)loaded->blocks, (loaded->block_count + 1) * sizeof(void *));
    if (!blocks) {
        return NULL;
    }
    loaded->blocks = blocks;
    return blocks[loaded->block_count++] = calloc((size_t)count + 1, size);
}

static const char *name_of(const mjModel *model, mjtObj kind, int id) {
    const char *name = mj_id2name(model, kind, id);
    return name ? name : "";
}

// Each takes up the numbers from its own start to that of the next.
static bool list_entries(loaded_model *loaded, rp_robot_array array, mjtObj kind, mjtSize count,
                         const int *starts) {
    rp_robot_entry *entries = keep(loaded, count, sizeof *entries);
    for (int i = 0; entries && i < count; i++) {
        uint32_t end = i + 1 < count ? (uint32_t)starts[i + 1] : loaded->described.sizes[array];
        entries[i] = (rp_robot_entry){name_of(loaded->model, kind, i), (uint32_t)starts[i],
                                      end - (uint32_t)starts[i]};
    }
    loaded->described.entries[array] = entries;
    loaded->described.entry_counts[array] = (uint32_t)count;
    return entries != NULL;
}

static bool copy_mesh(loaded_model *loaded, int mesh, rp_robot_look *look) {
    const mjModel *model = loaded->model;
    rp_vec3 *points = keep(loaded, model->mesh_vertnum[mesh], sizeof *points);
    look->point_count = (uint32_t)model->mesh_vertnum[mesh];
    look->index_count = 3 * (uint32_t)model->mesh_facenum[mesh];
    look->points = points;
    look->indices = (const uint32_t *)model->mesh_face + 3 * (size_t)model->mesh_faceadr[mesh];
    for (size_t i = 0; points && i < look->point_count; i++) {
        const float *at = model->mesh_vert + 3 * ((size_t)model->mesh_vertadr[mesh] + i);
        points[i] = vec3_from((const mjtNum[]){at[0], at[1], at[2]});
    }
    return points != NULL;
}

// False for a kind that is not drawn.
static bool take_shape(const mjModel *model, size_t geom, rp_robot_look *look) {
    const mjtNum *half = model->geom_size + 3 * geom;
    float x = 2 * (float)half[0], y = 2 * (float)half[1], z = 2 * (float)half[2];
    switch (model->geom_type[geom]) {
    case mjGEOM_PLANE:
        look->shape = RP_LOOK_PLANE;
        look->size = rp_vec3_make(x > 0 ? x : ENDLESS_PLANE, 1, y > 0 ? y : ENDLESS_PLANE);
        return true;
    case mjGEOM_SPHERE:
        look->shape = RP_LOOK_BALL;
        look->size = rp_vec3_make(x, x, x);
        return true;
    case mjGEOM_ELLIPSOID:
    case mjGEOM_BOX:
        look->shape = model->geom_type[geom] == mjGEOM_BOX ? RP_LOOK_BOX : RP_LOOK_BALL;
        look->size = rp_vec3_make(x, z, y);
        return true;
    case mjGEOM_CAPSULE:
    case mjGEOM_CYLINDER:
        look->shape = model->geom_type[geom] == mjGEOM_CAPSULE ? RP_LOOK_CAPSULE : RP_LOOK_CYLINDER;
        look->size = rp_vec3_make(x, y, x);
        return true;
    default:
        look->shape = RP_LOOK_MESH;
        look->size = rp_vec3_make(1, 1, 1);
        return model->geom_type[geom] == mjGEOM_MESH;
    }
}

// A geom's own colour counts unless it is the default one.
static rp_color color_of(const mjModel *model, size_t geom) {
    const float *own = model->geom_rgba + 4 * geom;
    bool is_default = own[0] == 0.5f && own[1] == 0.5f && own[2] == 0.5f && own[3] == 1;
    const float *used = is_default && model->geom_matid[geom] >= 0
                            ? model->mat_rgba + 4 * (size_t)model->geom_matid[geom]
                            : own;
    return (rp_color){used[0], used[1], used[2], used[3]};
}

static bool list_looks(loaded_model *loaded) {
    const mjModel *model = loaded->model;
    rp_robot_look *looks = keep(loaded, model->ngeom, sizeof *looks);
    for (size_t i = 0; looks && i < (size_t)model->ngeom; i++) {
        rp_robot_look look = {
            .link = (uint32_t)model->geom_bodyid[i],
            .pose = {vec3_from(model->geom_pos + 3 * i), quat_from(model->geom_quat + 4 * i)},
            .color = color_of(model, i)};
        if (model->geom_group[i] >= DRAWN_GROUPS || look.color.a <= 0 ||
            !take_shape(model, i, &look)) {
            continue;
        }
        if (look.shape == RP_LOOK_MESH && !copy_mesh(loaded, model->geom_dataid[i], &look)) {
            return false;
        }
        looks[loaded->described.look_count++] = look;
    }
    loaded->described.looks = looks;
    return looks != NULL;
}

bool solver_describe(loaded_model *loaded) {
    const mjModel *model = loaded->model;
    const char **links = (const char **)keep(loaded, model->nbody, sizeof *links);
    rp_robot_key *keys = keep(loaded, model->nkey, sizeof *keys);
    for (int i = 1; links && i < model->nbody; i++) {
        links[i - 1] = name_of(model, mjOBJ_BODY, i);
    }
    for (int i = 0; keys && i < model->nkey; i++) {
        keys[i] = (rp_robot_key){name_of(model, mjOBJ_KEY, i), model->key_time[i],
                                 model->key_ctrl + i * model->nu};
    }
    loaded->described = (rp_robot_model){
        .timestep = model->opt.timestep,
        .sizes = {(uint32_t)model->nq, (uint32_t)model->nv, (uint32_t)model->na,
                  (uint32_t)model->nu, (uint32_t)model->nsensordata, solver_hidden_size(model)},
        .links = links,
        .link_count = (uint32_t)model->nbody - 1,
        .keys = keys,
        .key_count = (uint32_t)model->nkey,
    };
    return links && keys && list_looks(loaded) &&
           list_entries(loaded, RP_ROBOT_POSITIONS, mjOBJ_JOINT, model->njnt, model->jnt_qposadr) &&
           list_entries(loaded, RP_ROBOT_VELOCITIES, mjOBJ_JOINT, model->njnt, model->jnt_dofadr) &&
           list_entries(loaded, RP_ROBOT_CONTROLS, mjOBJ_ACTUATOR, model->nactuator,
                        model->actuator_ctrladr) &&
           list_entries(loaded, RP_ROBOT_SENSORS, mjOBJ_SENSOR, model->nsensor, model->sensor_adr);
}
