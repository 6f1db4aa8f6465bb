// Small members of swarms, as points that are shaded like balls. All the lighting is done for the
// one vertex, which leaves a software renderer almost nothing to do for each pixel.

flat VARYING vec3 shaded, lit; // For display, on the side away from the sun and on that towards it.

#ifdef VERTEX
layout(location = 0) in vec4 ball;  // The centre and the radius.
layout(location = 1) in vec4 color; // a: the emission, packed as an instance's is.

uniform float pixels_per_unit; // At a clip-space w of 1.

// The lights beside the sun, from whatever side they shine.
vec3 lamplight() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < light_count.x; i++) {
        vec3 towards = (light_place[i].xyz - ball.xyz) * light_place[i].w;
        float away = dot(towards, towards), left = saturate(1.0 - away);
        sum += light_color[i].rgb * (left * left / (1.0 + 8.0 * away));
    }
    return sum;
}

void main() {
    // On the ball's near side, so that the ground that it rests on does not cut into it.
    vec3 view = normalize(eye.xyz - ball.xyz * eye.w);
    vec4 clip = view_matrix * vec4(ball.xyz, 1.0);
    vec4 front = view_matrix * vec4(ball.xyz + view * ball.w, 1.0);
    gl_Position = vec4(clip.xy, max(front.z / max(front.w, 1e-6), -1.0) * clip.w, clip.w);
    // Any smaller, and a disc could miss every pixel's centre.
    gl_PointSize = max(2.0 * ball.w * pixels_per_unit / clip.w, 1.5);

    vec3 albedo = to_linear(color.rgb);
    vec3 glow = vec3(16.0 * color.a * color.a);
    vec3 lamps = lamplight();
    vec3 dark = albedo * (glow + 0.35 * (light_above.rgb + light_below.rgb) + 0.2 * lamps);
    vec3 bright = albedo * (glow + light_above.rgb + sun_color.rgb + 0.6 * lamps);
    float far = distance(ball.xyz, camera.xyz) * camera.w;
    float clear = 1.0 / (1.0 + far * far);
    vec3 haze = with_glow(horizon.rgb, -view);
    shaded = to_srgb(mix(haze, tone_map(dark), clear));
    lit = to_srgb(mix(haze, tone_map(bright), clear));
}
#else
uniform vec3 sun_in_view; // Towards it, with X right, Y down and Z out of the picture.
out vec4 result;

void main() {
    vec2 across = 2.0 * gl_PointCoord - 1.0;
    float inside = 1.0 - dot(across, across);
    if (inside < 0.0) {
        discard;
    }
    float facing = dot(vec3(across, sqrt(inside)), sun_in_view);
    result = vec4(mix(shaded, lit, saturate(facing)), 1.0);
}
#endif
