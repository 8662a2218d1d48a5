#pragma once

#include "scene/field_builders.hpp"
#include "scene/fields.hpp"

// Fields that several types of object have.
// clang-format off
namespace sweeplab::fields {

using Fields = std::vector<Field>;

inline Field position(const char* help) {
  return field("position", pair(), "[0, 0]", "position", "m", help, {-10, 10});
}
inline Field angle(const char* help = "Anticlockwise turn.") {
  return field("angle", number(-1e6, 1e6), "0", "angle", "°", help, {-180, 180});
}
inline Field size(const char* help) {
  return field("size", pair(positive()), "[1, 1]", "size", "m", help, {0.05, 10, true});
}
inline Field mass(const char* help) {
  return field("mass", positive(), "1", "mass", "kg", help, mass_range);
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
