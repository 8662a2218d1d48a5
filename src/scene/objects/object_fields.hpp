#pragma once

#include "scene/field_builders.hpp"
#include "scene/fields.hpp"

// Fields that several types of object have.
// clang-format off
namespace sweeplab::fields {

using Fields = std::vector<Field>;

inline Field position(const char* help, int dimensions = 2) {
  return field("position", vector(dimensions), origin(dimensions), "position", "m", help, {-10, 10});
}
inline Field angle(const char* help = "Anticlockwise turn.") {
  return field("angle", number(-1e6, 1e6), "0", "angle", "°", help, {-180, 180});
}
inline Field turn(const char* help = "A turn about this vector, by its length, with the right hand.") {
  return field("rotation", triple(number(-1e6, 1e6)), "[0, 0, 0]", "rotation", "°", help, {-180, 180});
}
inline Field size(const char* help, int dimensions = 2) {
  return field("size", list(positive(), dimensions, dimensions), dimensions == 3 ? "[1, 1, 1]" : "[1, 1]", "size", "m", help, {0.05, 10, true});
}
inline Field mass(const char* help) {
  return field("mass", positive(), "1", "mass", "kg", help, mass_range);
}
inline Field static_flag() { return field("static", flag(), "false", "static", "", "Never moves."); }
inline Field kinematic_flag() {
  return field("kinematic", flag(), "false", "kinematic", "", "Keeps its velocity and spin, whatever it meets.");
}
inline Field boxes_in_stack() {
  return field("boxes", whole(1, max_shapes), "3", "boxes N", "", "How many boxes.", {1, 100});
}
inline Field top_mass() {
  return field("top_mass", positive(), automatic, "top mass", "kg", "Of the top box, if it differs.", mass_range);
}
inline Field stack_offset() {
  return field("offset", number(), "0", "offset", "m", "Shifts the boxes right and left in turn.", {0, 0.3});
}
inline Field pile_count() {
  return field("count", whole(1, max_shapes), "50", "bodies N", "", "How many bodies.", {1, 1000});
}
inline Field bin_width() {
  return field("width", positive(), automatic, "bin width", "m", "Inside the bin; by default it suits the count.", {2, 60});
}
inline Field pile_seed() {
  return field("seed", whole(0, 2e9), "0", "seed", "", "Another seed gives another pile.", {0, 100});
}
inline Field kept_state() {
  return field("state", list(list(number(), 0, 6), 0, max_particles), "[]", "kept state", "",
               "For each node, or each body that moves: [x, y, angle] from its usual start, then [vx, vy, spin]. "
               "An empty list leaves a loose body out.");
}
inline Field affine_stiffness() {
  return field("affine_stiffness", positive(1e15), automatic, "affine stiffness", "N/m",
               "Under ipc, replaces the solver's value for this object.", {10, 1e9, true});
}

}  // namespace sweeplab::fields
