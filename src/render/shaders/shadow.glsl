// Depth as a light sees it. What blends casts a shadow where it is at least half opaque.

#ifdef VERTEX
uniform mat4 shadow_matrix;

void main() {
    pass_on_color();
    vec3 local = placed_vertex(placement());
    gl_Position = shadow_matrix * vec4(position + rotate(rotation, local), 1.0);
}
#else
void main() {
#if defined(CUTOUT) || defined(BLENDED)
    if (base_color().a < 0.5) {
        discard;
    }
#endif
}
#endif
