// What decals and fog volumes share: a box, of which the far faces are drawn whatever the depth. So
// each pixel that looks through it is shaded once, from inside it as from outside.

uniform vec4 volume[5]; // Its centre, its reach and its rotation, and then two for the shader.

// To where the box goes from -1 to 1.
vec3 into_volume(vec3 offset) {
    return rotate(vec4(-volume[2].xyz, volume[2].w), offset) / volume[1].xyz;
}

vec3 out_of_volume(vec3 place) {
    return volume[0].xyz + rotate(volume[2], place * volume[1].xyz);
}

#ifdef VERTEX
// One strip of 14 vertices goes round a cube. With Z at 0, the near and far planes cut nothing off.
vec4 volume_corner() {
    vec3 corner = vec3((ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID) & 1) * 2.0 - 1.0;
    vec4 clip = view_matrix * vec4(out_of_volume(corner), 1.0);
    return vec4(clip.xy, 0.0, clip.w);
}
#endif
