// What comes before every shader: the camera, the sun, haze, and the way from light to display.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// Laid out as scene_uniforms in uniforms.c. Colours are linear.
layout(std140) uniform scene_block {
    mat4 view_matrix;    // From the world to clip space.
    vec4 eye;            // w = 1: the camera's position. w = 0: the direction towards it.
    vec4 camera;         // xyz: its position. w: 1 / haze distance.
    vec4 camera_right;   // w: half the view's width; in perspective, 1 m from the camera.
    vec4 camera_up;      // w: half its height.
    vec4 camera_forward;
    vec4 lens;           // x: the near plane. y: the far one. zw: 1 / the target's size in pixels.
    vec4 ray_centre, ray_right, ray_up; // What a backdrop shows at x and y from -1 to 1.
    vec4 sun_direction;  // Towards it.
    vec4 sun_color;      // What a white face that is square to it shows.
    vec4 haze_color;     // a: the most that it hides.
    vec4 haze_glow;      // a: how much of the haze has this colour, straight towards the glow.
    vec4 towards_glow;
    vec4 look_scale;     // The exposure times the tint.
    vec4 look;           // Saturation, contrast, bloom.
    vec4 sky_irradiance[9];
    vec4 sky_mirror;     // x: the cubemap's last level. y: its intensity.
};

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 towards_camera(vec3 position) {
    return normalize(eye.xyz - position * eye.w);
}

// The air around the sun is brighter. Haze and sky share this, so that they meet with no seam.
vec3 with_glow(vec3 color, vec3 ray) {
    float near_sun = saturate(dot(ray, towards_glow.xyz));
    near_sun *= near_sun;
    near_sun *= near_sun;
    return mix(color, haze_glow.rgb, haze_glow.a * near_sun * near_sun);
}

// How much of a thing's colour gets through the haze.
float clearness(vec3 position) {
    vec3 far = (position - camera.xyz) * camera.w;
    return mix(1.0, 1.0 / (1.0 + dot(far, far)), haze_color.a);
}

vec3 with_haze(vec3 color, vec3 position) {
    return mix(with_glow(haze_color.rgb, -towards_camera(position)), color, clearness(position));
}

vec3 to_linear(vec3 c) {
    return c * (c * (c * 0.305306 + 0.682171) + 0.012523);
}

vec3 to_srgb(vec3 color) {
    color = clamp(color, 0.0, 1.0);
    vec3 root2 = sqrt(color), root4 = sqrt(root2);
    vec3 curve = 0.6540 * root2 + 0.6886 * root4 - 0.3184 * sqrt(root4) - 0.0242 * color;
    return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

// Colours are shown as they are up to 0.8. Brighter ones roll off towards 1, keeping their hue, and
// pale as they go.
vec3 tone_map(vec3 color) {
    float peak = max(max(color.r, color.g), max(color.b, 0.8));
    float rolled = 1.0 - 0.04 / (peak - 0.6);
    return mix(vec3(rolled), color * (rolled / peak), 1.0 / (0.15 * (peak - rolled) + 1.0));
}

// From the scene's light to what is shown.
vec3 to_display(vec3 color) {
    color *= look_scale.rgb;
#ifdef GRADED
    color = max(mix(vec3(luminance(color)), color, look.x), 1e-6);
    color = 0.18 * pow(color / 0.18, vec3(look.y));
#endif
    return to_srgb(tone_map(color));
}

// From the scene's light to what its target holds. The limit keeps half floats finite.
vec3 encoded(vec3 color) {
#ifdef DIRECT
    return to_display(color);
#else
    return clamp(color, 0.0, 8192.0);
#endif
}

#ifdef VERTEX
// In clip space, for rp_pass_cover.
vec2 screen_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
}
#else
// Under half a step of noise, so that gradients show no bands.
float dither() {
    return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 256.0;
}

// What to write for a colour that is not premultiplied. The result is. To add light, as a spark
// does, then set its alpha to 0.
vec4 to_target(vec3 color, float alpha) {
#ifdef DIRECT
    return vec4(encoded(color) + dither(), 1.0) * alpha;
#else
    return vec4(encoded(color), 1.0) * alpha;
#endif
}

uniform sampler2D depth_map;

// How far along the camera's axis the opaque scene is at a pixel. Needs rp_pass_depth.
float scene_distance_at(ivec2 pixel) {
    float depth = texelFetch(depth_map, pixel, 0).r;
    return eye.w > 0.0 ? lens.x * lens.y / (lens.x + (1.0 - depth) * (lens.y - lens.x))
                       : mix(lens.x, lens.y, depth);
}

float scene_distance() {
    return scene_distance_at(ivec2(gl_FragCoord.xy));
}

// The point at this pixel that is so far along the camera's axis.
vec3 position_at(float along) {
    vec2 at = (2.0 * gl_FragCoord.xy * lens.zw - 1.0) * vec2(camera_right.w, camera_up.w);
    vec3 across = at.x * camera_right.xyz + at.y * camera_up.xyz;
    return camera.xyz + camera_forward.xyz * along + across * mix(1.0, along, eye.w);
}

vec3 scene_position() {
    return position_at(scene_distance());
}
#endif
