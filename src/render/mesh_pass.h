// Draws a frame's batches: into shadow maps, and then what is opaque and what blends.
#pragma once

#include "render/parts.h"
#include "render/shadows.h"

/// One instance of a part that blends.
typedef struct rp_pane {
    float distance;
    uint32_t batch, part, order;
    const rp_drawn_instance *instance;
} rp_pane;

typedef struct rp_mesh_pass {
    rp_residents meshes;
    GLuint instances, pose_map;
    size_t pose_rows;
    rp_instances staged;
    RP_ARRAY(size_t) ends; ///< Of each batch's instances among those.
    RP_ARRAY(rp_pane) panes;
} rp_mesh_pass;

void rp_mesh_pass_create(const rp_services *services, rp_mesh_pass *meshes);
void rp_mesh_pass_destroy(rp_mesh_pass *meshes);

/// Call first in each frame. It also uploads the poses, and leaves another framebuffer bound.
rp_status rp_mesh_pass_draw_shadows(rp_mesh_pass *meshes, const rp_pass *pass,
                                    const rp_shadows *shadows);
rp_status rp_mesh_pass_draw_opaque(rp_mesh_pass *meshes, const rp_pass *pass);
rp_status rp_mesh_pass_draw_blended(rp_mesh_pass *meshes, const rp_pass *pass);
