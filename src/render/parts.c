// Draws one part of a batch: one mesh, with the variant of the shader that its material needs.
#include "render/parts.h"

#include "assets/affine.h"
#include "render/uniforms.h"

#include <math.h>

extern const unsigned char rp_shader_geometry[], rp_shader_mesh[], rp_shader_shadow[];

/// Bits, after one for each rp_map_slot. shaders/geometry.glsl says what they mean.
enum {
    PLACED = 1 << RP_MAP_COUNT,
    POSED = PLACED << 1,
    SKINNED = PLACED << 2,
    POINTS = PLACED << 3,
    VERTEX_COLORS = PLACED << 4,
    CUTOUT = PLACED << 5,
    BLENDED = PLACED << 6,
    DOUBLE_SIDED = PLACED << 7,
    UNLIT = PLACED << 8,
    SOLID = PLACED << 9,
    CHEQUERED = PLACED << 10,
};

static const char *const feature_defines[] = {
    "#define COLOR_MAP\n",     "#define FINISH_MAP\n",   "#define NORMAL_MAP\n",
    "#define OCCLUSION_MAP\n", "#define EMISSIVE_MAP\n", "#define PLACED\n",
    "#define POSED\n",         "#define SKINNED\n",      "#define POINTS\n",
    "#define VERTEX_COLORS\n", "#define CUTOUT\n",       "#define BLENDED\n",
    "#define DOUBLE_SIDED\n",  "#define UNLIT\n",        "#define SOLID\n",
    "#define CHEQUERED\n"};

/// Laid out as `part` in shaders/geometry.glsl, which says what each member is.
typedef struct part_uniforms {
    rp_affine placed;
    rp_vec4 shape;
    rp_color color;
    rp_vec4 emissive, finish, form;
    rp_vec4 maps[RP_MAP_COUNT][2];
} part_uniforms;

static rp_frame_material material_of(const rp_frame *frame, const rp_batch *batch, uint32_t part) {
    static const rp_material_data plain = {.color = {1, 1, 1, 1}, .metallic = 1, .roughness = 1};
    static const rp_material_data pink = {
        .color = {0.8f, 0.05f, 0.4f, 1}, .emissive = {0.25f, 0.015f, 0.12f}, .roughness = 1};
    static const rp_material_data chequer = {.color = {0.9f, 0, 0.9f, 1}, .roughness = 1};
    const rp_subject *subject = &batch->subject;
    if (subject->coat == RP_COAT_MATERIAL || subject->coat == RP_COAT_OWN) {
        uint32_t own =
            subject->coat == RP_COAT_OWN ? subject->model->model.parts[part].material : 0;
        return frame->materials.items[subject->material + own];
    }
    return (rp_frame_material){.data = subject->coat == RP_COAT_PLAIN          ? &plain
                                       : subject->coat == RP_COAT_MISSING_MESH ? &chequer
                                                                               : &pink};
}

bool rp_part_blends(const rp_frame *frame, const rp_batch *batch, uint32_t part) {
    return (batch->variant & RP_BATCH_FADED) ||
           material_of(frame, batch, part).data->alpha_mode == RP_ALPHA_BLEND;
}

bool rp_part_is_double_sided(const rp_frame *frame, const rp_batch *batch, uint32_t part) {
    return material_of(frame, batch, part).data->is_double_sided;
}

/// Where a part's matrix, or the first of its joints', is in a pose.
static uint32_t place_in_pose(const rp_model_data *model, const rp_model_part *part) {
    if (part->skin == RP_NO_INDEX) {
        return part->node;
    }
    uint32_t place = model->node_count;
    for (uint32_t skin = 0; skin < part->skin; skin++) {
        place += model->skins[skin].joint_count;
    }
    return place;
}

