// Instances of a mesh, with glTF's metallic-roughness material. geometry.glsl lists the variants.

VARYING vec3 world;
VARYING vec3 smooth_normal; // In the world, but a solid's is before its rotation.
flat VARYING vec4 finish; // Roughness, metallic, emission, and the height of a solid's lowest point.
#ifdef NORMAL_MAP
VARYING vec4 tangent;
#endif
#ifdef SOLID
VARYING vec3 local;    // In metres from the centre, before rotation.
flat VARYING vec4 turn;
flat VARYING vec4 box; // xyz: half the size. w: the width of the bevel.
#endif

#ifdef VERTEX
// Before the instance's rotation, and of any length.
vec3 placed_normal(mat3x4 placed, out vec4 placed_tangent) {
#ifdef MODEL
    // Normals go by the cofactors, which a flattened matrix has too. Dividing by the largest entry
    // keeps their products within range at any scale.
    vec3 most = max(abs(placed[0].xyz), max(abs(placed[1].xyz), abs(placed[2].xyz)));
    mat3 m = mat3(placed) / max(max(most.x, most.y), max(most.z, 1e-30));
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    placed_tangent = vec4(vertex_tangent.xyz * m, vertex_tangent.w * handedness);
    return vertex_normal * cofactors * handedness;
#else
    placed_tangent = vec4(vertex_tangent.xyz * shape_scale(), 1.0);
    return vertex_normal / shape_scale();
#endif
}

void main() {
    pass_on_color();
    mat3x4 placed = placement();
    vec3 offset = placed_vertex(placed);
    world = position + rotate(rotation, offset);
    gl_Position = view_matrix * vec4(world, 1.0);
    float emission = 16.0 * instance_finish.z * instance_finish.z;
    finish = vec4(instance_finish.xy * part_finish.xy, emission, 0.0);
    vec4 placed_tangent;
    vec3 normal = placed_normal(placed, placed_tangent);
    normal *= inversesqrt(dot(normal, normal) + 1e-36);
#ifdef NORMAL_MAP
    tangent = vec4(rotate(rotation, placed_tangent.xyz), placed_tangent.w);
#endif
#ifdef SOLID
    smooth_normal = normal;
    local = offset;
    turn = rotation;
    vec3 reach = part_shape.xyz * shape_scale();
    box = vec4(reach, part_shape.w * min(0.04, 0.2 * min(reach.x, min(reach.y, reach.z))));
    vec4 q = rotation;
    vec3 up = reach * vec3(q.x * q.y + q.z * q.w, 0.5 - q.x * q.x - q.z * q.z, q.y * q.z - q.x * q.w);
    finish.w = position.y - 2.0 * mix(length(up), abs(up.x) + abs(up.y) + abs(up.z), part_shape.w);
#else
    smooth_normal = rotate(rotation, normal);
#endif
}
#else
out vec4 result;

vec3 unit(vec3 v) {
    return v * inversesqrt(dot(v, v) + 1e-20);
}

#ifndef UNLIT
#ifdef SOLID
// How far into the bevel this is along each axis of the face. A bevel narrower than a pixel is
// drawn wider and weaker, so that it does not sparkle.
vec3 bevel(vec3 local_normal) {
    vec3 width = max(vec3(box.w), 1.5 * fwidth(local)) + 1e-9;
    vec3 depth = clamp(1.0 - (box.xyz - abs(local)) / width, 0.0, 1.0);
    return depth * (box.w / width) * (1.0 - abs(local_normal));
}

void shape_solid(inout surface s) {
    vec3 edge = bevel(s.normal);
    s.face_normal = rotate(turn, s.normal);
    s.normal = normalize(rotate(turn, s.normal + sign(local) * edge));
    float seam = max(edge.x, max(edge.y, edge.z));
    s.albedo *= 1.0 - 0.35 * seam * seam;
    // Less of the sky reaches the foot of a thing, since it usually stands on something.
    float foot = 0.3 / (0.3 + max(world.y - finish.w, 0.0));
    s.openness = 1.0 - 0.5 * foot * (1.0 - saturate(s.normal.y));
}
#endif

surface surface_of(vec3 albedo) {
    vec3 normal = unit(smooth_normal);
    surface s = surface(world, normal, normal, albedo, finish.y, finish.x, 1.0);
#ifdef SOLID
    shape_solid(s);
#endif
#ifdef FINISH_MAP
    vec4 mapped = texture(map1, point_in_map(1));
    s.roughness *= mapped.g;
    s.metallic *= mapped.b;
#endif
#ifdef NORMAL_MAP
    vec3 bump = (texture(map2, point_in_map(2)).xyz * 2.0 - 1.0) * vec3(part_finish.zz, 1.0);
    vec3 right = unit(tangent.xyz - normal * dot(normal, tangent.xyz));
    s.normal = unit(mat3(right, cross(normal, right) * sign(tangent.w), normal) * bump);
#endif
#ifdef OCCLUSION_MAP
    s.openness = mix(1.0, texture(map3, point_in_map(3)).r, part_finish.w);
#endif
#ifdef DOUBLE_SIDED
    s.normal *= gl_FrontFacing ? 1.0 : -1.0;
    s.face_normal *= gl_FrontFacing ? 1.0 : -1.0;
#endif
    s.roughness = saturate(s.roughness);
    s.metallic = saturate(s.metallic);
    return s;
}
#endif

void main() {
    vec4 base = base_color();
    vec3 glow = part_emissive.rgb;
#ifdef EMISSIVE_MAP
    glow *= texture(map4, point_in_map(4)).rgb;
#endif
#ifdef CHEQUERED
    vec3 cell = floor(local / max(box.xyz, 1e-6) * 1.999);
    base.rgb *= 0.04 + fract((cell.x + cell.y + cell.z) * 0.5) * 2.0;
    glow = 0.25 * base.rgb;
#endif
#ifdef UNLIT
    vec3 color = base.rgb;
#else
    vec3 color = light_surface(surface_of(base.rgb));
#endif
    result = to_target(with_haze(color + glow + base.rgb * finish.z, world), base.a);
}
#endif
