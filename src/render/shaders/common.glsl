// What comes before every shader. Each file is compiled twice, with VERTEX or FRAGMENT defined.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// Laid out as scene_uniforms in scene_pass.c. Colours are linear.
layout(std140) uniform scene_block {
    mat4 view_matrix;
    mat4 shadow_matrix;
    vec4 eye;           // w = 1: the camera's position. w = 0: the direction towards it.
    vec4 camera;        // xyz: its position. w: 1 / haze distance.
    vec4 ray_centre, ray_right, ray_up;
    vec4 sun_direction; // Towards it. w: metres across a texel of the shadow map.
    vec4 sun_color;     // w: 1 if it casts shadows.
    vec4 sun_glow;
    vec4 zenith, horizon, ground;
    vec4 light_above, light_below;
    ivec4 light_count;
    vec4 light_place[8]; // w: 1 / range, or 0 if xyz is the direction towards the light.
    vec4 light_color[8];
};

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// The air around the sun is brighter. Haze and sky share this, so that they meet with no seam.
vec3 with_glow(vec3 color, vec3 ray) {
    float near_sun = saturate(dot(ray, sun_direction.xyz));
    near_sun *= near_sun;
    near_sun *= near_sun;
    return mix(color, sun_glow.rgb, sun_glow.a * near_sun * near_sun);
}

vec3 to_linear(vec3 c) {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

// Leaves all but bright channels as they are, and rolls those off towards 1.
vec3 tone_map(vec3 color) {
    return min(color, 1.0 - 0.16 / (max(color, 0.6) - 0.2));
}

vec3 to_srgb(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    vec3 root2 = sqrt(color), root4 = sqrt(root2);
    vec3 curve = 0.6540 * root2 + 0.6886 * root4 - 0.3184 * sqrt(root4) - 0.0242 * color;
    return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

#ifdef FRAGMENT
// With under half a step of noise, so that gradients show no bands.
vec4 to_display(vec3 color) {
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return vec4(to_srgb(color) + noise / 256.0, 1.0);
}
#endif