rp_ball rp_part_ball(const rp_frame *frame, const rp_batch *batch, uint32_t part,
                     const rp_drawn_instance *instance) {
    const rp_subject *subject = &batch->subject;
    const rp_model_data *model = subject->model ? &subject->model->model : NULL;
    if (!model || model->parts[part].skin != RP_NO_INDEX) {
        return rp_ball_around(subject->centre, subject->reach, &instance->transform);
    }
    uint32_t node = model->parts[part].node;
    const rp_mesh_data *mesh = &model->meshes[model->parts[part].mesh];
    const rp_affine *placed = batch->variant & RP_BATCH_POSED
                                  ? &frame->poses.items[instance->pose + node]
                                  : &model->nodes[node].placed;
    rp_vec3 middle = rp_vec3_lerp(mesh->low, mesh->high, 0.5f);
    rp_vec3 half = rp_vec3_subtract(mesh->high, middle);
    float reach[3];
    for (int axis = 0; axis < 3; axis++) {
        const float *row = placed->rows[axis];
        reach[axis] = fabsf(row[0] * half.x) + fabsf(row[1] * half.y) + fabsf(row[2] * half.z);
    }
    return rp_ball_around(rp_affine_point(placed, middle),
                          rp_vec3_make(reach[0], reach[1], reach[2]), &instance->transform);
}

/// What is worked out for one draw.
typedef struct plan {
    uint32_t features;
    part_uniforms uniforms;
    bool is_mirrored;
} plan;

static void plan_material(plan *p, const rp_frame_material *material, const rp_batch *batch) {
    const rp_material_data *m = material->data;
    for (int slot = 0; slot < RP_MAP_COUNT; slot++) {
        const rp_material_map *map = &m->maps[slot];
        const float *t = map->transform;
        bool has_map = map->address || (material->textures[slot] && map->texture != RP_NO_INDEX);
        p->features |= (uint32_t)has_map << slot;
        p->uniforms.maps[slot][0] = (rp_vec4){t[0], t[1], t[2], (float)map->uv_set};
        p->uniforms.maps[slot][1] = (rp_vec4){t[3], t[4], t[5], 0};
    }
    bool blends = m->alpha_mode == RP_ALPHA_BLEND || (batch->variant & RP_BATCH_FADED);
    bool cuts = m->alpha_mode == RP_ALPHA_CUTOUT;
    p->features |= (cuts ? CUTOUT : 0) | (blends ? BLENDED : 0) | (m->is_unlit ? UNLIT : 0) |
                   (m->is_double_sided ? DOUBLE_SIDED : 0);
    p->uniforms.color = m->color;
    p->uniforms.emissive = rp_vec3_extend(m->emissive, cuts ? m->alpha_cutoff : 0);
    p->uniforms.finish =
        (rp_vec4){m->roughness, m->metallic, m->normal_scale, m->occlusion_strength};
    p->uniforms.form.y = m->alpha_mode == RP_ALPHA_BLEND ? 1 : 0;
}

static const rp_mesh *plan_shape(plan *p, rp_painter *painter, const rp_subject *subject) {
    if (subject->coat != RP_COAT_MATERIAL) {
        p->features |= SOLID | (subject->coat == RP_COAT_MISSING_MESH ? CHEQUERED : 0);
        p->uniforms.shape =
            rp_vec3_extend(subject->reach, subject->shape == RP_MESH_SHAPE_CUBE ? 1 : 0);
    }
    // The plane has a face on each side already.
    p->features &= subject->shape == RP_MESH_SHAPE_PLANE ? ~(uint32_t)DOUBLE_SIDED : ~0u;
    bool is_coarse = painter->shadow && !(p->features & (CUTOUT | BLENDED));
    return rp_mesh_of_shape(painter->meshes, subject->shape, is_coarse);
}

static const rp_mesh *plan_part(plan *p, rp_painter *painter, const rp_batch *batch,
                                uint32_t index) {
    const rp_model_data *model = &batch->subject.model->model;
    const rp_model_part *part = &model->parts[index];
    uint32_t place = place_in_pose(model, part);
    bool is_skinned = part->skin != RP_NO_INDEX;
    p->features |= is_skinned ? SKINNED : batch->variant & RP_BATCH_POSED ? POSED : PLACED;
    p->uniforms.placed = is_skinned
                             ? painter->pass->frame->poses.items[batch->subject.rest_pose + place]
                             : model->nodes[part->node].placed;
    p->uniforms.form.x = (float)place;
    p->is_mirrored =
        rp_affine_mirrors(&p->uniforms.placed) != ((batch->variant & RP_BATCH_MIRRORED) != 0);
    const rp_mesh *mesh = rp_mesh_of_model(painter->meshes, batch->subject.model, part->mesh);
    if (mesh) {
        p->features |= (mesh->has_colors ? VERTEX_COLORS : 0) |
                       (mesh->primitive != GL_TRIANGLES ? UNLIT : 0) |
                       (mesh->primitive == GL_POINTS ? POINTS : 0);
    }
    return mesh;
}

