// One step of the glow around bright things: a blur into a smaller or a larger level. With BRIGHT it
// is the first, and takes from the scene only what is brighter than white.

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

vec3 tap(float x, float y) {
    vec3 color = textureLod(map0, point + vec2(x, y) * texel, 0.0).rgb;
#ifdef BRIGHT
    // The excess is limited, or one sparkling pixel would make a flickering blot. A NaN fails the
    // comparison, and so does not spread.
    float peak = max(max(color.r, color.g), color.b) * luminance(look_scale.rgb);
    float excess = peak - 1.0;
    excess *= excess / (excess + 0.5) / (1.0 + excess / 12.0);
    return peak > 1.0 ? color * (excess / peak) : vec3(0.0);
#else
    return color;
#endif
}

void main() {
    result = vec4(0.25 * (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)), 1.0);
}
#endif
