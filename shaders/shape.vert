precision highp float;

uniform mat4 to_screen;

layout(location = 0) in vec2 position;
layout(location = 1) in vec4 capsule_in;
layout(location = 2) in vec4 colour_in;

out vec4 capsule;
out vec4 colour;

void main() {
  capsule = capsule_in;
  colour = colour_in;
  gl_Position = to_screen * vec4(position, 0.0, 1.0);
}
