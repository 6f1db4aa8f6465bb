// Culls the members of swarms, and packs the rest as instances or, if they look small, as dots.
#include "present/gather.h"

#include "base/report.h"
#include "present/packer.h"
#include "reprise/canvas.h"
#include "sim/swarm_view.h"
#include "world/engine.h"

// What is the same for every member of one swarm.
typedef struct crowd {
    rp_swarm_view view;
    rp_swarm_look look;
    uint32_t batch;
    bool is_model;
    rp_drawn_instance model;
    float radius, dot_radius; // Of a member whose own scale is 1.
    float lag;
    bool casts_shadow;
    // A member is a dot if its radius is at most dot(dot_slope, position) + dot_limit.
    rp_vec3 dot_slope;
    float dot_limit;
} crowd;

static inline rp_vec3 vector_at(rp_drawn_column column, uint32_t row) {
    if (column.kind == RP_KIND_VEC2) {
        rp_vec2 flat = ((const rp_vec2 *)column.values)[row];
        return rp_vec3_make(flat.x, 0, flat.y);
    }
    return ((const rp_vec3 *)column.values)[row];
}

// With no identity there is no earlier position to blend from, so the velocity stands for it.
static inline rp_vec3 position_at(const crowd *c, uint32_t row) {
    rp_vec3 position = vector_at(c->view.parts[RP_DRAWN_POSITION], row);
    rp_drawn_column velocity = c->view.parts[RP_DRAWN_VELOCITY];
    if (velocity.values && c->lag != 0) {
        position = rp_vec3_subtract(position, rp_vec3_scale(vector_at(velocity, row), c->lag));
    }
    return rp_vec3_add(position, c->look.offset);
}

static rp_quat rotation_at(const crowd *c, uint32_t row) {
    rp_drawn_column column = c->view.parts[RP_DRAWN_ROTATION];
    if (!column.values) {
        return rp_quat_identity();
    }
    if (column.kind == RP_KIND_QUAT) {
        return ((const rp_quat *)column.values)[row];
    }
    if (column.kind == RP_KIND_F32) {
        float half = 0.5f * ((const float *)column.values)[row];
        return (rp_quat){0, sinf(half), 0, cosf(half)};
    }
    return rp_quat_look(vector_at(column, row));
}

static rp_vec3 scale_at(const crowd *c, uint32_t row) {
    rp_drawn_column column = c->view.parts[RP_DRAWN_SCALE];
    if (!column.values) {
        return c->look.scale;
    }
    return column.kind == RP_KIND_F32
               ? rp_vec3_scale(c->look.scale, ((const float *)column.values)[row])
               : rp_vec3_multiply(c->look.scale, ((const rp_vec3 *)column.values)[row]);
}

static float longest_axis(rp_vec3 scale) {
    return RP_MAX(fabsf(scale.x), RP_MAX(fabsf(scale.y), fabsf(scale.z)));
}

// NaN if any part of the member's own scale is.
static inline float size_at(const crowd *c, uint32_t row) {
    rp_drawn_column column = c->view.parts[RP_DRAWN_SCALE];
    if (!column.values) {
        return 1;
    }
    if (column.kind == RP_KIND_F32) {
        return fabsf(((const float *)column.values)[row]);
    }
    rp_vec3 scale = ((const rp_vec3 *)column.values)[row];
    return isnan(scale.x + scale.y + scale.z) ? NAN : longest_axis(scale);
}

static inline void pack_color_at(const crowd *c, uint32_t row, uint8_t bytes[3]) {
    rp_drawn_column column = c->view.parts[RP_DRAWN_COLOR];
    if (!column.values) {
        memcpy(bytes, c->model.color, 3);
    } else if (column.kind == RP_KIND_U32) {
        uint32_t packed = ((const uint32_t *)column.values)[row];
        bytes[0] = (uint8_t)(packed >> 16);
        bytes[1] = (uint8_t)(packed >> 8);
        bytes[2] = (uint8_t)packed;
    } else {
        rp_pack_color(bytes, ((const rp_color *)column.values)[row]);
    }
}

/// False if memory ran out.
static bool add_instance(rp_packer *packer, rp_passes passes, const crowd *c, uint32_t row) {
    rp_drawn_instance instance = c->model;
    instance.transform = (rp_transform){position_at(c, row), rotation_at(c, row), scale_at(c, row)};
    pack_color_at(c, row, instance.color);
    if (!rp_pose_is_sound(&instance.transform)) {
        return true;
    }
    rp_drawn_instance *added =
        rp_packer_add(packer, c->batch, c->is_model ? rp_variant_of_model(&instance) : 0, passes);
    if (added) {
        *added = instance;
    }
    return added != NULL;
}

