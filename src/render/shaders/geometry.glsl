// What mesh.glsl and shadow.glsl share: where a vertex goes, and the colour of a surface.
//
// A software renderer runs both sides of a branch, so each of these makes a variant:
//   PLACED, POSED, SKINNED  A part of a model follows one matrix, one of the instance's pose, or
//                           four of those. With none of them, it is a built-in shape.
//   SOLID                   That has no material of its own, and is shaded as a thing that stands.
//   CHEQUERED               It stands in for a missing mesh.
// The rest are named as in glTF's materials.

uniform vec4 part[18]; // The first three are the rows of its matrix.
#define part_shape part[3]    // xyz: half a solid's size. w: 1 if it has edges to bevel.
#define part_color part[4]
#define part_emissive part[5] // a: the alpha below which it is cut out.
#define part_finish part[6]   // Roughness, metallic, the normal map's scale, occlusion's strength.
#define part_form part[7]     // x: its place in a pose. y: 1 if its material's alpha blends.

#if defined(PLACED) || defined(POSED) || defined(SKINNED)
#define MODEL
#endif
#if defined(COLOR_MAP) || defined(FINISH_MAP) || defined(NORMAL_MAP) || defined(OCCLUSION_MAP) || defined(EMISSIVE_MAP)
#define MAPPED
VARYING vec4 uvs;
#endif
#ifdef VERTEX_COLORS
VARYING vec4 stain;
#endif
flat VARYING vec4 paint; // The instance's colour, made linear.

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_tangent;
layout(location = 3) in vec4 vertex_uvs;
layout(location = 4) in vec4 vertex_color;
layout(location = 5) in uvec4 joints;
layout(location = 6) in vec4 weights;
layout(location = 7) in vec3 position;
layout(location = 8) in vec4 rotation;
layout(location = 9) in vec3 scale;
layout(location = 10) in vec4 color;
layout(location = 11) in vec4 instance_finish;
layout(location = 12) in uint pose;

uniform sampler2D pose_map;

mat3x4 posed(uint joint) {
    uint index = pose + uint(part_form.x) + joint;
    ivec2 at = ivec2((index & 511u) * 3u, index >> 9);
    return mat3x4(texelFetch(pose_map, at, 0), texelFetch(pose_map, at + ivec2(1, 0), 0),
                  texelFetch(pose_map, at + ivec2(2, 0), 0));
}

// From a model's mesh to the actor before its rotation. Points go on its left.
mat3x4 placement() {
#if defined(SKINNED)
    mat3x4 rows = posed(joints.x) * weights.x + posed(joints.y) * weights.y +
                  posed(joints.z) * weights.z + posed(joints.w) * weights.w;
#elif defined(POSED)
    mat3x4 rows = posed(0u);
#else
    mat3x4 rows = mat3x4(part[0], part[1], part[2]);
#endif
    return mat3x4(rows[0] * scale.x, rows[1] * scale.y, rows[2] * scale.z);
}

// Every built-in shape is its own mirror image, so a negative scale changes nothing.
vec3 shape_scale() {
    return max(abs(scale), 1e-6);
}

vec3 placed_vertex(mat3x4 placed) {
#ifdef MODEL
    return vec4(vertex, 1.0) * placed;
#else
    return vertex * shape_scale();
#endif
}

void pass_on_color() {
    paint = vec4(to_linear(color.rgb), color.a);
#ifdef MAPPED
    uvs = vertex_uvs;
#endif
#ifdef VERTEX_COLORS
    stain = vertex_color;
#endif
#ifdef POINTS
    gl_PointSize = 3.0;
#endif
}
#else
uniform sampler2D map0, map1, map2, map3, map4;

#ifdef MAPPED
vec2 point_in_map(int slot) {
    vec3 uv = vec3(mix(uvs.xy, uvs.zw, part[8 + 2 * slot].w), 1.0);
    return vec2(dot(part[8 + 2 * slot].xyz, uv), dot(part[9 + 2 * slot].xyz, uv));
}
#endif

// Linear, with the opacity. It discards what is cut out.
vec4 base_color() {
    vec4 base = part_color;
#ifdef COLOR_MAP
    base *= texture(map0, point_in_map(0));
#endif
#ifdef VERTEX_COLORS
    base *= stain;
#endif
#ifdef CUTOUT
    if (base.a < part_emissive.a) {
        discard;
    }
#endif
#ifdef BLENDED
    return vec4(base.rgb, mix(1.0, saturate(base.a), part_form.y)) * paint;
#else
    return vec4(base.rgb * paint.rgb, 1.0);
#endif
}
#endif
