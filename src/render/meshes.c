// The vertices of models and of built-in shapes, on the GPU.
#include "render/meshes.h"

#include "base/hash.h"
#include "render/shapes.h"

static void release(rp_resident *resident) {
    rp_mesh *mesh = (rp_mesh *)resident;
    glDeleteVertexArrays(1, &mesh->layout);
    glDeleteBuffers(RP_COUNT(mesh->buffers), mesh->buffers);
}

rp_residents rp_meshes_make(const rp_allocator *allocator) {
    return (rp_residents){.allocator = allocator, .release = release};
}

static void fill(GLuint *buffer, GLenum target, const void *items, size_t count, size_t size) {
    glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)(count * size), items, GL_STATIC_DRAW);
}

static void upload(rp_mesh *mesh, const rp_mesh_data *data) {
    static const GLenum primitives[] = {
        [RP_TRIANGLES] = GL_TRIANGLES, [RP_LINES] = GL_LINES, [RP_POINTS] = GL_POINTS};
    mesh->primitive = primitives[data->topology];
    mesh->index_count = (GLsizei)data->index_count;
    for (uint32_t i = 0; i < data->vertex_count && !mesh->has_colors; i++) {
        mesh->has_colors = memcmp(data->vertices[i].color, "\xff\xff\xff\xff", 4) != 0;
    }
    glGenVertexArrays(1, &mesh->layout);
    glBindVertexArray(mesh->layout);
    fill(&mesh->buffers[0], GL_ELEMENT_ARRAY_BUFFER, data->indices, data->index_count, 4);
    size_t size = sizeof(rp_vertex);
    fill(&mesh->buffers[1], GL_ARRAY_BUFFER, data->vertices, data->vertex_count, size);
    rp_attribute_point(RP_AT_VERTEX, 3, GL_FLOAT, size, offsetof(rp_vertex, position));
    rp_attribute_point(RP_AT_NORMAL, 3, GL_FLOAT, size, offsetof(rp_vertex, normal));
    rp_attribute_point(RP_AT_TANGENT, 4, GL_FLOAT, size, offsetof(rp_vertex, tangent));
    rp_attribute_point(RP_AT_UV, 4, GL_FLOAT, size, offsetof(rp_vertex, uv));
    rp_attribute_point(RP_AT_VERTEX_COLOR, 4, GL_UNSIGNED_BYTE, size, offsetof(rp_vertex, color));
    if (data->skin) {
        size = sizeof(rp_vertex_skin);
        fill(&mesh->buffers[2], GL_ARRAY_BUFFER, data->skin, data->vertex_count, size);
        rp_attribute_point_integer(RP_AT_JOINTS, 4, GL_UNSIGNED_SHORT, size,
                                   offsetof(rp_vertex_skin, joints));
        rp_attribute_point(RP_AT_WEIGHTS, 4, GL_FLOAT, size, offsetof(rp_vertex_skin, weights));
    }
    for (GLuint location = RP_AT_POSITION; location <= RP_AT_POSE; location++) {
        glVertexAttribDivisor(location, 1);
    }
}

static rp_mesh *add(rp_residents *meshes, uint64_t key, uint64_t asset, const rp_mesh_data *data) {
    rp_mesh *mesh = rp_residents_add(meshes, key, asset, sizeof *mesh);
    if (mesh) {
        upload(mesh, data);
    }
    return mesh;
}

const rp_mesh *rp_mesh_of_model(rp_residents *meshes, const rp_asset_data *model, uint32_t index) {
    uint64_t key = rp_hash_pair(model->id, index) | 1;
    const rp_mesh *mesh = rp_residents_find(meshes, key);
    return mesh ? mesh : add(meshes, key, model->id, &model->model.meshes[index]);
}

const rp_mesh *rp_mesh_of_shape(rp_residents *meshes, rp_mesh_shape shape, bool for_shadows) {
    uint64_t key = 2 * (1 + 2 * (uint64_t)shape + for_shadows); // Those of models are odd.
    const rp_mesh *mesh = rp_residents_find(meshes, key);
    if (mesh) {
        return mesh;
    }
    rp_shape_builder b = {{.allocator = meshes->allocator}, {.allocator = meshes->allocator}};
    rp_shape_build(&b, shape, for_shadows);
    if (!b.vertices.failed && !b.indices.failed) {
        rp_mesh_data data = {.vertices = (const void *)b.vertices.bytes,
                             .indices = (const void *)b.indices.bytes,
                             .vertex_count = (uint32_t)(b.vertices.size / sizeof(rp_vertex)),
                             .index_count = (uint32_t)(b.indices.size / sizeof(uint32_t))};
        mesh = add(meshes, key, 0, &data);
    }
    rp_buffer_free(&b.vertices);
    rp_buffer_free(&b.indices);
    return mesh;
}

void rp_mesh_draw(const rp_mesh *mesh, GLuint instances, size_t first, size_t count) {
    // WebGL2 has no base instance, so the attributes move instead.
    size_t size = sizeof(rp_drawn_instance), at = first * size;
    glBindVertexArray(mesh->layout);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    rp_attribute_point(RP_AT_POSITION, 3, GL_FLOAT, size, at + offsetof(rp_transform, position));
    rp_attribute_point(RP_AT_ROTATION, 4, GL_FLOAT, size, at + offsetof(rp_transform, rotation));
    rp_attribute_point(RP_AT_SCALE, 3, GL_FLOAT, size, at + offsetof(rp_transform, scale));
    rp_attribute_point(RP_AT_COLOR, 4, GL_UNSIGNED_BYTE, size,
                       at + offsetof(rp_drawn_instance, color));
    rp_attribute_point(RP_AT_FINISH, 4, GL_UNSIGNED_BYTE, size,
                       at + offsetof(rp_drawn_instance, roughness));
    rp_attribute_point_integer(RP_AT_POSE, 1, GL_UNSIGNED_INT, size,
                               at + offsetof(rp_drawn_instance, pose));
    glDrawElementsInstanced(mesh->primitive, mesh->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)count);
}
