// Depth as the sun sees it.

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 scale;

uniform mat4 shadow_matrix;

void main() {
    gl_Position = shadow_matrix * vec4(position + rotate(rotation, vertex * abs(scale)), 1.0);
}
#else
void main() {}
#endif
