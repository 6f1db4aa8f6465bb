// The scene's light and its glow, as colours for display.

VARYING vec2 point;

#ifdef VERTEX
void main() {
    point = screen_corner() * 0.5 + 0.5;
    gl_Position = vec4(screen_corner(), 0.0, 1.0);
}
#else
uniform sampler2D map0, map1;
out vec4 result;

void main() {
    vec3 color = texelFetch(map0, ivec2(gl_FragCoord.xy), 0).rgb;
    color += textureLod(map1, point, 0.0).rgb * (0.6 * look.z);
    result = vec4(to_display(color) + dither(), 1.0);
}
#endif
