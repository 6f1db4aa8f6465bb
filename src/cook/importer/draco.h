// What the C code takes from Draco, which decodes compressed meshes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_draco_mesh rp_draco_mesh;

/// Null if the bytes are damaged.
rp_draco_mesh *rp_draco_decode(const void *bytes, size_t size, uint32_t *vertex_count,
                               uint32_t *triangle_count);
void rp_draco_copy_indices(const rp_draco_mesh *mesh, uint32_t *indices);

/// Writes `width` numbers for each vertex, with whole numbers as they are. False if there is no
/// such attribute.
bool rp_draco_copy_attribute(const rp_draco_mesh *mesh, uint32_t id, uint32_t width, float *values);

#ifdef __cplusplus
}
#endif
