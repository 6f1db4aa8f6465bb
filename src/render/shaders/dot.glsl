// Small members of swarms, as points that are shaded like balls. All the lighting is done for the
// one vertex, which leaves a software renderer almost nothing to do for each pixel.

flat VARYING vec3 shaded, lit; // On the side away from the sun and on that towards it.

#ifdef VERTEX
layout(location = 0) in vec4 ball;  // The centre and the radius.
layout(location = 1) in vec4 color; // a: the emission, packed as an instance's is.

uniform float pixels_per_unit; // At a clip-space w of 1.

void main() {
    // On the ball's near side, so that the ground that it rests on does not cut into it.
    vec3 view = towards_camera(ball.xyz);
    vec4 clip = view_matrix * vec4(ball.xyz, 1.0);
    vec4 front = view_matrix * vec4(ball.xyz + view * ball.w, 1.0);
    gl_Position = vec4(clip.xy, max(front.z / max(front.w, 1e-6), -1.0) * clip.w, clip.w);
    // Any smaller, and a disc could miss every pixel's centre.
    gl_PointSize = max(2.0 * ball.w * pixels_per_unit / clip.w, 1.5);

    vec3 albedo = to_linear(color.rgb);
    vec3 glow = vec3(16.0 * color.a * color.a);
    vec3 lamplit = all_lamplight(ball.xyz);
    vec3 above = ambient(vec3(0.0, 1.0, 0.0)), below = ambient(vec3(0.0, -1.0, 0.0));
    vec3 dark = albedo * (glow + 0.35 * (above + below) + 0.2 * lamplit);
    vec3 bright = albedo * (glow + above + sun_color.rgb + 0.6 * lamplit);
    shaded = encoded(with_haze(dark, ball.xyz));
    lit = encoded(with_haze(bright, ball.xyz));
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