/// Fewer features mean fewer programs.
static uint32_t features_needed(uint32_t features, bool for_shadow) {
    uint32_t form = PLACED | POSED | SKINNED | POINTS;
    uint32_t alpha = CUTOUT | BLENDED | VERTEX_COLORS | 1 << RP_MAP_COLOR;
    if (for_shadow) {
        return features & (features & (CUTOUT | BLENDED) ? form | alpha : form);
    }
    return features & UNLIT ? features & (form | alpha | UNLIT | 1 << RP_MAP_EMISSIVE) : features;
}

static bool use_program(rp_painter *painter, uint32_t features) {
    if (painter->program && features == painter->features) {
        return true;
    }
    char defines[320], *end = defines;
    *end = 0;
    for (size_t bit = 0; bit < RP_COUNT(feature_defines); bit++) {
        end = features >> bit & 1 ? stpcpy(end, feature_defines[bit]) : end;
    }
    rp_program_desc desc = {"mesh", rp_shader_mesh, defines, !(features & UNLIT),
                            rp_shader_geometry};
    if (painter->shadow) {
        desc = (rp_program_desc){"shadow", rp_shader_shadow, defines, false, rp_shader_geometry};
    }
    painter->features = features;
    painter->program = rp_pass_use(painter->pass, desc);
    if (!painter->program) {
        return false;
    }
    painter->part_uniform = glGetUniformLocation(painter->program, "part");
    if (painter->shadow) {
        rp_matrix matrix = rp_view_matrix(painter->shadow);
        glUniformMatrix4fv(glGetUniformLocation(painter->program, "shadow_matrix"), 1, GL_FALSE,
                           matrix.m);
    }
    return true;
}

static void bind_maps(const rp_painter *painter, const rp_frame_material *material) {
    for (GLuint slot = 0; slot < RP_MAP_COUNT; slot++) {
        const rp_material_map *map = &material->data->maps[slot];
        if (painter->features >> slot & 1) {
            rp_textures_bind(painter->pass->textures, slot,
                             (rp_texture_use){material->textures[slot], map->texture,
                                              rp_map_is_srgb((int)slot), map->wrap_u, map->wrap_v,
                                              map->is_pixelated});
        }
    }
}

void rp_part_draw(rp_painter *painter, const rp_batch *batch, uint32_t part, GLuint instances,
                  size_t first, size_t count) {
    rp_frame_material material = material_of(painter->pass->frame, batch, part);
    plan p = {0};
    plan_material(&p, &material, batch);
    const rp_mesh *mesh = batch->subject.model ? plan_part(&p, painter, batch, part)
                                               : plan_shape(&p, painter, &batch->subject);
    painter->is_out_of_memory |= !mesh;
    if (!mesh || !use_program(painter, features_needed(p.features, painter->shadow))) {
        return;
    }
    glUniform4fv(painter->part_uniform, sizeof p.uniforms / sizeof(rp_vec4),
                 (const GLfloat *)&p.uniforms);
    bind_maps(painter, &material);
    glFrontFace(p.is_mirrored ? GL_CW : GL_CCW);
    glEnable(GL_CULL_FACE);
    if (p.features & DOUBLE_SIDED && p.features & BLENDED && !painter->shadow) {
        // The far side of a glass comes before the near one.
        glCullFace(GL_FRONT);
        rp_mesh_draw(mesh, instances, first, count);
        glCullFace(GL_BACK);
    } else if (p.features & DOUBLE_SIDED || (painter->shadow && batch->subject.model)) {
        // A model need not be closed, and a wall of one face stops light from either side.
        glDisable(GL_CULL_FACE);
    }
    rp_mesh_draw(mesh, instances, first, count);
}