/// The frame must have room for a dot for each member. False if memory ran out.
static bool pack_members(rp_packer *packer, const crowd *restrict c) {
    rp_frame *frame = packer->frame;
    const bool *visible = c->view.parts[RP_DRAWN_VISIBLE].values;
    rp_dot *dot = frame->dots.items + frame->dots.count;
    for (uint32_t row = 0; row < c->view.count; row++) {
        if ((c->view.retired[row / 64] >> row % 64 & 1) || (visible && !visible[row])) {
            continue;
        }
        rp_vec3 position = position_at(c, row);
        float size = size_at(c, row);
        float radius = c->radius * size;
        bool seen = rp_frustum_touches(&packer->view, position, radius);
        if (!(seen || c->casts_shadow) || !(radius > 0 && radius < INFINITY)) {
            continue;
        }
        if (c->dot_radius * size <= rp_vec3_dot(c->dot_slope, position) + c->dot_limit) {
            *dot = (rp_dot){position, c->dot_radius * size, .emission = c->model.emission};
            pack_color_at(c, row, dot->color);
            dot += seen;
            continue;
        }
        bool casts = c->casts_shadow && rp_packer_casts(packer, position, radius);
        if ((seen || casts) && !add_instance(packer, rp_passes_of(seen, casts), c, row)) {
            return false;
        }
    }
    frame->dots.count = (size_t)(dot - frame->dots.items);
    return true;
}

static void set_dot_limit(crowd *c, const rp_view *camera, float dot_size) {
    float share = rp_limit(dot_size, 0, RP_LARGEST_DOT) / RP_CANVAS_HEIGHT * camera->extent.y;
    if (camera->orthographic) {
        c->dot_limit = share;
    } else {
        c->dot_slope = rp_vec3_scale(rp_quat_forward(camera->rotation), share);
        c->dot_limit = -rp_vec3_dot(c->dot_slope, camera->position);
    }
}

static crowd describe(const rp_gathering *gathering, const rp_packer *packer, const rp_swarm *swarm,
                      uint32_t batch) {
    const rp_frame *frame = gathering->frame;
    const rp_swarm_look *look = rp_swarm_get_look(swarm);
    const rp_subject *subject = &frame->batches.items[batch].subject;
    rp_vec3 half_size = rp_vec3_multiply(subject->reach, look->scale);
    crowd c = {
        .view = rp_swarm_view_of(swarm),
        .look = *look,
        .batch = batch,
        .is_model = subject->model != NULL,
        .model.pose = subject->rest_pose,
        .radius = rp_vec3_length(half_size) +
                  rp_vec3_length(rp_vec3_multiply(subject->centre, look->scale)),
        .dot_radius = subject->model ? longest_axis(half_size) : 0.5f * longest_axis(look->scale),
        .lag = gathering->motion->seconds * (1 - gathering->alpha),
        .casts_shadow = packer->shadow_count > 0 && look->casts_shadow,
    };
    rp_pack_surface(&c.model, subject->coat, look->color, (rp_color){1, 1, 1, 1}, look->roughness,
                    look->metallic, look->emission);
    // A dot has one flat colour, and would hide that an asset is missing.
    set_dot_limit(&c, &frame->camera, subject->coat == RP_COAT_PLAIN ? look->dot_size : 0);
    return c;
}

rp_status rp_gather_swarms(const rp_gathering *gathering) {
    const rp_services *services = rp_world_services(gathering->world);
    rp_frame *frame = gathering->frame;
    const rp_swarm *swarm;
    for (size_t i = 0; (swarm = rp_swarm_at(gathering->world, i)); i++) {
        const rp_swarm_look *look = rp_swarm_get_look(swarm);
        if (!look || !look->is_visible || !look->mesh.key || rp_swarm_count(swarm) == 0) {
            continue;
        }
        rp_packer packer = rp_packer_make(gathering->world, frame);
        uint32_t batch = rp_packer_batch(&packer, look->mesh, (rp_asset){0}, look->material);
        if (batch == RP_NO_INDEX) {
            return rp_report_out_of_memory(services);
        }
        crowd c = describe(gathering, &packer, swarm, batch);
        if (!RP_ARRAY_RESERVE(&services->allocator, &frame->dots,
                              frame->dots.count + c.view.count) ||
            !pack_members(&packer, &c)) {
            return rp_report_out_of_memory(services);
        }
    }
    return RP_OK;
}
