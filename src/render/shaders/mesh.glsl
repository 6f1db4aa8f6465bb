// Lit instances of a mesh. FAST trades looks for speed, and LIGHTS adds the lights beside the sun.
// These are variants and not branches because a software renderer runs both sides of a branch.

VARYING vec3 world;
VARYING vec3 local;        // In metres from the centre, before rotation.
VARYING vec3 local_normal;
VARYING vec3 face_normal;  // In the world, with no bevel.
flat VARYING vec4 turn;
flat VARYING vec4 box;     // xyz: half the size. w: the width of the bevel.
flat VARYING vec4 paint;   // rgb: linear colour. a: 1 for a stand-in.
flat VARYING vec4 finish; // Roughness, metallic, emission, and the height of the lowest point.

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 scale;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 material;

uniform vec4 shape; // xyz: half the mesh's size. w: 1 if it has edges to bevel.

void main() {
    // Every built-in mesh is its own mirror image, so a negative scale changes nothing.
    vec3 size = max(abs(scale), 1e-6);
    local = vertex * size;
    local_normal = normalize(normal / size);
    world = position + rotate(rotation, local);
    face_normal = rotate(rotation, local_normal);
    turn = rotation;

    vec3 reach = shape.xyz * size;
    box = vec4(reach, shape.w * min(0.04, 0.2 * min(reach.x, min(reach.y, reach.z))));
    vec3 local_up = rotate(vec4(-rotation.xyz, rotation.w), vec3(0.0, 1.0, 0.0));
    float depth = mix(length(local_up * reach), dot(abs(local_up), reach), shape.w);
    paint = vec4(to_linear(color.rgb), material.w);
    finish = vec4(material.xy, 16.0 * material.z * material.z, position.y - depth);
    gl_Position = view_matrix * vec4(world, 1.0);
}
#else
out vec4 result;

// How far into the bevel this is along each axis of the face. A bevel narrower than a pixel is
// drawn wider and weaker, so that it does not sparkle.
vec3 bevel() {
    vec3 width = max(vec3(box.w), 1.5 * fwidth(local)) + 1e-9;
    vec3 depth = clamp(1.0 - (box.xyz - abs(local)) / width, 0.0, 1.0);
    return depth * (box.w / width) * (1.0 - abs(local_normal));
}

void main() {
    vec3 edge = bevel();
    vec3 normal = normalize(rotate(turn, local_normal + sign(local) * edge));
    vec3 view = normalize(eye.xyz - world * eye.w);

    vec3 cell = floor(local / max(box.xyz, 1e-6) * 1.999);
    float chequer = fract((cell.x + cell.y + cell.z) * 0.5) * 2.0;
    vec3 albedo = mix(paint.rgb, vec3(0.9, 0.0, 0.9) * (0.04 + chequer), paint.a);
    float seam = max(edge.x, max(edge.y, edge.z));
    albedo *= 1.0 - 0.35 * seam * seam;
    float foot = 0.3 / (0.3 + max(world.y - finish.w, 0.0));
    float open = 1.0 - 0.5 * foot * (1.0 - saturate(normal.y));
    vec3 color = light_surface(surface(world, normal, face_normal, albedo, finish.y, finish.x, open));
    result = to_target(with_haze(color + albedo * (finish.z + 0.25 * paint.a), world), 1.0);
}
#endif
