// Affine transforms, and the transforms that they stand for.
#pragma once

#include "assets/data.h"

#define RP_AFFINE_IDENTITY ((rp_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

rp_affine rp_affine_of(rp_transform transform);

/// `inner`, and then `outer`.
rp_affine rp_affine_after(const rp_affine *outer, const rp_affine *inner);

rp_vec3 rp_affine_point(const rp_affine *affine, rp_vec3 point);

/// Any shear is lost. A mirror becomes a negative scale along X.
rp_transform rp_affine_split(const rp_affine *affine);

/// Where a vertex of a part is in its model, at rest.
rp_vec3 rp_model_rest_point(const rp_model_data *model, const rp_model_part *part, uint32_t vertex);

/// Whether it turns what it moves inside out.
bool rp_affine_mirrors(const rp_affine *affine);
