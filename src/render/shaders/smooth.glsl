// Anti-aliasing of a finished picture, after Lottes's FXAA: a blur along each edge that is found.

VARYING vec2 point;

#ifdef VERTEX
void main() {
    point = screen_corner() * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(), 0.0, 1.0);
}
#else
uniform sampler2D map0;
uniform vec2 texel;
out vec4 result;

vec3 tap(vec2 offset) {
    return textureLod(map0, point + offset * texel, 0.0).rgb;
}

void main() {
    vec4 corners = vec4(luminance(tap(vec2(-0.5, -0.5))), luminance(tap(vec2(0.5, -0.5))),
                        luminance(tap(vec2(-0.5, 0.5))), luminance(tap(vec2(0.5, 0.5))));
    float low = min(min(corners.x, corners.y), min(corners.z, corners.w));
    float high = max(max(corners.x, corners.y), max(corners.z, corners.w));
    vec3 color = tap(vec2(0.0));
    // A loop, since a software renderer skips one where no pixel needs it, and never a branch.
    for (bool is_edge = high - low > max(0.03, 0.08 * high); is_edge; is_edge = high < 0.0) {
        vec2 along = vec2(dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)),
                          dot(corners, vec4(1.0, -1.0, 1.0, -1.0)));
        along = clamp(along / (min(abs(along.x), abs(along.y)) + 0.03 * high + 0.004), -6.0, 6.0);
        vec3 narrow = 0.5 * (tap(along / -6.0) + tap(along / 6.0));
        vec3 wide = 0.5 * narrow + 0.25 * (tap(along * -0.5) + tap(along * 0.5));
        float shade = luminance(wide);
        color = shade < low || shade > high ? narrow : wide;
    }
    result = vec4(color, 1.0);
}
#endif
