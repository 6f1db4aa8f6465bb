// Affine transforms, and the transforms that they stand for.
#include "assets/affine.h"

#include "reprise/math.h"

rp_affine rp_affine_of(rp_transform transform) {
    rp_vec3 x = rp_quat_rotate(transform.rotation, rp_vec3_make(transform.scale.x, 0, 0));
    rp_vec3 y = rp_quat_rotate(transform.rotation, rp_vec3_make(0, transform.scale.y, 0));
    rp_vec3 z = rp_quat_rotate(transform.rotation, rp_vec3_make(0, 0, transform.scale.z));
    rp_vec3 at = transform.position;
    return (rp_affine){{{x.x, y.x, z.x, at.x}, {x.y, y.y, z.y, at.y}, {x.z, y.z, z.z, at.z}}};
}

rp_affine rp_affine_after(const rp_affine *outer, const rp_affine *inner) {
    rp_affine result;
    for (int row = 0; row < 3; row++) {
        const float *r = outer->rows[row];
        for (int i = 0; i < 4; i++) {
            result.rows[row][i] = r[0] * inner->rows[0][i] + r[1] * inner->rows[1][i] +
                                  r[2] * inner->rows[2][i] + (i == 3 ? r[3] : 0);
        }
    }
    return result;
}

rp_vec3 rp_affine_point(const rp_affine *affine, rp_vec3 point) {
    float result[3];
    for (int row = 0; row < 3; row++) {
        const float *r = affine->rows[row];
        result[row] = r[0] * point.x + r[1] * point.y + r[2] * point.z + r[3];
    }
    return rp_vec3_make(result[0], result[1], result[2]);
}

static rp_vec3 column_of(const rp_affine *affine, int i) {
    return rp_vec3_make(affine->rows[0][i], affine->rows[1][i], affine->rows[2][i]);
}

bool rp_affine_mirrors(const rp_affine *affine) {
    rp_vec3 square = rp_vec3_cross(column_of(affine, 0), column_of(affine, 1));
    return rp_vec3_dot(square, column_of(affine, 2)) < 0;
}

/// Works from the largest part of the quaternion, where the arithmetic is exact enough.
static rp_quat rotation_of_axes(rp_vec3 x, rp_vec3 y, rp_vec3 z) {
    rp_quat q;
    if (x.x + y.y + z.z > 0) {
        q = (rp_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    } else if (x.x >= y.y && x.x >= z.z) {
        q = (rp_quat){1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y};
    } else if (y.y >= z.z) {
        q = (rp_quat){y.x + x.y, 1 + y.y - x.x - z.z, z.y + y.z, z.x - x.z};
    } else {
        q = (rp_quat){z.x + x.z, z.y + y.z, 1 + z.z - x.x - y.y, x.y - y.x};
    }
    return rp_quat_normalize(q);
}

rp_transform rp_affine_split(const rp_affine *affine) {
    rp_vec3 axes[3];
    float scale[3];
    for (int i = 0; i < 3; i++) {
        scale[i] = rp_vec3_length(column_of(affine, i));
        axes[i] = rp_vec3_normalize(column_of(affine, i));
    }
    for (int i = 0; i < 3; i++) {
        if (scale[i] == 0) { // The other two say where it would point.
            axes[i] = rp_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        }
    }
    if (rp_affine_mirrors(affine)) {
        scale[0] = -scale[0];
        axes[0] = rp_vec3_scale(axes[0], -1);
    }
    return (rp_transform){column_of(affine, 3), rotation_of_axes(axes[0], axes[1], axes[2]),
                          rp_vec3_make(scale[0], scale[1], scale[2])};
}

rp_vec3 rp_model_rest_point(const rp_model_data *model, const rp_model_part *part,
                            uint32_t vertex) {
    const rp_mesh_data *mesh = &model->meshes[part->mesh];
    rp_vec3 point = mesh->vertices[vertex].position, sum = {0};
    if (part->skin == RP_NO_INDEX) {
        return rp_affine_point(&model->nodes[part->node].placed, point);
    }
    const rp_skin_data *skin = &model->skins[part->skin];
    for (size_t i = 0; i < 4; i++) {
        uint32_t joint = mesh->skin[vertex].joints[i];
        rp_vec3 moved = rp_affine_point(&model->nodes[skin->nodes[joint]].placed,
                                        rp_affine_point(&skin->inverse_binds[joint], point));
        sum = rp_vec3_add(sum, rp_vec3_scale(moved, mesh->skin[vertex].weights[i]));
    }
    return sum;
}
