// Particles, each a square that faces the camera. ADDITIVE makes them light, PICTURE gives them a
// texture, and SOFT fades them where they near a surface.

uniform vec4 emitter; // x: the emission. y: 1 / the softness.

VARYING vec2 corner;
VARYING vec4 paint;
VARYING float depth;

#ifdef VERTEX
layout(location = 0) in vec4 place; // w: the size.
layout(location = 1) in vec4 pose;  // xyz: the streak. w: the angle.
layout(location = 2) in vec4 color;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    depth = dot(place.xyz - camera.xyz, camera_forward.xyz);
    // One that is under a pixel is drawn larger and fainter, so that it does not flicker.
    float pixel = 2.0 * camera_up.w * lens.w * mix(1.0, depth, eye.w);
    float size = max(place.w, 2.0 * pixel), faint = place.w / max(size, 1e-9);
    vec2 streak = vec2(dot(pose.xyz, camera_right.xyz), dot(pose.xyz, camera_up.xyz));
    float stretch = length(streak);
    vec2 up = stretch > 1e-6 ? streak / stretch : vec2(-sin(pose.w), cos(pose.w));
    vec2 offset = (vec2(up.y, -up.x) * corner.x * size + up * corner.y * (size + stretch)) * 0.5;
    vec3 position =
        place.xyz - 0.5 * pose.xyz + camera_right.xyz * offset.x + camera_up.xyz * offset.y;
    // One that is about to pass the camera fades, and so never fills the picture and then pops.
    paint.a = color.a * faint * faint * saturate((depth - lens.x) / max(size, 1e-6));
#ifdef ADDITIVE
    paint.rgb = to_linear(color.rgb) * (1.0 + emitter.x);
    paint.a *= clearness(place.xyz);
#else
    paint.rgb = with_haze(to_linear(color.rgb) * (light_volume(position) + emitter.x), place.xyz);
#endif
    gl_Position = view_matrix * vec4(position, 1.0);
}
#else
uniform sampler2D map0;
out vec4 result;

void main() {
    vec4 shown = paint;
#ifdef PICTURE
    shown *= texture(map0, vec2(0.5, -0.5) * corner + 0.5);
#else
    float inside = saturate(1.0 - dot(corner, corner));
    shown.a *= inside * inside;
#endif
#ifdef SOFT
    shown.a *= saturate((scene_distance() - depth) * emitter.y);
#endif
    result = to_target(shown.rgb, saturate(shown.a));
#ifdef ADDITIVE
    result.a = 0.0;
#endif
}
#endif
