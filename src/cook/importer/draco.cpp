// What the C code takes from Draco, which decodes compressed meshes.
#include "cook/importer/draco.h"

#include <draco/compression/decode.h>

struct rp_draco_mesh : draco::Mesh {};

rp_draco_mesh *rp_draco_decode(const void *bytes, size_t size, uint32_t *vertex_count,
                               uint32_t *triangle_count) {
    draco::DecoderBuffer buffer;
    buffer.Init(static_cast<const char *>(bytes), size);
    auto mesh = std::make_unique<rp_draco_mesh>();
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, mesh.get()).ok()) {
        return nullptr;
    }
    *vertex_count = mesh->num_points();
    *triangle_count = mesh->num_faces();
    return mesh.release();
}

void rp_draco_copy_indices(const rp_draco_mesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (draco::PointIndex corner : mesh->face(face)) {
            *indices++ = corner.value();
        }
    }
}

bool rp_draco_copy_attribute(const rp_draco_mesh *mesh, uint32_t id, uint32_t width,
                             float *values) {
    auto *attribute = const_cast<draco::PointAttribute *>(mesh->GetAttributeByUniqueId(id));
    if (!attribute) {
        return false;
    }
    attribute->set_normalized(false); // The accessor says whether it is.
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, values += width) {
        if (!attribute->ConvertValue(attribute->mapped_index(point), static_cast<int8_t>(width),
                                     values)) {
            return false;
        }
    }
    return true;
}
