precision highp float;

// A line is a capsule, and a dot is a capsule with no length. xy is this pixel's place from the
// capsule's centre, z its half length and w its radius. A fill is all inside.
in vec4 capsule;
in vec4 colour;

out vec4 result;

void main() {
  float distance_to_spine = length(vec2(max(abs(capsule.x) - capsule.z, 0.0), capsule.y));
  float coverage = clamp(capsule.w + 0.5 - distance_to_spine, 0.0, min(1.0, 2.0 * capsule.w));
  result = vec4(colour.rgb, colour.a * coverage);
}
